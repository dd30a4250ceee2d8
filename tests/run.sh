#!/usr/bin/env bash
# Installs what is missing, builds, and runs every test without a display.
#
#   tests/run.sh [CTEST ARGS]     such as `-R unit_market` or `-L e2e`
set -euo pipefail
cd "$(dirname "$0")/.."

deploy/build.sh tests all

# Unpacked, not installed: installing them would start daemons on this machine.
unpack() {
    local package=$1 program=$2 folder=${BUILD_DIR:-build}/unpacked
    if [[ ! -x $folder/$program ]] && command -v apt-get >/dev/null; then
        mkdir -p "$folder"
        (cd "$folder" && apt-get -qq download "$package" 2>/dev/null && dpkg -x "$package"_*.deb .) ||
            echo "$package could not be fetched, so its test will be skipped" >&2
    fi
}
unpack miniupnpd-nftables usr/sbin/miniupnpd
unpack prometheus usr/bin/promtool

export SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy
cd "${BUILD_DIR:-build}"
exec ctest --parallel $((3 * $(nproc))) --output-on-failure --no-tests=error "$@"
