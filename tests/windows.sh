#!/usr/bin/env bash
# Builds the Windows download, and plays it under Wine against this machine's build.
#
#   tests/windows.sh [--long]     --long adds every unit test, the installer and more
# shellcheck source=tests/downloads.sh
source "$(dirname "$0")/downloads.sh"
# shellcheck source=tests/support/wine.sh
source tests/support/wine.sh

ZIP_BYTES_MAX=15000000
suffix=.exe

deploy/packages.sh wine
files=$(deploy/package.sh windows)
zip=$(grep '\.zip$' <<<"$files")
(($(stat -c %s "$zip") < ZIP_BYTES_MAX)) || fail "$zip is over $ZIP_BYTES_MAX bytes"
unzip -q "$zip" -d "$scratch/Игры 遊戲"
game=$(echo "$scratch/Игры 遊戲"/*)
check_links "$game/docs"

trap 'stop_wine "$scratch/wine"; rm -rf "$scratch"' EXIT
start_wine "$scratch/wine"

under_wine="wine \"$game/%.exe\""
substitute "$scratch/windows" "$under_wine" '*'
substitute "$scratch/windows-hunter" "$under_wine" '*Hunter*'
substitute "$scratch/windows-server" "$under_wine" 'witchspace-*'

unit windows-x86_64 wine unit_determinism unit_platform
e2e "$scratch/windows-hunter" dogfight 'one_pilot_shoots*'
e2e "$scratch/windows-server" durability 'after_a_kill*'
WITCHSPACE_OTHER_PROGRAMS=$scratch/windows e2e "$scratch/windows" moving '*'
[[ ${1:-} == --long ]] || exit 0

e2e "$scratch/windows-server" dogfight 'one_pilot_shoots*'
e2e "$scratch/windows" career_client 'a_solo_career*'
e2e "$scratch/windows-server" durability 'a_backup_taken*'
e2e "$scratch/windows-server" durability 'automatic_backups*'
e2e "$scratch/windows" ways_in 'a_foreign_page*'
e2e "$scratch/windows-server" fixtures '*'
e2e "$scratch/windows-server" server_process 'a_second_server*'

echo "-- the installer"
wine "$(grep 'setup\.exe$' <<<"$files")" /S
user=$WINEPREFIX/drive_c/users/$(id -un)
installed=$user/AppData/Local/Programs/Witchspace
[[ -s "$user/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Witchspace.lnk" ]] ||
    fail "the installer made no Start menu entry"
[[ $(wine reg query 'HKCU\Software\Classes\witchspace\shell\open\command') == *witchspace.exe* ]] ||
    fail "the installer did not register witchspace:// links"
echo quit >"$scratch/script"
SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy wine "$installed/witchspace.exe" --script "$scratch/script"
wine "$installed/uninstall.exe" /S '_?='"$(winepath -w "$installed")"
[[ $(ls "$installed") == uninstall.exe ]] || fail "the uninstaller left files behind"
[[ -n $(ls "$user/AppData/Roaming/witchspace") ]] || fail "there is no profile in %APPDATA%"

unit windows-x86_64 wine
