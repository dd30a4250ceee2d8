# shellcheck shell=bash disable=SC2034,SC2154
package=libinih

build() {
    compile ini.c
    headers . ini.h
    library inih
}
