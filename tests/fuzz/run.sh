#!/usr/bin/env bash
# Runs fuzz targets under libFuzzer, ASan and UBSan, one after another.
#
#   tests/fuzz/run.sh [SECONDS [TARGET]...]     600 s each, and every target, unless told otherwise
#
# The corpus grows in build-fuzz/corpus/. An input that finds a fault is written to
# build-fuzz/found/TARGET/: once the fault is mended, move it to tests/fuzz/found/TARGET/.
set -euo pipefail
cd "$(dirname "$0")/../.."

export BUILD_DIR=${BUILD_DIR:-build-fuzz}
CC=clang CFLAGS="-O1 -gline-tables-only" \
    CMAKE_OPTIONS="-DCMAKE_BUILD_TYPE=None -DWITCHSPACE_SANITIZE=ON -DWITCHSPACE_FUZZ=ON" \
    deploy/build.sh fuzz witchspace-fuzz

fuzzer=$BUILD_DIR/bin/witchspace-fuzz
seconds=${1:-600}
targets=("${@:2}")
((${#targets[@]})) || read -ra targets < <("$fuzzer" 2>/dev/null)

export TMPDIR=${TMPDIR:-/dev/shm} # several targets write and sync a file for each input
export UBSAN_OPTIONS=print_stacktrace=1
status=0
for target in "${targets[@]}"; do
    corpus=$BUILD_DIR/corpus/$target found=$BUILD_DIR/found/$target log=$BUILD_DIR/$target.log
    mkdir -p "$corpus" "$found"
    if "$fuzzer" "--$target" "$corpus" -max_total_time="$seconds" -max_len=16384 -timeout=20 \
        -entropic_scale_per_exec_time=1 -close_fd_mask=3 -artifact_prefix="$found/" >"$log" 2>&1; then
        echo "$target: $(grep '^Done' "$log")"
    else
        echo "$target: FAILED; see $log"
        status=1
    fi
done
exit $status
