#!/usr/bin/env bash
# Builds the browser client into build/web, where a server in build/bin finds it.
#
#   deploy/web.sh
#
# BUILD_DIR (build) says where, and CMAKE_OPTIONS adds options. Progress goes to standard error.
set -euo pipefail
cd "$(dirname "$0")/.."

build=$(realpath -m "${BUILD_DIR:-build}")
work=$build/wasm
read -ra options <<<"${CMAKE_OPTIONS:-}"

deploy/packages.sh web
deploy/libraries.sh web "$work/libraries"
# Debian's Emscripten keeps its JavaScript tools where only Debian's own Node looks.
export NODE_PATH=/usr/share/nodejs EM_PKG_CONFIG_PATH=$work/libraries/lib/pkgconfig
PKG_CONFIG_LIBDIR=$EM_PKG_CONFIG_PATH cmake -S . -B "$work" -GNinja --log-level=WARNING \
    -DCMAKE_TOOLCHAIN_FILE="$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake" \
    -DCMAKE_FIND_ROOT_PATH=/ -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE=-O2 -DWITCHSPACE_SITE="$build/web" \
    "${options[@]}" >/dev/null
cmake --build "$work" >&2
