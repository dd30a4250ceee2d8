#!/usr/bin/env bash
# A universe on PostgreSQL: a hand-over, a node's CPU against the single server's, and the database's load.
# STEPS chooses among hand_over, nodes and database. DATABASE_PILOTS lists the rates of the last.
# shellcheck source=tests/bench/rig.sh
source tests/bench/rig.sh
# shellcheck source=tests/support/postgres.sh
source tests/support/postgres.sh

deploy/packages.sh postgres
trap 'jobs -p | xargs -r kill 2>/dev/null; wait; stop_postgres; rm -rf "$scratch"' EXIT
start_postgres
url=$WITCHSPACE_TEST_POSTGRES

database_pids() {
    local postmaster
    read -r postmaster <"$WITCHSPACE_TEST_POSTGRES_FOLDER/data/postmaster.pid"
    cat "/proc/$postmaster/task/$postmaster/children"
}

# Commanders written, changes to shared state, logins, transactions, and bytes of log.
database_counts() {
    psql "$url" -AtF' ' -c "SELECT (SELECT n_tup_upd FROM pg_stat_user_tables WHERE relname = 'commanders'),
        (SELECT revision FROM shared), (SELECT n_tup_ins FROM pg_stat_user_tables WHERE relname = 'commander_leases'),
        (SELECT SUM(xact_commit) FROM pg_stat_database), pg_current_wal_lsn() - '0/0'"
}

# each AFTER BEFORE COUNT: for each of COUNT, each second.
each() {
    calculate "($1 - $2) / $3 / $seconds"
}

# stop_load PID PILOTS FLYING: fails unless they were all still flying, since the figures would be too low.
stop_load() {
    kill "$1"
    wait "$1" || true
    (($3 * 100 >= $2 * 95)) || { echo "only $3 of $2 pilots were flying" >&2 && return 1; }
}

hand_over() {
    "$BUILD_DIR/tests/bench_hand_over"
}

# The single server and two nodes run side by side, so that the machine's moods touch both alike.
# Each has the same number of pilots, five to a system.
nodes() {
    local pilots=${NODE_PILOTS:-300} seconds=${SECS:-30} # positions are saved every 10 s
    local total=$((2 * pilots)) node nodes=() backends counts counts_now

    data=$scratch/single
    fresh_data "$pilots" $((pilots / 5))
    start_server "server.max_pilots=$pilots"
    start_load single-load --pilots "$pilots" --regulars --seconds 600
    local single=$server single_load=$load

    data=$scratch/original
    fresh_data "$total" $((total / 5))
    local -x WITCHSPACE_STORE_URL=$url
    "$bin/witchspace-server" --data "$data" --copy-to postgres >&2
    for node in 1 2; do
        data=$scratch/node-$node
        start_server "server.max_pilots=$total"
        nodes+=("$server")
    done
    sleep 1
    start_load nodes-load --pilots "$total" --regulars --at-once 16 --seconds 600
    sleep 2

    read -ra backends <<<"$(database_pids)"
    read -ra counts < <(database_counts)
    local before=("$(cpu_ns "$single")" "$(cpu_ns "${nodes[@]}")" "$(cpu_ns "${backends[@]}")")
    sleep "$seconds"
    local after=("$(cpu_ns "$single")" "$(cpu_ns "${nodes[@]}")" "$(cpu_ns "${backends[@]}")")
    read -ra counts_now < <(database_counts)

    ctl nodes >&2
    stop_load "$load" "$total" "$(ctl nodes --json | jq '[.nodes[].pilots] | add')"
    data=$scratch/single
    stop_load "$single_load" "$pilots" "$(ctl status --json | jq .pilots)"
    for server in "$single" "${nodes[@]}"; do stop_server; done

    local alone shared i
    alone=$(each "${after[0]}" "${before[0]}" "${pilots}e3")
    shared=$(each "${after[1]}" "${before[1]}" "${total}e3")
    row "CPU for each of $pilots pilots, on the single server" "$alone" "us a second"
    row "CPU for each of $total pilots, on two nodes" "$shared" "us a second"
    row "A node against the single server" "$(calculate "$shared / $alone")" times "<= 1.2"
    row "The database's CPU for each pilot" "$(each "${after[2]}" "${before[2]}" "${total}e3")" "us a second"
    local counted=("Commanders written" "Changes to markets and events" Hand-overs Transactions "Bytes of write-ahead log")
    for i in "${!counted[@]}"; do
        row "${counted[i]}, for each pilot" "$(each "${counts_now[i]}" "${counts[i]}" "$total")" "a second"
    done
}

database() {
    local pilots driver backends before cores seconds=8
    for pilots in ${DATABASE_PILOTS:-10000 40000}; do
        : >"$scratch/driver.log"
        "$BUILD_DIR/tests/bench_database" "$pilots" 2>"$scratch/driver.log" &
        driver=$!
        await driving "$scratch/driver.log" "$driver"
        read -ra backends <<<"$(database_pids)"
        before=$(cpu_ns "${backends[@]}")
        sleep "$seconds"
        cores=$(each "$(cpu_ns "${backends[@]}")" "$before" 1e9)
        wait "$driver" || { cat "$scratch/driver.log" >&2 && return 1; }
        row "The database's CPU meanwhile" "$cores" cores
    done
}

for step in ${STEPS:-hand_over nodes database}; do
    "$step"
done
