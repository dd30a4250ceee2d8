#!/usr/bin/env bash
# The processor time of a whole frame of every screen, as docs/screenshots.sh walks through them.
# With SDL_VIDEODRIVER=x11 that includes the copy to a window.
# shellcheck source=tests/bench/rig.sh
source tests/bench/rig.sh

# The tours mostly wait, so the two sizes go side by side.
tours=()
for size in 1920x1080 3840x2160; do
    BIN=$(realpath "$bin") TIME=0.2 docs/screenshots.sh "$size" "$scratch/$size" >/dev/null &
    tours+=($!)
done
for tour in "${tours[@]}"; do
    wait "$tour"
done

# report SIZE GOAL
report() {
    local times=$scratch/$1/times.txt screen slowest_ms slowest
    read -r slowest_ms _ slowest < <(sort -g "$times" | tail -1)
    row "A frame at $1: the median of $(wc -l <"$times") screens" "$(median <"$times")" ms "$2"
    row "A frame at $1: the slowest, $slowest" "$slowest_ms" ms "$2"
    for screen in cockpit split-screen long-chart short-chart; do
        row "A frame at $1: $screen" "$(awk -v screen="$screen" '$3 == screen { print $1 }' "$times")" ms "$2"
    done
}

report 1920x1080 "<= 8"
report 3840x2160 "<= 8"
