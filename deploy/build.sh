#!/usr/bin/env bash
# Installs what NEED takes (see packages.sh), configures, and builds one CMake target.
#
#   deploy/build.sh NEED TARGET
#
# BUILD_DIR (build) says where, and CMAKE_OPTIONS adds options. Progress goes to standard error.
set -euo pipefail
cd "$(dirname "$0")/.."

need=${1:?usage: deploy/build.sh NEED TARGET}
target=${2:?usage: deploy/build.sh NEED TARGET}
build=${BUILD_DIR:-build}
read -ra options <<<"${CMAKE_OPTIONS:-}"
case $need in
server) options+=(-DWITCHSPACE_CLIENT=OFF -DWITCHSPACE_TESTS=OFF) ;;
client) options+=(-DWITCHSPACE_CLIENT=ON -DWITCHSPACE_TESTS=OFF) ;;
*) options+=(-DWITCHSPACE_CLIENT=ON -DWITCHSPACE_TESTS=ON) ;;
esac

deploy/packages.sh "$need"
CMAKE_GENERATOR=Ninja cmake -S . -B "$build" --log-level=WARNING "${options[@]}" >/dev/null
cmake --build "$build" --target "$target" >&2
