#!/usr/bin/env bash
# What an empty server and an idle client cost, and how long a player waits: for the title, for
# flight, and for a key to show.
# shellcheck source=tests/bench/rig.sh
source tests/bench/rig.sh

# client_until CONDITION [OPTION]...: the client starts, gets that far, and exits.
client_until() {
    "$bin/witchspace" --profile "$scratch/profile" --size 1920x1080 --script - "${@:2}" <<<"until $1 10"
}

fresh_data 0
start_server server.mode=deathmatch
before=$(ctl status --json | field cpu_seconds_total)
sleep "$seconds"
after=$(ctl status --json | field cpu_seconds_total)
row "Idle server: CPU each second" "$(calculate "1000 * ($after - $before) / $seconds")" ms "<= 0.2"

ms=$(median_ms client_until "screen title")
row "Client at 1080p: start, title and exit" "$ms" ms "<= 300"
ms=$(median_ms client_until "ship.wrecked false" "$address")
row "Client at 1080p: start, join, flight and exit" "$ms" ms "<= 300"
"$BUILD_DIR/tests/bench_key_to_frame" "$address"
stop_server

# cpu_ns PID: of all its threads so far.
cpu_ns() {
    cat /proc/"$1"/task/*/schedstat | awk '{ ns += $1 } END { printf "%.0f", ns }'
}

fresh_data 0
start_server server.mode=universe
: >"$scratch/state"
"$bin/witchspace" --profile "$scratch/profile" --size 1920x1080 --script - "$address" >"$scratch/state" <<SCRIPT &
until screen status 10
idle 60
state
wait $((seconds + 2))
SCRIPT
client=$!
await screen "$scratch/state" "$client"
before=$(cpu_ns "$client")
stopwatch sleep "$seconds"
after=$(cpu_ns "$client")
row "Client at 1080p: a docked page that is left alone" "$(calculate "($after - $before) / $ms / 1e4")" "% of a core" "<= 2"
wait "$client"
stop_server
