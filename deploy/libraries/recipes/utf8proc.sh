# shellcheck shell=bash disable=SC2034,SC2154
package=utf8proc

build() {
    compile -DUTF8PROC_STATIC utf8proc.c
    headers . utf8proc.h
    library libutf8proc -DUTF8PROC_STATIC
}
