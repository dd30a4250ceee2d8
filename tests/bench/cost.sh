#!/usr/bin/env bash
# What a real server costs under load pilots, beside the peers.
# shellcheck source=tests/bench/rig.sh
source tests/bench/rig.sh

warm_up_seconds=3
watched_pilots=16
systems_per_event=10

# A run prints these columns. Each line of $costs is a load, its size, and their medians.
columns=(cpu core rate down up memory lost)
costs=$scratch/costs
: >"$costs"

# start_events SYSTEMS: in some of the first so many, which are where fresh_data puts commanders.
start_events() {
    local kind system
    ctl atlas systems | awk -F, -v systems="$1" -v every="$systems_per_event" '
        BEGIN { kinds = split("siege rush incursion famine plague", kind, " ") }
        NR > 1 && NR <= systems + 1 && NR % every == 0 { print kind[1 + n++ % kinds], $1 "/" $3 }' |
        while read -r kind system; do
            ctl start-event "$kind" "$system" >/dev/null
        done
}

# run_witchspace MODE PILOTS SPECTATORS [SYSTEMS]: with SYSTEMS, stored commanders log in.
run_witchspace() {
    start_server "server.mode=$1" "server.max_pilots=$2" "server.max_spectators=$3" \
        watch.match_delay_seconds=1 # which the warm-up outlasts
    [[ -z ${4:-} ]] || start_events "$4"
    start_load load --pilots "$2" --spectators "$3" --seconds $((warm_up_seconds + seconds + 1)) ${4:+--regulars}
    local before after name values=()
    sleep "$warm_up_seconds"
    before=$(ctl status --json)
    sleep "$seconds"
    after=$(ctl status --json)
    finish_load load "$load"
    stop_server

    for name in cpu_seconds_total snapshots_total uptime_seconds; do
        values+=("$(field "$name" <<<"$after")" "$(field "$name" <<<"$before")")
    done
    values+=("$(field resident_memory_bytes <<<"$after")")
    for name in snapshots_per_pilot_s down_bytes_per_pilot_s up_bytes_per_pilot_s pilots_{dropped,connected}; do
        values+=("$(field "$name" <"$scratch/load")")
    done
    awk -v pilots="$2" '{
        cpu = $1 - $2
        print 1e6 * cpu / ($3 - $4), 100 * cpu / ($5 - $6), $8, $9, $10, $7 / 1e6, $11 + pilots - $12
    }' <<<"${values[*]}"
}

run_peer() {
    local line name values=()
    line=$(SECS=$seconds ../shared/peers/run.sh "$1:$2" 2>/dev/null)
    for name in cpu_us_per_client_snapshot cpu_us_per_client_s snap_hz down_B_per_client_s \
        up_B_per_client_s rss_MB; do
        values+=("$(field "$name" <<<"$line")")
    done
    awk -v n="$2" '{ print $1, $2 * n / 1e4, $3, $4, $5, $6, 0 }' <<<"${values[*]}"
}

# run_bare_loop CLIENTS: its datagrams are as big as the last deathmatch's of that size.
run_bare_loop() {
    local program=$BUILD_DIR/tests/bench_bare_loop bytes
    bytes=$(awk 'END { print int($4 / $3) }' "$scratch/deathmatch-$1")
    : >"$scratch/bare"
    taskset -c 0 "$program" serve "$bytes" "$seconds" >"$scratch/bare" &
    await port "$scratch/bare" $!
    taskset -c $(($(nproc) - 1)) "$program" ask "$(field port <"$scratch/bare")" "$1" "$seconds"
    wait $!
    awk -v clients="$1" -v seconds="$seconds" '{ print 1e6 * $1 / $2, 100 * $1 / seconds, $2 / seconds / clients, 0, 0, 0, 0 }' \
        <<<"$(field cpu_seconds <"$scratch/bare") $(field answers <"$scratch/bare")"
}

# run LOAD SIZE
run() {
    case $1 in
    deathmatch | universe) fresh_data 0 && run_witchspace "$1" "$2" 0 ;;
    spread) fresh_data "$2" $(($2 / 2)) && run_witchspace universe "$2" 0 $(($2 / 2)) ;;
    watched) fresh_data 0 && run_witchspace deathmatch "$watched_pilots" "$2" ;;
    bare) run_bare_loop "$2" ;;
    *) run_peer "$@" ;;
    esac
}

# compare RUNS SIZE LOAD...: takes turns between the loads, and notes the medians of each.
compare() {
    local turn name column medians
    for ((turn = 0; turn < $1; turn++)); do
        for name in "${@:3}"; do
            run "$name" "$2" >>"$scratch/$name-$2"
        done
    done
    for name in "${@:3}"; do
        medians=()
        for column in "${!columns[@]}"; do
            medians+=("$(cut -d' ' -f$((column + 1)) "$scratch/$name-$2" | median)")
        done
        echo "$name $2 ${medians[*]}" >>"$costs"
    done
}

peers() {
    [[ ! -x ../shared/peers/run.sh ]] || echo "$@"
}

# Only the loads that have goals are worth repeating.
for pilots in ${PILOTS-16 64 250 500 1000 2000}; do
    # shellcheck disable=SC2046 # a word for each peer
    case $pilots in
    16) compare "$runs" 16 deathmatch bare $(peers teeworlds openarena) ;;
    64) compare "$runs" 64 deathmatch bare $(peers ddnet openarena) ;;
    1000) compare "$runs" 1000 deathmatch bare ;;
    2000) compare "$runs" 2000 deathmatch ;;
    *) compare 1 "$pilots" deathmatch ;;
    esac
done
if ((crowd > 0)); then
    for size in $((crowd / 10)) "$crowd"; do
        compare 1 "$size" universe
        compare $((size == crowd ? runs : 1)) "$size" spread
        compare 1 $((size / 2)) watched
    done
fi

awk -v columns="${columns[*]}" -v crowd="$crowd" -f tests/bench/cost.awk "$costs"
[[ -z ${PLOT:-} ]] || awk -f tests/bench/plot.awk "$costs" >"$PLOT"
