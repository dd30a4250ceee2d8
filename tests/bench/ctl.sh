#!/usr/bin/env bash
# The wall time of every witchspace-ctl command, on real servers with 10,000 commanders stored and
# 20 in flight, and then ten times both. It fails if --help lists a command that is not timed here.
# shellcheck source=tests/bench/rig.sh
source tests/bench/rig.sh

classic=tests/fixtures/veteran.c64

note() {
    row "10,000 → 100,000 stored: $1" "$2" ms
}

# once COMMAND [OPERAND]...: for one that cannot be done twice over. A label in $as replaces its name.
once() {
    stopwatch ctl "$@"
    note "\`${as:-$1}\`" "$ms"
    echo "$1" >>"$scratch/timed"
}

again() {
    ms=$(median_ms ctl "$@")
    note "\`${as:-$*}\`" "$ms"
    echo "$1" >>"$scratch/timed"
}

key() {
    printf '%064x' "$1"
}

in_a_universe() {
    stopwatch start_server "server.max_pilots=$1"
    note "the server starts" "$ms"
    start_load load --pilots "$1" --regulars --seconds 600
    row "10,000 → 100,000 stored: the server's memory" \
        "$(calculate "$(ctl status --json | field resident_memory_bytes) / 1e6")" MB
    again status
    again pilots
    again say hello
    again reload
    once kick "Pilot 1"
    once ban "Pilot 2"
    again bans
    once unban "Pilot 2"
    once mute "Pilot 3"
    again mutes
    once unmute "Pilot 3"
    once allow "Pilot 9004"
    again allowed
    once disallow "Pilot 9004"
    once role "Pilot 9004" moderator
    again roles
    again knocks
    again log
    again reports
    printf '%s\n' feed nodes drain >>"$scratch/timed" # one never ends, and two need PostgreSQL
    again invite
    once start-event famine 3/Birera
    again events
    again news
    once stop-event "$(ctl events --json | jq '[.events[].id] | max')"
    again commanders
    as="commanders TEXT" again commanders 9999
    as=commander again commander "Pilot 9999"
    once rename "Pilot 9001" Renamed
    once give "Pilot 9002" "$(key 1)"
    once delete "Pilot 9003"
    once import "$classic" "$(key 2)" Veteran
    once backup "$scratch/backup"
    once shutdown 0
    wait "$server"
    kill "$load"
}

in_a_duel() {
    start_server server.mode=duel
    again results
    again ratings
    once void-result "$1"
    again lock
    again unlock
    as=seat again seat "Pilot 1" "Pilot 2"
    as=best-of again best-of 3
    once cup knockout "Pilot "{1..8}
    ctl cup cancel >/dev/null # or the next server would go on with it
    again records
    stop_server
}

# Only a round that is being played can be paused.
await_round() {
    local deadline=$((SECONDS + 30))
    until ctl pause >/dev/null 2>&1; do
        ((SECONDS < deadline)) || { echo "ctl.sh: no round began" >&2 && return 1; }
        sleep 0.2
    done
    ctl resume >/dev/null
}

in_a_deathmatch() {
    start_server server.mode=deathmatch "server.max_pilots=$1"
    start_load load --pilots "$1" --seconds 600
    local command
    for command in restart-round pause void-round; do
        await_round
        once "$command"
        [[ $command != pause ]] || once resume
    done
    once mode teams
    stop_server
    kill "$load"
}

with_no_server() {
    as="rename, with no server" once rename Renamed "Pilot 9001"
    once restore "$scratch/backup"
    rm -r "$scratch/backup"
}

for stored in 10000 100000; do
    pilots=$((stored / 500))
    fresh_data "$stored" $((pilots / 2))
    {
        in_a_universe "$pilots"
        in_a_duel $((stored / 100))
        in_a_deathmatch "$pilots"
        with_no_server
    } >"$scratch/$stored"
done
growth "$scratch/10000" "$scratch/100000"

note() {
    row "With no data: $1" "$2" ms
}
again atlas systems
again atlas system 8 255
again atlas market 8 255 255
again atlas hulls
as=read-commander again read-commander "$classic"

if ctl --help | grep -oP '^  \K[a-z][-a-z]*' | grep -vxFf "$scratch/timed" >&2; then
    echo "ctl.sh: these commands were not timed" >&2
    exit 1
fi
