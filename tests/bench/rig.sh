# shellcheck shell=bash
# What the benchmarks' scripts share: a real server and load pilots on loopback, a stopwatch, and
# rows for table.awk. They run from the top of the repository, by way of tests/bench.sh.
set -euo pipefail
shopt -s inherit_errexit

bin=$BUILD_DIR/bin
# shellcheck disable=SC2034 # for the scripts that source this
seconds=${SECS:-5} runs=${RUNS:-3} crowd=${CROWD:-1000}
scratch=$(mktemp -d)
data=$scratch/data
trap 'jobs -p | xargs -r kill 2>/dev/null; wait; rm -rf "$scratch"' EXIT

# row MEASURE FIGURE [UNIT [GOAL [PEER]]]
row() {
    local IFS=$'\t'
    echo "$*"
}

# growth USUAL LARGE: joins two files of the same rows, measured at each size.
growth() {
    awk -F'\t' -v OFS='\t' 'NR == FNR { usual[FNR] = $2; next } { $2 = usual[FNR] " " $2; print }' "$@"
}

# The value that follows a name, in `name value` lines, `name=value` words or JSON.
field() {
    tr -s '=:,"} \t\n' ' ' | awk -v name="$1" '{ for (i = 1; i < NF; i++) if ($i == name) print $(i + 1) }'
}

calculate() {
    awk "BEGIN { print $1 }"
}

median() {
    sort -g | awk '{ v[NR] = $1 } END { print v[int((NR + 1) / 2)] }'
}

# cpu_ns PID...: the CPU that all their threads have used.
cpu_ns() {
    local pid
    for pid; do cat /proc/"$pid"/task/*/schedstat 2>/dev/null || true; done |
        awk '{ sum += $1 } END { printf "%.0f", sum }'
}

# stopwatch COMMAND...: sets `ms` to its wall time.
stopwatch() {
    local began=${EPOCHREALTIME/[.,]/}
    "$@" >/dev/null
    ms=$((${EPOCHREALTIME/[.,]/} - began))e-3
}

# median_ms COMMAND...
median_ms() {
    local run
    for ((run = 0; run < runs; run++)); do
        stopwatch "$@"
        echo "$ms"
    done | median
}

ctl() {
    "$bin/witchspace-ctl" --data "$data" "$@"
}

# fresh_data COMMANDERS [SYSTEMS]: a new data folder, as populated_game.h describes.
fresh_data() {
    rm -rf "$data"
    mkdir -m 700 "$data"
    (($1 == 0)) || "$BUILD_DIR/tests/bench_populate" "$data" "$@"
}

# await TEXT FILE PID: fails if the process ends first.
await() {
    until grep -q "$1" "$2"; do
        kill -0 "$3" 2>/dev/null || { cat "$2" >&2 && return 1; }
        sleep 0.01
    done
}

# start_server SETTING...: sets `server` and `address`. It has the first core to itself.
start_server() {
    local setting flags=()
    for setting in match.score_limit=0 match.protection_seconds=0 "$@"; do
        flags+=(--set "$setting")
    done
    : >"$scratch/log"
    taskset -c 0 "$bin/witchspace-server" --bind 127.0.0.1 --port 0 --data "$data" "${flags[@]}" \
        >"$scratch/log" &
    server=$!
    await listening "$scratch/log" "$server"
    address=$(grep -m1 -oE '127.0.0.1:[0-9]+' "$scratch/log")
}

stop_server() {
    kill "$server"
    wait "$server"
}

# start_load NAME OPTION...: sets `load`, and returns once all its pilots have joined.
start_load() {
    : >"$scratch/$1.log"
    taskset -c $(($(nproc) - 1)) "$bin/witchspace-load" "$address" "${@:2}" \
        >"$scratch/$1" 2>"$scratch/$1.log" &
    load=$!
    await measuring "$scratch/$1.log" "$load"
}

# finish_load NAME PID: waits for it to leave its figures in $scratch/NAME, dropped pilots or not.
finish_load() {
    wait "$2" || cat "$scratch/$1.log" >&2
}
