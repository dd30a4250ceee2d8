#!/usr/bin/env bash
# Builds the programs of a download, with their libraries linked in, into build-TARGET/.
#
#   deploy/build_for.sh TARGET [CMAKE_TARGET...]
#
# TARGET is windows-x86_64, linux-x86_64 or linux-aarch64. It installs the compiler if need be.
# CMAKE_OPTIONS adds options. Progress goes to standard error.
set -euo pipefail
cd "$(dirname "$0")/.."

target=${1:?usage: deploy/build_for.sh TARGET [CMAKE_TARGET...]}
shift
build=$PWD/build-$target
read -ra options <<<"${CMAKE_OPTIONS:-}"

deploy/packages.sh "$target"
deploy/libraries.sh "$target" "$build/libraries"

system='' cc='' cflags=()
# shellcheck source=/dev/null
source "deploy/libraries/targets/$target.sh"
# CMake does not know which static library needs which, so the linker searches them as a group.
link=-Wl,--start-group
if [[ $system == windows ]]; then
    options+=(-DCMAKE_RC_COMPILER=x86_64-w64-mingw32-windres)
else
    link+=' -Wl,--gc-sections -static-libgcc'
fi
export PKG_CONFIG_LIBDIR=$build/libraries/lib/pkgconfig
cmake -S . -B "$build" -G Ninja --log-level=WARNING -U '__pkg_config_checked_*' -DCMAKE_BUILD_TYPE=None \
    -DWITCHSPACE_POSTGRES=OFF -DCMAKE_SYSTEM_NAME="${system^}" -DCMAKE_C_COMPILER="$cc" \
    -DCMAKE_C_FLAGS="${cflags[*]} -ffile-prefix-map=$PWD/=" \
    -DCMAKE_EXE_LINKER_FLAGS="$link" -DCMAKE_C_STANDARD_LIBRARIES=-Wl,--end-group \
    -DCMAKE_C_COMPILER_LAUNCHER="$(command -v ccache)" "${options[@]}" >/dev/null
cmake --build "$build" --target "${@:-programs}" >&2
