# shellcheck shell=bash disable=SC2034,SC2154
package=mbedtls

build() {
    local libs=''
    [[ $system != windows ]] || libs='-lws2_32 -lbcrypt'
    # libwebsockets asks for TLS 1.2. Debian turns on threads, which need POSIX.
    sed -i -E '/^#define MBEDTLS_(SSL_PROTO_TLS1_3|SELF_TEST|THREADING_\w+|AESNI_C|AESCE_C)$/d' \
        include/mbedtls/mbedtls_config.h
    compile -Os -Iinclude -Ilibrary library/*.c
    headers . include/{mbedtls,psa}
    library mbedtls '' "$libs"
}
