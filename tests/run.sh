#!/usr/bin/env bash
# Installs what is missing, builds, and runs every test without a display.
#
#   tests/run.sh [CTEST ARGS]     such as `-R unit_market` or `-L e2e`
set -euo pipefail
cd "$(dirname "$0")/.."

deploy/build.sh tests all

# Unpacked, not installed: installing it would start a daemon on this machine.
unpacked=${BUILD_DIR:-build}/unpacked
if [[ ! -x $unpacked/usr/sbin/miniupnpd ]] && command -v apt-get >/dev/null; then
    mkdir -p "$unpacked"
    (cd "$unpacked" && apt-get -qq download miniupnpd-nftables 2>/dev/null && dpkg -x ./*.deb .) ||
        echo "miniupnpd could not be fetched, so its test will be skipped" >&2
fi

export SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy
# End-to-end tests mostly wait, so there is room for more of them than there are cores.
cd "${BUILD_DIR:-build}"
exec ctest --parallel $(($(nproc) + 1)) --output-on-failure --no-tests=error "$@"
