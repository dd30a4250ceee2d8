# shellcheck shell=bash
# What the tests of the downloads share. They run the ordinary end-to-end tests, from BUILD_DIR
# (build), with some of the programs replaced by a download's.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

build=$(realpath -m "${BUILD_DIR:-build}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "$0: $1" >&2
    exit 1
}

# substitute FOLDER COMMAND PATTERN: fills FOLDER with stand-ins for the programs. One runs COMMAND,
# with % for the program's name, if its name and arguments match PATTERN, and this build's otherwise.
substitute() {
    local name
    mkdir -p "$1"
    for name in witchspace{,-server,-ctl,-directory,-load}; do
        cat >"$1/$name" <<END
#!/bin/sh
case "$name \$*" in
witchspace-load*) ;;
$3) exec ${2//%/$name} "\$@" ;;
esac
exec "$build/bin/$name" "\$@"
END
        chmod +x "$1/$name"
    done
}

# e2e FOLDER PROGRAM PATTERN: runs the tests in e2e_PROGRAM whose names match, with those stand-ins.
e2e() {
    echo "-- ${1##*/}: $2 $3"
    # deploy/run.sh sets the same folder up without the tests.
    grep -qsx 'WITCHSPACE_TESTS:BOOL=ON' "$build/CMakeCache.txt" || deploy/build.sh tests programs
    cmake --build "$build" --target programs "e2e_$2" >/dev/null
    if ! WITCHSPACE_TEST_PROGRAMS=$1 WITCHSPACE_TEST_ONLY=$3 "$build/tests/e2e_$2" >"$scratch/log" 2>&1 ||
        ! grep -q ' OK ]' "$scratch/log"; then
        cat "$scratch/log" >&2
        fail "e2e_$2 $3 did not pass"
    fi
}

# unit TARGET RUNNER NAME...: builds unit tests for a target and runs them. No NAME means all.
unit() {
    local target=$1 runner=$2 name failed=()
    shift 2
    deploy/build_for.sh "$target" "${@:-unit_tests}" >"$scratch/log" 2>&1 || {
        cat "$scratch/log" >&2
        fail "the unit tests do not build for $target"
    }
    (($#)) || mapfile -t names < <(ctest --test-dir "build-$target" -N -L unit | grep -o 'unit_\w*$')
    for name in "${@:-${names[@]}}"; do
        echo "-- $target: $name"
        SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy $runner "build-$target/tests/$name${suffix:-}" \
            >"$scratch/log" 2>&1 </dev/null || {
            grep -v -e ' RUN ' -e ' OK ]' "$scratch/log" >&2
            failed+=("$name")
        }
        grep -E 'SKIPPED \] [a-z]' "$scratch/log" | sort -u || true
    done
    ((${#failed[@]} == 0)) || fail "these failed for $target: ${failed[*]}"
}

# Fails if a page in FOLDER links to a file that is not there.
check_links() {
    local page link
    while IFS=: read -r page link; do
        [[ -e $(dirname "$page")/$link ]] || fail "$page has a dead link to $link"
    done < <(grep -roP --include='*.md' '\]\(\K(?!\w+:)[^)#]+' "$1")
}
