# shellcheck shell=bash disable=SC2034,SC2154
package=sqlite3

build() {
    local flags=()
    case $system in
    linux) flags=(-DHAVE_{FDATASYNC,USLEEP,LOCALTIME_R}) ;;
    # A page has no shared memory, so the log's index is kept on the heap. The whole log is copied to
    # the browser's storage at each commit, so it is kept short.
    web) flags=(-DSQLITE_{THREADSAFE=0,DEFAULT_WAL_AUTOCHECKPOINT=32,TEMP_STORE=3,OMIT_JSON}
        '-DSQLITE_DEFAULT_UNIX_VFS="unix-excl"') ;;
    esac
    # The single source file is put together by Tcl and by tools that run on this machine.
    make -s -f Makefile.linux-gcc TOP=. BCC=gcc sqlite3.c >/dev/null
    compile -Os -DSQLITE_OMIT_{LOAD_EXTENSION,DEPRECATED} "${flags[@]}" sqlite3.c
    headers . sqlite3.h
    library sqlite3
}
