#!/usr/bin/env bash
# Checks the tree's includes, and that the check notices each kind of wrong one.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
"$root/tests/check_includes.sh"

# A tree that has only the architecture page and one file with one line must be refused.
refuses() {
    local file=$1 line=$2 complaint=$3 tree output
    tree=$(mktemp -d)
    mkdir -p "$tree"/{common,proto,server,client,tests,docs/develop,"$(dirname "$file")"}
    cp "$root/docs/develop/architecture.md" "$tree/docs/develop/"
    echo "$line" >"$tree/$file"
    output=$("$root/tests/check_includes.sh" "$tree") && output="it passed"
    rm -r "$tree"
    [[ $output == *"$complaint"* ]] || { echo "$file with $line: $output" >&2 && exit 1; }
}

refuses server/world/a.c '#include "server/core/game.h"' "which is above it"
refuses client/ui/a.c '#include "server/core/game.h"' "may not include the server's"
refuses server/core/a.c '#include "common/platform/files.h"' "the rules may not include"
refuses client/ui/a.c '#include <unistd.h>' "belongs in files"
refuses client/ui/a.c 'home = getenv("HOME");' "through common/platform"
refuses client/unlisted/a.c '' "is not listed"
