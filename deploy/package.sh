#!/usr/bin/env bash
# Builds the Debian packages into build-package/ (or BUILD_DIR).
#
#   deploy/package.sh [server]     `server` builds only the server's, and needs no SDL
set -euo pipefail
cd "$(dirname "$0")/.."

need=${1:-client}
if [[ $need != client && $need != server ]] || (($# > 1)); then
    echo "package.sh: the only argument that it takes is 'server'" >&2
    exit 2
fi
export BUILD_DIR=${BUILD_DIR:-build-package}
deploy/packages.sh packaging
deploy/build.sh "$need" programs
(cd "$BUILD_DIR" && cpack >&2)
ls "$BUILD_DIR"/*.deb
