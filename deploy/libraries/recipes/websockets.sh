# shellcheck shell=bash disable=SC2034,SC2154
package=libwebsockets
uses=(libuv mbedtls)

# The one library whose sources cannot be compiled without its own configuration step.
build() {
    local libs='-lmbedtls -luv' uv=${used[0]} tls=${used[1]} tls_libs=${used[1]}/lib/libmbedtls.a
    if [[ $system == windows ]]; then
        libs+=' -lws2_32 -lbcrypt -lcrypt32 -liphlpapi -luserenv -lpsapi'
        tls_libs+=';ws2_32;bcrypt'
    fi
    cmake -S . -B .build -G Ninja --log-level=ERROR -Wno-dev --no-warn-unused-cli -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_SYSTEM_NAME="${system^}" -DCMAKE_C_COMPILER="$cc" -DCMAKE_CXX_COMPILER="${cc/gcc/g++}" \
        -DCMAKE_C_FLAGS="${cflags[*]} -Os -w -DNDEBUG" -DCMAKE_C_COMPILER_LAUNCHER="$(command -v ccache)" \
        -DLWS_{IPV6,WITH_LIBUV,WITH_MBEDTLS,WITHOUT_TESTAPPS}=ON -DDISABLE_WERROR=ON -DLWS_HAVE_{LIBCAP,SYS_CAPABILITY_H}=0 \
        -DLWS_WITH_{SHARED,EVLIB_PLUGINS,HTTP2,SYS_SMD,LEJP,LEJP_CONF,CONMON,NETLINK,TLS_SESSIONS}=OFF \
        -DLWS_LIBUV_INCLUDE_DIRS="$uv/include" -DLWS_LIBUV_LIBRARIES="$uv/lib/libuv.a" \
        -DLWS_MBEDTLS_INCLUDE_DIRS="$tls/include" -DLWS_MBEDTLS_LIBRARIES="$tls_libs" >/dev/null
    ninja -C .build --quiet -j "$(nproc)" websockets
    mapfile -t objects < <(find .build/lib -name '*.o' -o -name '*.obj')
    headers . include/libwebsockets{,.h} .build/lws_config.h
    library libwebsockets '' "$libs"
}
