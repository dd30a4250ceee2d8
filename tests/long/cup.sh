#!/usr/bin/env bash
# Runs an eight-entrant, best-of-three cup on a real server with one command, through a restart and
# a no-show. Load pilots fly it, while a caster and three spectators watch. It takes about 30 minutes,
# because load pilots are so evenly matched that most rounds are drawn and flown again.
#
# BIN is the folder of the programs (build/bin). Needs jq.
set -euo pipefail
cd "$(dirname "$0")/../.."

bin=${BIN:-build/bin}
patience_s=3600
data=$(mktemp -d)
started=()
trap 'kill "${started[@]}" 2>/dev/null; wait; rm -rf "$data"' EXIT

ctl() { "$bin/witchspace-ctl" --data "$data" "$@"; }

# until_true COMMAND... -- FILTER: waits for the command's JSON to pass the filter.
until_true() {
    local deadline=$((SECONDS + patience_s))
    until ctl "${@:1:$#-2}" 2>/dev/null | jq -e "${!#}" >/dev/null; do
        if ((SECONDS >= deadline)); then
            echo "cup.sh: gave up waiting for: $*" >&2
            exit 1
        fi
        sleep 1
    done
}

start_all() {
    : >"$data/log" # or the last server's address could be read
    "$bin/witchspace-server" --data "$data" --bind 127.0.0.1 --port 0 --set server.mode=deathmatch \
        --set cup.wait_seconds=15 "$@" >"$data/log" &
    started=($!)
    until address=$(grep -soP 'listening on \K\S+' "$data/log"); do
        kill -0 "${started[0]}"
        sleep 0.1
    done
    "$bin/witchspace-load" "$address" --regulars --pilots 7 --spectators 4 --seconds "$patience_s" \
        >/dev/null 2>&1 &
    started+=($!)
    until_true pilots --json -- 'length == 11'
}

crash_all() {
    kill -KILL "${started[@]}"
    wait 2>/dev/null
}

start_all
mapfile -t names < <(ctl pilots --json | jq -r '.[] | select(.role == "pilot") | .name')
caster=$(ctl pilots --json | jq -r 'first(.[] | select(.role == "spectator")) | .key')
crash_all
start_all --set "watch.casters=$caster"

ctl cup knockout "${names[@]}" Absentee
until_true cup --json -- '[.ties[] | .cyan_wins + .gold_wins] | add >= 4'
crash_all
start_all --set "watch.casters=$caster"
until_true cup --json -- '.state == "finished"'

ctl cup
ctl cup --json | jq -e '[.ties[].outcome] | sort == ["played", "played", "played", "played", "played", "played", "walkover"]'
for recording in $(ctl cup --json | jq -r '.ties[].recordings[]'); do
    [ -s "$data/recordings/$recording" ]
done
ctl results | jq -e --argjson cup "$(ctl cup --json)" \
    '[.rounds[] | select(.mode == "duel" and .winner != "") | .recording] | sort == ([$cup.ties[].recordings[]] | sort)'
