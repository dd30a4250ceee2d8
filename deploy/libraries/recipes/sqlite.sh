# shellcheck shell=bash disable=SC2034,SC2154
package=sqlite3

build() {
    local flags=()
    case $system in
    linux) flags=(-DHAVE_{FDATASYNC,USLEEP,LOCALTIME_R}) ;;
    esac
    # The single source file is put together by Tcl and by tools that run on this machine.
    make -s -f Makefile.linux-gcc TOP=. BCC=gcc sqlite3.c >/dev/null
    compile -Os -DSQLITE_OMIT_{LOAD_EXTENSION,DEPRECATED} "${flags[@]}" sqlite3.c
    headers . sqlite3.h
    library sqlite3
}
