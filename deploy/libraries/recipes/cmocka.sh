# shellcheck shell=bash disable=SC2034,SC2154
package=cmocka

build() {
    compile -Iinclude -DCMOCKA_STATIC -DHAVE_{MALLOC,INTTYPES,SIGNAL,STRINGS}_H \
        -DHAVE_GCC_THREAD_LOCAL_STORAGE -D_UINTPTR_T src/cmocka.c
    headers . include/cmocka.h
    library cmocka -DCMOCKA_STATIC
}
