#!/usr/bin/env bash
# Leaves the title idle, and follows its demo through the whole tour and back. It takes a few minutes.
set -euo pipefail
cd "$(dirname "$0")/../.."

deploy/run.sh build
profile=$(mktemp -d)
trap 'rm -rf "$profile"' EXIT
SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy "${BUILD_DIR:-build}/bin/witchspace" \
    --profile "$profile" --size 640x480 --script - <<'STEPS'
idle 30
until demo.act tour 200
until screen buy 30
until commander.system Leesti 60
until screen sell 150
until commander.cargo.Food 0 30
until screen game_over 60
until screen title 30
STEPS
echo "tour.sh: the tour ran to its end"
