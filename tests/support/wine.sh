# shellcheck shell=bash
# A private Wine, with no display, for tests and benchmarks.

# start_wine FOLDER
start_wine() {
    export LC_ALL=C.UTF-8 WINEPREFIX=$1 WINEDEBUG=-all
    export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    unset DISPLAY WAYLAND_DISPLAY
    mkdir "$WINEPREFIX"
    wineserver -p
    wineboot --init >/dev/null 2>&1
}

# stop_wine FOLDER: does nothing if that one was never started, so that it cannot stop the user's.
stop_wine() {
    [[ ${WINEPREFIX:-} == "$1" ]] || return 0
    wineserver -k
    wineserver -w
}
