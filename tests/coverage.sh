#!/usr/bin/env bash
# Prints the share of lines that the unit tests run in common/, proto/ and the server's rules, and
# fails if any is under 90%. The fuzz corpus is left out, as replaying it asserts little.
set -euo pipefail
cd "$(dirname "$0")/.."

export BUILD_DIR=${BUILD_DIR:-build-coverage}
least_percent=90

[[ ! -d $BUILD_DIR ]] || find "$BUILD_DIR" -name '*.gcda' -delete
CC=gcc CFLAGS="-O1 --coverage" CMAKE_OPTIONS=-DCMAKE_BUILD_TYPE=None \
    tests/run.sh -R '^unit_' -E unit_fuzz >&2

status=0
for library in common proto server/server_rules; do
    objects=$BUILD_DIR/${library%/*}/CMakeFiles/${library#*/}.dir
    find "$objects" -name '*.gcno' -exec gcov --no-output {} + 2>/dev/null | tail -1 |
        awk -F'[:%]' -v name="${library#*/}" -v least=$least_percent '
            { print name ": " $2 "%" $3 " lines"; met = $2 >= least }
            END { exit !met }' || status=1
done
exit $status
