#!/usr/bin/env bash
# Fails if an #include goes the wrong way.
#
#   tests/check_includes.sh [ROOT]
#
# The order of the folders is read from the tables in docs/develop/architecture.md, so that page
# cannot drift from the code. A folder may include itself and the folders listed before it.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
cd "${1:-$here/..}"

mapfile -t sources < <(find common proto server client tests -name '*.[ch]' | sort)
awk -f "$here/check_includes.awk" docs/develop/architecture.md "${sources[@]}"
