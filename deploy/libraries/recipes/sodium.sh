# shellcheck shell=bash disable=SC2034,SC2154
package=libsodium

build() {
    local flags=()
    cd src/libsodium || return
    sed "s/@VERSION@/$version/; s/@.*DEF@//; s/@.*@/0/" include/sodium/version.h.in >include/sodium/version.h
    case $system in
    windows) flags=(-DHAVE_TI_MODE) ;;
    linux) flags=(-D_GNU_SOURCE -DHAVE_{TI_MODE,PTHREAD,SYS_RANDOM_H,GETRANDOM,EXPLICIT_BZERO}) ;;
    esac
    # shellcheck disable=SC2046 # no name has a space
    compile -Iinclude/sodium -DCONFIGURED -DSODIUM_STATIC -DNATIVE_LITTLE_ENDIAN -DHAVE_INLINE_ASM \
        -fno-strict-aliasing -fno-strict-overflow "${flags[@]}" \
        $(find . -name '*.c' | grep -vE 'avx|sse|aesni|sandy2x')
    headers . include/sodium{,.h}
    library libsodium -DSODIUM_STATIC
    cd ../.. || return
}
