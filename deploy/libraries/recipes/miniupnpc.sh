# shellcheck shell=bash disable=SC2034,SC2154
package=miniupnpc

build() {
    local libs=''
    [[ $system != windows ]] || libs='-lws2_32 -liphlpapi'
    sed "s|OS/version|$system|; s|\"version\"|\"$version\"|" miniupnpcstrings.h.in >src/miniupnpcstrings.h
    compile -Iinclude -D_DEFAULT_SOURCE -DMINIUPNP_STATICLIB -DMINIUPNPC_{SET_SOCKET_TIMEOUT,GET_SRC_ADDR} \
        src/{addr_is_reserved,connecthostport,igd_desc_parse,portlistingparse,receivedata}.c \
        src/mini{soap,ssdpc,upnpc,wget,xml}.c src/upnp{commands,dev,errors,replyparse}.c
    headers miniupnpc include/*.h
    library miniupnpc -DMINIUPNP_STATICLIB "$libs"
}
