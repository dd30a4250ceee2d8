#!/usr/bin/env bash
# A universe on PostgreSQL: a hand-over, a node's CPU against the single server's, and the database's load.
# shellcheck source=tests/bench/rig.sh
source tests/bench/rig.sh
# shellcheck source=tests/support/postgres.sh
source tests/support/postgres.sh

deploy/packages.sh postgres
trap 'jobs -p | xargs -r kill 2>/dev/null; wait; stop_postgres; rm -rf "$scratch"' EXIT
start_postgres
url=$WITCHSPACE_TEST_POSTGRES
pilots=${NODE_PILOTS:-200} seconds=${SECS:-20} # positions are saved every 10 s

# cpu_ns PID...: the CPU that all their threads have used.
cpu_ns() {
    local pid
    for pid; do cat /proc/"$pid"/task/*/schedstat 2>/dev/null; done | awk '{ sum += $1 } END { printf "%.0f", sum }'
}

database_pids() {
    local postmaster
    read -r postmaster <"$WITCHSPACE_TEST_POSTGRES_FOLDER/data/postmaster.pid"
    cat "/proc/$postmaster/task/$postmaster/children"
}

# Commanders written, transactions, and bytes of log.
database_counts() {
    psql "$url" -AtF' ' -c "SELECT (SELECT n_tup_upd FROM pg_stat_user_tables WHERE relname = 'commanders'),
        (SELECT SUM(xact_commit) FROM pg_stat_database), pg_current_wal_lsn() - '0/0'"
}

each() {
    calculate "($1 - $2) / $3 / $seconds"
}

# stop_load PILOTS: fails unless they were all still flying, since the figures would be too low.
stop_load() {
    local flying
    flying=$(ctl nodes --json 2>/dev/null | jq '[.nodes[].pilots] | add') || flying=$(ctl status --json | jq .pilots)
    kill "$load"
    wait "$load" || true
    ((flying * 100 >= $1 * 95)) || { echo "only $flying of $1 pilots were flying" >&2 && return 1; }
}

"$BUILD_DIR/tests/bench_hand_over"

fresh_data "$pilots" $((pilots / 5))
start_server "server.max_pilots=$pilots"
start_load pilots --pilots "$pilots" --regulars --seconds 600
before=$(cpu_ns "$server")
sleep "$seconds"
single=$(each "$(cpu_ns "$server")" "$before" "$pilots")
stop_load "$pilots"
stop_server

# Two nodes, each with as many pilots as the single server had.
total=$((2 * pilots))
fresh_data "$total" $((total / 5))
export WITCHSPACE_STORE_URL=$url
"$bin/witchspace-server" --data "$data" --copy-to postgres >&2
nodes=()
for node in 1 2; do
    data=$scratch/node-$node
    start_server "server.max_pilots=$total"
    nodes+=("$server")
done
sleep 1
start_load pilots --pilots "$total" --regulars --at-once 2 --seconds 600
sleep 2
read -ra backends <<<"$(database_pids)"
read -r rows transactions bytes < <(database_counts)
before=$(cpu_ns "${nodes[@]}") database_before=$(cpu_ns "${backends[@]}")
sleep "$seconds"
shared=$(each "$(cpu_ns "${nodes[@]}")" "$before" "$total")
database=$(each "$(cpu_ns "${backends[@]}")" "$database_before" "$total")
read -r rows_now transactions_now bytes_now < <(database_counts)
ctl nodes >&2
stop_load "$total"
for server in "${nodes[@]}"; do stop_server; done

row "CPU for each of $pilots pilots, on the single server" "$(calculate "$single / 1000")" "us a second"
row "CPU for each of $total pilots, on two nodes" "$(calculate "$shared / 1000")" "us a second"
row "A node against the single server" "$(calculate "$shared / $single")" times "<= 1.2"
row "The database's CPU for each pilot" "$(calculate "$database / 1000")" "us a second"
row "Commanders written for each pilot" "$(each "$rows_now" "$rows" "$total")" "a second"
row "Transactions for each pilot" "$(each "$transactions_now" "$transactions" "$total")" "a second"
row "Write-ahead log for each pilot" "$(each "$bytes_now" "$bytes" "$total")" "bytes a second"

"$BUILD_DIR/tests/bench_database" 2>"$scratch/driver.log" &
driver=$!
await driving "$scratch/driver.log" "$driver"
read -ra backends <<<"$(database_pids)"
before=$(cpu_ns "${backends[@]}") seconds=8
sleep "$seconds"
cores=$(each "$(cpu_ns "${backends[@]}")" "$before" 1e9)
wait "$driver"
row "The database's CPU meanwhile" "$cores" cores
