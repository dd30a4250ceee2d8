#!/usr/bin/env bash
# The Windows download under Wine, back to back with this machine's build.
# shellcheck source=tests/bench/rig.sh
source tests/bench/rig.sh
# shellcheck source=tests/support/wine.sh
source tests/support/wine.sh

deploy/packages.sh wine
unzip -q "$(deploy/package.sh windows | grep '\.zip$')" -d "$scratch/download"
trap 'jobs -p | xargs -r kill 2>/dev/null; wait; stop_wine "$scratch/wine"; rm -rf "$scratch"' EXIT
start_wine "$scratch/wine"

mkdir "$scratch/Wine"
ln -s "$(realpath "$bin")" "$scratch/Linux"
ln -s "$scratch/Linux/witchspace-load" "$scratch/Wine"
for name in witchspace{,-server,-ctl}; do
    printf '#!/bin/sh\nexec wine "%s" "$@"\n' "$scratch"/download/*/"$name.exe" >"$scratch/Wine/$name"
    chmod +x "$scratch/Wine/$name"
done

# serve SYSTEM PILOTS. The CPU leaves out wineserver, which stands in for part of Windows' kernel.
serve() {
    local before after
    fresh_data 0
    start_server server.mode=deathmatch "server.max_pilots=$2"
    start_load pilots --pilots "$2" --seconds $((seconds + 1))
    before=$(cpu_ns "$server")
    sleep "$seconds"
    after=$(cpu_ns "$server")
    finish_load pilots "$load"
    ctl shutdown >/dev/null
    wait "$server"
    row "$1: the server's CPU for $2 pilots" "$(calculate "($after - $before) / 1e7 / $seconds")" "% of a core"
    row "$1: snapshots a second, $2 pilots" "$(field snapshots_per_pilot_s <"$scratch/pilots")" "" ">= 29.5"
}

printf '%s\n' 'press Return' 'until screen flight 30' 'wait 3' "time $seconds" >"$scratch/script"
for system in Linux Wine; do
    bin=$scratch/$system
    serve "$system" 16
    serve "$system" 160
    frame=$("$bin/witchspace" --profile "$scratch/profile" --size 1920x1080 --script "$scratch/script")
    row "$system: a frame of Quick match at 1080p" "$(grep -m1 -oE '[0-9]+\.[0-9]+' <<<"$frame")" ms "<= 8"
done
