# shellcheck shell=bash disable=SC2034,SC2154
package=enet

build() {
    local sources=({callbacks,host,list,packet,peer,protocol}.c) libs=''
    case $system in
    windows) sources+=(win32.c) libs='-lws2_32 -lwinmm' ;;
    linux) sources+=(unix.c -DHAS_{FCNTL,POLL,GETADDRINFO,GETNAMEINFO,INET_PTON,INET_NTOP,MSGHDR_FLAGS}) ;;
    esac
    compile -Iinclude -DHAS_SOCKLEN_T "${sources[@]}"
    headers . include/enet
    library libenet '' "$libs"
}
