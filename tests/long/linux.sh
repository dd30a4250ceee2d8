#!/usr/bin/env bash
# Builds the x86-64 tarball, and hosts and plays with it in bare Debian 12 and 13 roots. Needs root.
# shellcheck source=tests/downloads.sh
source "$(dirname "$0")/../downloads.sh"

deploy/packages.sh emulation
tarball=$(deploy/package.sh linux x86_64)
tar -xf "$tarball" -C "$scratch"
game=$(echo "$scratch"/witchspace-*)
check_links "$game/docs"
for program in "$game"/witchspace{,-server,-ctl,-directory}; do
    ! objdump -p "$program" | grep NEEDED | grep -vE 'lib[cm]\.so|ld-linux' ||
        fail "$program needs more than glibc"
    ! grep -qF "$PWD" "$program" || fail "$program has this checkout's path in it"
done

substitute "$scratch/tarball" "$game/%" '*'
e2e "$scratch/tarball" dogfight 'one_pilot_shoots*'
e2e "$scratch/tarball" displays '*'
e2e "$scratch/tarball" ways_in 'behind_nginx*'

for suite in bookworm trixie; do
    root=${WITCHSPACE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/witchspace}/roots/$suite
    if [[ ! -d $root ]]; then
        # The first stage unpacks the base system, which is all that a program needs.
        debootstrap --variant=minbase --foreign "$suite" "$root.part" \
            "${DEBIAN_MIRROR:-http://deb.debian.org/debian}" >/dev/null
        [[ ! -L $root.part/proc ]] || rm "$root.part/proc" # a link, if this is a container
        mv "$root.part" "$root"
    fi
    # The root sees /proc, and the folder that holds the tarball and the tests' files.
    cat >"$scratch/enter-$suite" <<END
#!/bin/sh -e
for folder in /proc /dev "${TMPDIR:-/tmp}"; do
    mkdir -p "$root\$folder"
    mount --rbind "\$folder" "$root\$folder"
done
exec chroot "$root" "\$@"
END
    substitute "$scratch/$suite" "unshare --mount sh -e $scratch/enter-$suite $game/%" '*'
    e2e "$scratch/$suite" dogfight 'one_pilot_shoots*'
    WITCHSPACE_OTHER_PROGRAMS=$scratch/$suite e2e "$scratch/$suite" moving '*'
done
