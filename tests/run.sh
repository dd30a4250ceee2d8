#!/usr/bin/env bash
# Installs what is missing, builds, and runs every test without a display.
#
#   tests/run.sh [CTEST ARGS]     such as `-R unit_market` or `-L e2e`
set -euo pipefail
cd "$(dirname "$0")/.."

deploy/build.sh tests all

export SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy
# End-to-end tests mostly wait, so there is room for more of them than there are cores.
cd "${BUILD_DIR:-build}"
exec ctest --parallel $(($(nproc) + 1)) --output-on-failure --no-tests=error "$@"
