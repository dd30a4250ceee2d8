#!/usr/bin/env bash
# What an empty server costs, and how long a player waits for the title and for flight.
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
stop_server
