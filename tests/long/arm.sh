#!/usr/bin/env bash
# Builds the ARM tarball. Under qemu-user, its server hosts this machine's clients, its client watches
# a fight, and its flight matches the pinned checksums.
# shellcheck source=tests/downloads.sh
source "$(dirname "$0")/../downloads.sh"

qemu='qemu-aarch64 -L /usr/aarch64-linux-gnu'

deploy/packages.sh emulation
tarball=$(deploy/package.sh linux aarch64)
tar -xf "$tarball" -C "$scratch"
game=$(echo "$scratch"/witchspace-*)

unit linux-aarch64 "$qemu" unit_determinism unit_rollback
substitute "$scratch/arm-server" "$qemu $game/%" 'witchspace-*'
e2e "$scratch/arm-server" dogfight 'one_pilot_shoots*'
substitute "$scratch/arm-watcher" "$qemu $game/%" '*Watcher*'
e2e "$scratch/arm-watcher" dogfight 'one_pilot_shoots*'
