#!/usr/bin/env bash
# Measures the real server under the real load program on loopback, and prints one table.
# With ../shared/peers present, the peer servers run back to back with it.
#
#   tests/bench.sh [PILOTS...]     default: 16 64
#   SECS=20 RUNS=3                 length and number of runs; the median is printed
set -euo pipefail
cd "$(dirname "$0")/.."

build=${BUILD_DIR:-build}
seconds=${SECS:-20}
runs=${RUNS:-3}
warm_up_seconds=10 # spawn protection, during which nobody shoots
(($#)) || set -- 16 64

deploy/build.sh tests programs >&2
scratch=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server"; rm -rf "$scratch"' EXIT

# The value that follows a name, in `name value` lines, `name=value` words or JSON.
field() {
    tr -s '=:," \t\n' ' ' | awk -v name="$1" '{ for (i = 1; i < NF; i++) if ($i == name) print $(i + 1) }'
}

status() {
    "$build/bin/witchspace-ctl" --data "$scratch/data" status --json
}

median() {
    sort -g | awk '{ v[NR] = $1 } END { print v[int((NR + 1) / 2)] }'
}

# Prints: CPU us a snapshot, percent of a core, bytes down, bytes up, megabytes, pilots dropped.
run_witchspace() {
    rm -rf "$scratch/data"
    : >"$scratch/log"
    "$build/bin/witchspace-server" --bind 127.0.0.1 --port 0 --data "$scratch/data" \
        --set server.mode=deathmatch --set match.score_limit=0 --set "server.max_pilots=$1" >"$scratch/log" &
    server=$!
    until grep -q listening "$scratch/log"; do kill -0 "$server" && sleep 0.1; done
    : >"$scratch/progress"
    "$build/bin/witchspace-load" "$(grep -oE '127.0.0.1:[0-9]+' "$scratch/log")" --pilots "$1" \
        --seconds $((warm_up_seconds + seconds + 1)) >"$scratch/load" 2>"$scratch/progress" &
    local load=$! before after
    until grep -q measuring "$scratch/progress"; do kill -0 "$load" && sleep 0.1; done
    sleep "$warm_up_seconds"
    before=$(status)
    sleep "$seconds"
    after=$(status)
    wait "$load" || cat "$scratch/progress" >&2
    kill "$server" && wait "$server"
    server=

    local name values=()
    for name in cpu_seconds_total snapshots_total uptime_seconds; do
        values+=("$(field "$name" <<<"$after")" "$(field "$name" <<<"$before")")
    done
    values+=("$(field resident_memory_bytes <<<"$after")")
    for name in down_bytes_per_pilot_s up_bytes_per_pilot_s pilots_dropped; do
        values+=("$(field "$name" <"$scratch/load")")
    done
    awk '{ cpu = $1 - $2; print 1e6 * cpu / ($3 - $4), 100 * cpu / ($5 - $6), $8, $9, $7 / 1e6, $10 }' \
        <<<"${values[*]}"
}

run_peer() {
    local line name values=()
    line=$(SECS=6 ../shared/peers/run.sh "$1:$2" 2>/dev/null)
    for name in cpu_us_per_client_snapshot cpu_us_per_client_s down_B_per_client_s \
        up_B_per_client_s rss_MB; do
        values+=("$(field "$name" <<<"$line")")
    done
    awk -v n="$2" '{ print $1, $2 * n / 1e4, $3, $4, $5, 0 }' <<<"${values[*]}"
}

peers_for() {
    [[ -x ../shared/peers/run.sh ]] || return 0
    if (($1 <= 16)); then echo teeworlds openarena; elif (($1 <= 64)); then echo ddnet openarena; fi
}

echo "| Server | Pilots | CPU µs a snapshot | % of a core | B/s down | B/s up | MB | Dropped |"
echo "|---|---|---|---|---|---|---|---|"
for pilots; do
    servers="witchspace $(peers_for "$pilots")"
    for ((run = 0; run < runs; run++)); do
        for name in $servers; do
            if [[ $name == witchspace ]]; then run_witchspace "$pilots"; else run_peer "$name" "$pilots"; fi \
                >>"$scratch/$name-$pilots"
        done
    done
    for name in $servers; do
        row=()
        for column in 1 2 3 4 5 6; do
            row+=("$(cut -d' ' -f"$column" "$scratch/$name-$pilots" | median)")
        done
        printf '| %s | %d | %.1f | %.1f | %.0f | %.0f | %.1f | %d |\n' "$name" "$pilots" "${row[@]}"
    done
done
