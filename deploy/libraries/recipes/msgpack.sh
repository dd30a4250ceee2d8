# shellcheck shell=bash disable=SC2034,SC2154
package=msgpack-c

build() {
    local header
    for header in sysdep pack_template; do
        sed 's/@.*BIG.*@/0/; s/@.*@/1/' "cmake/$header.h.in" >"include/msgpack/$header.h"
    done
    compile -Iinclude src/*.c
    headers . include/*
    library msgpack-c
}
