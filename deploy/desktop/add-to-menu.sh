#!/bin/sh
# Puts the game in this folder on your desktop's menu, and has witchspace:// links open it.
# To undo it, delete the file that this names.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
entry=${XDG_DATA_HOME:-$HOME/.local/share}/applications/witchspace.desktop

mkdir -p "$(dirname "$entry")"
{
    grep -v -e ^Exec= -e ^Icon= "$here/witchspace.desktop"
    printf 'Exec="%s/witchspace" %%u\n' "$(printf %s "$here" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')"
    printf 'Icon=%s/witchspace.svg\n' "$here"
} >"$entry"
xdg-mime default witchspace.desktop x-scheme-handler/witchspace 2>/dev/null ||
    echo "Links will not open the game, because xdg-mime is missing." >&2
echo "Wrote $entry"
