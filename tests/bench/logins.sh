#!/usr/bin/env bash
# A crowd logs in all at once, while a few pilots are already there. Loopback is free of the limits
# on an address, as is a crowd in which each has an address of their own.
# shellcheck source=tests/bench/rig.sh
source tests/bench/rig.sh

((crowd > 0)) || exit 0
residents=16

# storm MODE PILOTS [LOAD_OPTION]...: sets `join_s`, `lost`, `status`, and `rate` for the residents.
storm() {
    start_server "server.mode=$1" "server.max_pilots=$(($2 + residents))"
    start_load residents --pilots "$residents" --seconds $((2 + $2 / 500))
    local resident_load=$load
    start_load crowd --pilots "$2" --at-once "$2" --seconds 1 "${@:3}"
    status=$(ctl status --json)
    finish_load crowd "$load"
    finish_load residents "$resident_load"
    stop_server
    join_s=$(field join_seconds <"$scratch/crowd")
    rate=$(field snapshots_per_pilot_s <"$scratch/residents")
    lost=$(($2 - $(field pilots_connected <"$scratch/crowd") + $(field pilots_dropped <"$scratch/crowd") +
        $(field pilots_dropped <"$scratch/residents")))
}

# measure WHO MODE [--regulars]: regulars come back in flight, two to a system.
measure() {
    local pilots times=()
    for pilots in $((crowd / 10)) "$crowd"; do
        if (($# > 2)); then fresh_data $((100 * pilots)) $((pilots / 2)); else fresh_data 0; fi
        storm "$2" "$pilots" "${@:3}"
        times+=("$join_s")
    done
    row "$((crowd / 10)) → $crowd logins at once, $1: the last is in" "${times[*]}" s
    row "$crowd logins at once, $1: refused or dropped" "$lost" "" "<= 0"
    row "$crowd logins at once, $1: the longest tick" \
        "$(calculate "1000 * $(field tick_max_seconds <<<"$status")")" ms
}

measure "new commanders" universe
measure "returning" universe --regulars
measure "to a deathmatch" deathmatch
row "$crowd logins at once, to a deathmatch: snapshots a second for those in flight" "$rate" "" ">= 29"
