#!/usr/bin/env bash
# The tests that need PostgreSQL, on a private instance that it starts and stops.
#
#   tests/long/cluster.sh         the store, the nodes, and 100 rounds of faults with 400 pilots: 50 minutes
#   tests/long/cluster.sh short   the same with 5 rounds, 24 pilots and short leases: 2 minutes
#
# ROUNDS, PILOTS and LEASE_SECONDS override either.
set -euo pipefail
cd "$(dirname "$0")/../.."

if [[ ${1:-} == short ]]; then
    export ROUNDS=${ROUNDS:-5} PILOTS=${PILOTS:-24} LEASE_SECONDS=${LEASE_SECONDS:-6}
else
    export ROUNDS=${ROUNDS:-100} PILOTS=${PILOTS:-400} LEASE_SECONDS=${LEASE_SECONDS:-15}
fi
build=${BUILD_DIR:-build}
deploy/packages.sh postgres_tests
deploy/build.sh tests postgres_tests

# shellcheck source=tests/support/postgres.sh
source tests/support/postgres.sh
trap stop_postgres EXIT
start_postgres
export SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy
# The last two stop the database, so nothing may run beside them.
"$build/tests/unit_store"
"$build/tests/postgres_store" &
"$build/tests/postgres_spanning"
wait $!
"$build/tests/postgres_nodes"
"$build/tests/postgres_faults"
