#!/usr/bin/env bash
# A universe of 64 pilots, alone and then with 200 loads of its front page a second.
# shellcheck source=tests/bench/rig.sh
source tests/bench/rig.sh

for loads in 0 200; do
    fresh_data 0
    start_server server.mode=universe server.max_pilots=64
    start_load pilots --pilots 64 --seconds $((seconds + 1))
    read -r before _ <"/proc/$server/schedstat"
    if ((loads)); then
        achieved=$(taskset -c $(($(nproc) - 1)) "$BUILD_DIR/tests/bench_page_loads" "${address#*:}" "$loads" "$seconds")
        row "Front pages loaded, of 12 requests each" "$achieved" "a second" ">= 195"
    else
        sleep "$seconds"
    fi
    read -r after _ <"/proc/$server/schedstat"
    status=$(ctl status --json)
    finish_load pilots "$load"
    stop_server
    with="With $loads page loads a second"
    row "$with: the server's CPU" "$(calculate "($after - $before) / 1e7 / $seconds")" "% of a core"
    row "$with: a tick's 99th percentile" "$(calculate "1000 * $(field tick_p99_seconds <<<"$status")")" ms "<= 2"
    row "$with: snapshots left out for being late" "$(field snapshots_left_out_total <<<"$status")" snapshots "<= 0"
done
