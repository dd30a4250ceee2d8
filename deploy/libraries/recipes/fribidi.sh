# shellcheck shell=bash disable=SC2034,SC2154
package=fribidi

build() {
    sed -E "s/@FRIBIDI_MSVC.*@//; s/@SIZEOF_INT@/4/; s/@[A-Z_a-z]*@/0/g" lib/fribidi-config.h.in >lib/fribidi-config.h
    compile -Ilib -DFRIBIDI_LIB_STATIC -DSTDC_HEADERS \
        -DHAVE_{STRINGIZE,STDLIB_H,STRING_H} lib/*.c
    headers . lib/fribidi*.h
    library fribidi -DFRIBIDI_LIB_STATIC
}
