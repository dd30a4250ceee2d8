# shellcheck shell=bash disable=SC2034,SC2154
package=harfbuzz

build() {
    # Without these parts of C++ it needs no C++ library. HB_LEAN and HB_MINI leave plain shaping.
    compile -Os -fno-exceptions -fno-rtti -fno-threadsafe-statics \
        -DHB_LEAN -DHB_MINI -DHB_NO_MT src/harfbuzz.cc
    headers . src/hb*.h
    # HB_LEAN leaves a call to a function that it removed, in code that only MinGW's linker keeps.
    local libs=''
    [[ $system != windows ]] || libs=-Wl,--defsym=hb_blob_create_from_file_or_fail=hb_blob_get_empty
    library harfbuzz '' "$libs"
}
