#!/usr/bin/env bash
# Measures the real programs on loopback, and prints one Markdown table. With ../shared/peers
# present, the peer servers run back to back with ours. It all takes about 25 minutes.
# The crowds need two cores to themselves: on a busy machine, put `chrt -r 1` in front.
#
#   tests/bench.sh [PART...]      the default is every part but careers, soak, browser, windows and cluster
#
#   browser      the browser client's download, start and frame
#   windows      the Windows download's server and client under Wine, against this build's
#   cost         CPU, bytes and memory against pilots, systems and spectators
#   prediction   error on screen, shots confirmed and blips, at 150 and 500 ms with 5% loss
#   transports   CPU for a pilot by TCP, against UDP
#   lossy_tcp    shots confirmed over real TCP at 150 ms, with 1% and 5% loss; SHOT_SECS=30 each
#   relay        a directory's CPU for 1,000 relayed pilots
#   relayed_join how much longer a join takes through two routers and a relay
#   waits        the idle server and client; start to title, join to flight, and key to frame
#   frame        a crowded frame at 1080p
#   scenery      the first frame in a new system
#   crowds       a tick of 100 and of 1,000 pilots, in every mode
#   chat         bursts of chat to 300 pilots, and 300 who chat at their limit
#   logins       100 and 1,000 at once, while others fly
#   pages        a universe's ticks, with and without 200 loads of its front page a second
#   bans         bans, edits and logins, with 10,000 bans and 300 pilots
#   store, ctl   10,000 and 100,000 stored commanders: in play, and under each command
#   charts, recording, directory
#   screens      every screen of the client, at 1080p and 4K
#   careers      what each living pays, and a career's first hours, by bots: HOURS=10 SEEDS=3
#   month        thirty evenings of markets, events and mail, with 1, 6 and 500 commanders
#   manual       the odds and times that the players' manual gives
#   cluster      a hand-over, a node against the single server, and PostgreSQL at 10,000 pilots
#   soak         24 hours of a busy universe, on simulated time
#
#   SECS=5 RUNS=3                 length and number of runs; the median is printed
#   PILOTS="16 64 250 500 1000 2000"   the deathmatches of the part called cost
#   CROWD=1000                    the larger size of its other loads, and of logins; 0 for none
#   PLOT=FILE.svg                 also draws cost against pilots
#
# A part is tests/bench/PART.sh or PART.c, and prints the rows that table.awk reads.
set -euo pipefail
cd "$(dirname "$0")/.."

usual=(cost prediction transports lossy_tcp relay relayed_join waits frame scenery crowds chat logins bans pages store ctl charts recording directory month screens manual)
(($#)) || set -- "${usual[@]}"
for part; do
    if [[ " ${usual[*]} careers soak browser windows cluster " != *" $part "* ]]; then
        echo "bench.sh: '$part' is not one of: ${usual[*]} careers soak browser windows cluster" >&2
        exit 2
    fi
done

export BUILD_DIR=${BUILD_DIR:-build} SDL_VIDEODRIVER=${SDL_VIDEODRIVER:-dummy} SDL_AUDIODRIVER=dummy
export LC_NUMERIC=C
deploy/build.sh tests benchmarks

# A part that fails takes no other part's figures with it.
run_parts() {
    local part program status=0
    for part; do
        echo "bench.sh: $part, at $SECONDS s" >&2
        program=tests/bench/$part.sh
        [[ -e $program ]] || program=$BUILD_DIR/tests/bench_$part
        "$program" || { status=1 && printf '%s\tfailed\n' "The part called $part"; }
    done
    return $status
}

run_parts "$@" | awk -f tests/bench/table.awk
