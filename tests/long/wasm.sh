#!/usr/bin/env bash
# Links the browser client's own compiled rules to the test that pins the flight's checksums, and
# runs it under Node.
# shellcheck source=tests/downloads.sh
source "$(dirname "$0")/../downloads.sh"

deploy/web.sh
deploy/libraries.sh web "$scratch" cmocka
export NODE_PATH=/usr/share/nodejs
emcc -O1 -ffp-contract=off -D_UINTPTR_T -I. -I"$scratch/include" -I"$build/wasm/libraries/include" \
    tests/unit/test_determinism.c tests/support/{career,check,test_system,test_world}.c \
    "$build"/wasm/client/browser/lib{server,shared}.a "$build"/wasm/libraries/lib/*.a \
    "$scratch/lib/libcmocka.a" -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME -sSINGLE_FILE -o "$scratch/test.js"
node "$scratch/test.js"
