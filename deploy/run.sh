#!/usr/bin/env bash
# From a fresh clone to a running game.
set -euo pipefail

usage() {
    cat <<'END'
Usage: deploy/run.sh [play|server|cluster N|build|web] [ARGS]
Installs any missing packages, builds, and then:
  play    starts the game (the default), passing it ARGS
  server  hosts a game, passing ARGS to witchspace-server; needs no display and no SDL
  cluster hosts one universe as N nodes on a private PostgreSQL, passing each of them ARGS
  build   stops, leaving every program in build/bin
  web     stops, leaving the browser client in build/web, where a server in build/bin finds it
END
}

has_display() {
    [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-}${SDL_VIDEODRIVER:-} || $OSTYPE != linux* ]]
}

root=$(cd "$(dirname "$0")/.." && pwd)
programs=$(cd "$root" && realpath -m "${BUILD_DIR:-build}/bin")

action=play
case ${1:-} in
play | server | cluster | build | web) action=$1 && shift ;;
-h | --help) usage && exit ;;
esac

if [[ $action == build || $action == web ]] && (($#)); then
    echo "run.sh: $action takes no arguments (see --help)" >&2
    exit 2
fi

case $action in
play)
    if ! has_display; then
        echo "There is no display to play on. To host a game here: deploy/run.sh server" >&2
        exit 1
    fi
    "$root/deploy/build.sh" client programs
    exec "$programs/witchspace" "$@"
    ;;
server)
    "$root/deploy/build.sh" server programs
    exec "$programs/witchspace-server" "$@"
    ;;
cluster)
    if [[ ! ${1:-} =~ ^[1-9][0-9]?$ ]] || (($1 > 64)); then
        echo "run.sh: say how many nodes, from 1 to 64, as in: deploy/run.sh cluster 2" >&2
        exit 2
    fi
    "$root/deploy/packages.sh" postgres
    "$root/deploy/build.sh" server programs
    exec "$root/deploy/cluster.sh" "$programs" "$@"
    ;;
web)
    "$root/deploy/web.sh"
    echo "The browser client is in $(dirname "$programs")/web"
    ;;
build)
    "$root/deploy/build.sh" tests programs
    echo "The programs are in $programs"
    ;;
esac
