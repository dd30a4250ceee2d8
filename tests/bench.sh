#!/usr/bin/env bash
# Measures the real programs on loopback, and prints Markdown. With ../shared/peers present, the
# peer servers run back to back with ours. Everything takes about a quarter of an hour.
#
#   tests/bench.sh [PART...]      PART is load, waits or models; the default is all three
#
#   PILOTS="16 64 250 500 1000"   the loads, each in one deathmatch
#   UNIVERSE_PILOTS="1000"        and in a universe
#   SPECTATORS=500                of 16 pilots, in the row called "watched"
#   SECS=10 RUNS=3                length and number of runs; the median is printed
#   PLOT=FILE.svg                 also draws cost against pilots
set -euo pipefail
cd "$(dirname "$0")/.."

build=${BUILD_DIR:-build}
bin=$build/bin
seconds=${SECS:-10}
runs=${RUNS:-3}
spectators=${SPECTATORS:-500}
warm_up_seconds=4
(($#)) || set -- load waits models

[[ " $* " == *" models "* ]] && target=all || target=programs
deploy/build.sh tests "$target" >&2
scratch=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server"; rm -rf "$scratch"' EXIT
export SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy

# The value that follows a name, in `name value` lines, `name=value` words or JSON.
field() {
    tr -s '=:," \t\n' ' ' | awk -v name="$1" '{ for (i = 1; i < NF; i++) if ($i == name) print $(i + 1) }'
}

median() {
    sort -g | awk '{ v[NR] = $1 } END { print v[int((NR + 1) / 2)] }'
}

ctl() {
    "$bin/witchspace-ctl" --data "$scratch/data" "$@"
}

# Sets `server` and `address`. The server has the first core, and the load program the last.
start_server() {
    rm -rf "$scratch/data"
    : >"$scratch/log"
    taskset -c 0 "$bin/witchspace-server" --bind 127.0.0.1 --port 0 --data "$scratch/data" \
        --set match.score_limit=0 --set match.protection_seconds=0 "$@" >"$scratch/log" &
    server=$!
    until grep -q listening "$scratch/log"; do kill -0 "$server" && sleep 0.05; done
    address=$(grep -oE '127.0.0.1:[0-9]+' "$scratch/log")
}

stop_server() {
    kill "$server" && wait "$server"
    server=
}

# Sets `load`, and returns once all its pilots have joined.
start_load() {
    : >"$scratch/progress"
    taskset -c $(($(nproc) - 1)) "$bin/witchspace-load" "$address" "$@" >"$scratch/load" 2>"$scratch/progress" &
    load=$!
    until grep -q measuring "$scratch/progress"; do kill -0 "$load" && sleep 0.02; done
}

# Both print: CPU us a snapshot, percent of a core, snapshots a second, bytes down and up,
# megabytes, and pilots dropped.
run_witchspace() {
    start_server --set "server.mode=$1" --set "server.max_pilots=$2" --set "server.max_spectators=${3:-0}"
    start_load --pilots "$2" --spectators "${3:-0}" --seconds $((warm_up_seconds + seconds + 1))
    local before after name values=()
    sleep "$warm_up_seconds"
    before=$(ctl status --json)
    sleep "$seconds"
    after=$(ctl status --json)
    wait "$load" || cat "$scratch/progress" >&2
    stop_server

    for name in cpu_seconds_total snapshots_total uptime_seconds; do
        values+=("$(field "$name" <<<"$after")" "$(field "$name" <<<"$before")")
    done
    values+=("$(field resident_memory_bytes <<<"$after")")
    for name in snapshots_per_pilot_s down_bytes_per_pilot_s up_bytes_per_pilot_s pilots_dropped; do
        values+=("$(field "$name" <"$scratch/load")")
    done
    awk '{ cpu = $1 - $2; print 1e6 * cpu / ($3 - $4), 100 * cpu / ($5 - $6), $8, $9, $10, $7 / 1e6, $11 }' \
        <<<"${values[*]}"
}

run_peer() {
    local line name values=()
    line=$(SECS=6 ../shared/peers/run.sh "$1:$2" 2>/dev/null)
    for name in cpu_us_per_client_snapshot cpu_us_per_client_s snap_hz down_B_per_client_s \
        up_B_per_client_s rss_MB; do
        values+=("$(field "$name" <<<"$line")")
    done
    awk -v n="$2" '{ print $1, $2 * n / 1e4, $3, $4, $5, $6, 0 }' <<<"${values[*]}"
}

peers_for() {
    [[ -x ../shared/peers/run.sh ]] || return 0
    case $1 in
    16) echo teeworlds openarena ;;
    64) echo ddnet openarena ;;
    esac
}

# compare PILOTS SERVER...: takes turns between the servers, and prints a row for each.
compare() {
    local pilots=$1 name run column row
    shift
    for ((run = 0; run < runs; run++)); do
        for name; do
            case $name in
            deathmatch | universe) run_witchspace "$name" "$pilots" ;;
            watched) run_witchspace deathmatch "$pilots" "$spectators" ;;
            *) run_peer "$name" "$pilots" ;;
            esac >>"$scratch/$name-$pilots"
        done
    done
    for name; do
        row=()
        for column in {1..7}; do
            row+=("$(cut -d' ' -f"$column" "$scratch/$name-$pilots" | median)")
        done
        printf '| %s | %d | %.1f | %.1f | %.1f | %.0f | %.0f | %.1f | %d |\n' "$name" "$pilots" "${row[@]}" |
            tee -a "$scratch/table"
    done
}

part_load() {
    echo "| Server | Pilots | CPU µs a snapshot | % of a core | Snapshots a second | B/s down | B/s up | MB | Dropped |"
    echo "|---|---|---|---|---|---|---|---|---|"
    local pilots peers
    for pilots in ${PILOTS-16 64 250 500 1000}; do
        read -ra peers <<<"$(peers_for "$pilots")"
        compare "$pilots" deathmatch "${peers[@]}"
    done
    for pilots in ${UNIVERSE_PILOTS-1000}; do
        compare "$pilots" universe
    done
    ((spectators == 0)) || compare 16 watched
    [[ -z ${PLOT:-} ]] || awk -F' *[|] *' -f tests/bench/plot.awk "$scratch/table" >"$PLOT"
}

# time_row WHAT COMMAND...: the median wall time.
time_row() {
    local what=$1 run began
    shift
    for ((run = 0; run < runs; run++)); do
        began=${EPOCHREALTIME/[.,]/}
        "$@" >/dev/null
        echo $(((${EPOCHREALTIME/[.,]/} - began) / 1000))
    done | median | xargs printf '| %s | %d ms |\n' "$what"
}

client_until() {
    "$bin/witchspace" --profile "$scratch/profile" --size 1920x1080 --script - "${@:2}" <<<"until $1 10"
}

part_waits() {
    echo "| What | Time |"
    echo "|---|---|"
    time_row "Client: start, title and exit, at 1080p" client_until "screen title"
    start_server --set server.mode=deathmatch
    local before after
    before=$(ctl status --json | field cpu_seconds_total)
    sleep "$seconds"
    after=$(ctl status --json | field cpu_seconds_total)
    awk -v s="$seconds" '{ printf "| Idle server, CPU each second | %.3f ms |\n", 1000 * ($1 - $2) / s }' <<<"$after $before"
    time_row "Client: start, join, first flying frame and exit" client_until "ship.wrecked false" "$address"
    stop_server

    start_server --set server.max_pilots=1000
    runs=1 time_row "1,000 new commanders log in" "$bin/witchspace-load" "$address" --pilots 1000 --seconds 1 2>/dev/null |
        awk -F' *[|] *' '{ printf "| %s | %d ms |\n", $2, $3 - 1000 }'
    local command
    for command in status pilots commanders bans reload backup results "atlas systems" "atlas system 8 255"; do
        # shellcheck disable=SC2086
        time_row "\`witchspace-ctl $command\`" ctl $command
    done
    stop_server
}

part_models() {
    local program
    for program in "$build"/tests/bench_*; do
        echo "${program##*/}:"
        "$program" | sed 's/^/    /'
    done
}

for part; do
    [[ $part =~ ^(load|waits|models)$ ]] || { echo "bench.sh: '$part' is not load, waits or models" >&2 && exit 2; }
done
for part; do
    "part_$part"
    echo
done
