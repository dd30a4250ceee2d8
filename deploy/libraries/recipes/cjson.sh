# shellcheck shell=bash disable=SC2034,SC2154
package=cjson

build() {
    compile -DCJSON_HIDE_SYMBOLS cJSON.c
    headers . cJSON.h
    library libcjson -DCJSON_HIDE_SYMBOLS
}
