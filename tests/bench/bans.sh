#!/usr/bin/env bash
# Whether bans, logins and edits cost a tick, with 10,000 bans stored and 300 pilots in flight.
# shellcheck source=tests/bench/rig.sh
source tests/bench/rig.sh

bans=10000 pilots=300 rounds=20

# A third each of keys, addresses and ranges of 16 sizes, none of which holds loopback.
write_bans() {
    awk -v count="$bans" 'BEGIN {
        printf "{\"version\": 1, \"entries\": ["
        for (i = 0; i < count; i++) {
            place = sprintf("10.%d.%d.1", i / 256, i % 256)
            who = i % 3 == 0 ? sprintf("%064d", i) : i % 3 == 1 ? place : place "/" (16 + i % 16)
            printf "%s{\"who\": \"%s\", \"name\": \"Pest %d\", \"reason\": \"spam\"}", i ? "," : "", who, i
        }
        print "]}"
    }' >"$data/bans.json"
}

skipped() {
    ctl status --json | field ticks_skipped_total
}

fresh_data 1000 $((pilots / 2))
write_bans
start_server "server.max_pilots=$((pilots + rounds))"
start_load residents --pilots "$pilots" --regulars --seconds 600
residents=$load
sleep 10 # so that the longest tick, which is of the last 600, is not one of the crowd's arrival
before=$(skipped)
times=()
for ((round = 1; round <= rounds; round++)); do
    stopwatch ctl ban "Pilot $round" --for 1h
    times+=("$ms")
    ctl unban "Pest $((3 * round))" >/dev/null
    ctl rename "Pilot $((100 + round))" "Renamed $round" >/dev/null
done
ctl bans >/dev/null
ctl reload >/dev/null
start_load newcomers --pilots "$rounds" --seconds 1
finish_load newcomers "$load"
status=$(ctl status --json)
stop_server
kill "$residents"

title="$bans bans, $pilots pilots"
row "$title: ticks skipped by $rounds each of bans, unbans, renames and logins" \
    "$(($(field ticks_skipped_total <<<"$status") - before))" "" "<= 0"
row "$title: logins that got in" "$(field pilots_connected <"$scratch/newcomers")" "" ">= $rounds"
row "$title: the longest tick" "$(calculate "1000 * $(field tick_max_seconds <<<"$status")")" ms
row "$title: \`ban\`" "$(printf '%s\n' "${times[@]}" | median)" ms
