#!/bin/bash
# Walks the real client through every screen, against real servers, and photographs each.
#
#   docs/screenshots.sh                        remakes the manual's pictures in docs/images
#   docs/screenshots.sh WxH FOLDER [TOUR]...   every screen at that size, or those of some tours
#   docs/screenshots.sh 800x500 docs/images animation   remakes the README's animated picture
#
# BIN is the folder of the programs (build/bin). With TIME=SECONDS, each screen is also timed for
# that long, into FOLDER/times.txt; set SDL_VIDEODRIVER=x11 to include the copy to a window.
# It all runs in a network namespace of its own, so that nothing is sent beyond this machine.
# Needs jq, unshare and ip. The manual's pictures also need ImageMagick, Chromium and the
# bench_scenery target.
set -euo pipefail

TOURS=(menus looks career social training match modes duel dogfight fight)
MANUAL=(title planets status jobs buy short-chart long-chart equip shipyard events cockpit docking lesson scroll duel-setup
    split-screen director overview replay front-page)
PATIENCE_S=60

if [ -z "${IN_NAMESPACE:-}" ]; then
    IN_NAMESPACE=1 exec unshare -rn "$0" "$@"
fi
ip link set lo up

docs=$(dirname "$(realpath "$0")")
bin=${BIN:-$docs/../build/bin}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export SDL_VIDEODRIVER=${SDL_VIDEODRIVER:-dummy} SDL_AUDIODRIVER=dummy

# Each tour is a subshell. Its servers and clients read pipes from it, and so end when it does.

# serve SETTING...: starts a server, and sets $address, $data and $server_pid.
serve() {
    local setting flags=() lifeline
    data=$(mktemp -d -p "$scratch")
    for setting; do flags+=(--set "$setting"); done
    # shellcheck disable=SC2034 # it is only held open
    exec {lifeline}> >(exec "$bin/witchspace-server" --data "$data" --bind 127.0.0.1 --port 0 \
        --exit-with-stdin --set server.seed=1984 --set watch.match_delay_seconds=0 \
        "${flags[@]}" >"$data.log")
    server_pid=$!
    until address=$(grep -soP 'listening on \K\S+' "$data.log"); do
        kill -0 "$server_pid"
        sleep 0.1
    done
}

ctl() { "$bin/witchspace-ctl" --data "$data" "$@" >/dev/null; }

declare -A steps_to states_from

# start NAME [OPTION]...: starts a client, which takes the steps from now on.
start() {
    local profile steps states
    profile=$(mktemp -d -p "$scratch")
    printf '[picture]\nframe_cap = 30\nhints = %s\n%s\n' \
        "${hints:-false}" "${more_settings:-}" >"$profile/settings.ini"
    mkfifo "$profile.states"
    exec {steps}> >(exec "$bin/witchspace" --profile "$profile" --size "${window:-$size}" \
        --script - --name "$@" >"$profile.states")
    exec {states}<"$profile.states"
    client=$1 steps_to[$1]=$steps states_from[$1]=$states
}

as() { client=$1; }
step() { printf '%s\n' "$@" >&"${steps_to[$client]}"; }
look() { step state && read -r state <&"${states_from[$client]}"; }
field() { look && jq -r "$1" <<<"$state"; }
await() { step "until $1 $2 $PATIENCE_S" && look; }
leave() { step quit; }

press() {
    local key
    for key; do step "press $key" "wait 0"; done
}

with_control() { step "down Left Ctrl" "press $1" "up Left Ctrl"; }

choose() {
    for _ in {1..20}; do
        look
        if [[ $state == *"\"focus\":\"$1\""* ]]; then
            press Return
            return
        fi
        press Down
    done
    echo "screenshots.sh: there is no '$1' in $state" >&2
    return 1
}

shot() {
    step "shot $folder/$1.png"
    if [ -n "${TIME:-}" ]; then
        local ms
        step "time $TIME"
        read -r ms <&"${states_from[$client]}"
        echo "$ms ms $1" >>"$folder/times.txt"
    fi
    look
}

# visit SCREEN PICTURE [KEY]...: presses the keys, waits for the screen and photographs it.
visit() {
    press "${@:3}"
    await screen "$1"
    shot "$2"
}

# peek LABEL SCREEN PICTURE: the same for a line of a menu, and comes back.
peek() {
    choose "$1"
    visit "$2" "$3"
    press Escape
}

tour_menus() {
    WITCHSPACE_PASSWORD=secret serve "server.name=Lave Station"
    more_settings=$'theme = Tartan\n[servers]\nfavourites = '$address start Jameson --first-run
    visit mistake mistake
    visit welcome welcome-name Return
    visit welcome welcome-scheme Return
    visit welcome welcome-start Down Return
    choose "Main menu"
    await screen title
    step "wait 3"
    shot title
    visit help title-help F1
    press Escape
    visit quick-match quick-match Space
    press Escape
    choose "Solo career"
    visit solo solo
    peek "Import a C64 or BBC commander" import import
    press Escape
    peek Recordings recordings recordings-none

    choose Settings
    visit settings settings
    peek Controls options options-controls
    choose "Keys and buttons"
    visit rebind rebind
    visit rebind rebind-listening Return
    visit rebind rebind-conflict A
    press Escape Escape
    choose "Sticks and axes"
    visit levers levers
    visit lever lever Return
    press Escape Escape
    peek Picture options options-picture
    peek Sound options options-sound
    peek "Name and identity" identity identity
    press Escape

    choose Join
    step "type $address"
    visit join join
    visit refusal refusal Return
    press Escape
    choose "Find a game"
    step "wait 1"
    visit browse find-nearby
    visit browse find-directory Right
    step "press Right" "wait 1"
    shot find-favourites
    press Escape
    choose "Host a game"
    visit host host
    choose Start
    visit invitation invitation
    leave

    start Caller 127.0.0.1:9
    visit connecting connecting
    step plug
    press "Pad B"
    await screen title
    choose Join
    visit join pad-keyboard "Pad A"
}

tour_looks() {
    local setting
    serve rules.encounters=false
    for setting in theme=White theme=Phosphor colour_blind=true text_size=Large; do
        more_settings=$setting start "${setting#*=}" "$address"
        await screen status
        visit buy "${setting/=/-}-buy" 6 Space 2
        visit flight "${setting/=/-}-flight" 1
        leave
    done
}

tour_career() {
    serve universe.preset=evening universe.cash=6000 universe.equipment=escape_pod \
        rules.encounters=false "server.name=Lave Station"
    window=640x480 start Ada "$address"
    await screen status
    start Jameson "$address"
    visit status status
    visit long_chart long-chart 5
    step "press C" "press PageUp" "press PageUp" "wait 0.6"
    shot long-chart-zoomed
    press C
    press F
    step "type Le"
    visit find find-system
    visit short_chart short-chart Escape 6 Space
    visit data data 7
    visit prices prices 8
    visit buy buy 2
    visit amount amount Return
    visit sell sell Escape Space 3
    visit inventory inventory 0
    visit equip equip 4 Down Down
    visit mounts mounts Down Down Return
    visit shipyard shipyard Escape Y Down
    visit jobs jobs J
    visit contracts contracts K
    visit jobs jobs [
    visit places places ']' ']'
    visit events events ']'
    visit refits refits 4 ']'
    visit news news 0 ']'
    visit mail mail ']'
    visit launch launch 2 [
    visit ranks ranks Tab
    visit online online F4
    press Space
    as Ada
    await wing.invited_by Jameson
    press G Return
    as Jameson
    await wing.mates.1.name Ada
    visit wing wing G
    press Escape R
    step "type Food to Leesti, computers back. Coming?"
    visit chat chat
    visit "radio log" radio-log Return L
    visit question question Escape 9 Space
    visit menu menu Escape Escape

    visit tunnel tunnel Escape 1
    visit flight launched
    visit flight outside V
    visit help flight-help V F1
    visit "quick calls" quick-calls Escape Q
    visit status flying-status Escape 9
    visit short_chart flying-short-chart 6
    visit long_chart flying-long-chart 5
    visit data flying-data 7
    visit prices flying-prices 8
    visit inventory flying-inventory 0
    press Escape
    with_control E
    visit briefing briefing
    press Escape 1
    await screen flight
    with_control Delete
    await screen game_over
    step "wait 2"
    shot game-over
    press Return
    await screen status
    press 1
    await screen flight
    trap 'kill -CONT "$server_pid"' EXIT
    kill -STOP "$server_pid"
    step "wait 1.5"
    shot poor-link
    await link reconnecting
    shot reconnecting
}

say() { press R && step "type $1" && press Return && look; }

tour_social() {
    serve universe.preset=evening rules.encounters=false "server.name=Lave Station"
    local name
    for name in 宇宙の旅人 "ליאור" "مريم"; do
        window=640x480 start "$name" "$address"
        await screen status
    done
    start Jameson "$address"
    await screen status
    visit wing wing-alone G
    step "type 宇宙の旅人"
    press Return Escape
    as 宇宙の旅人
    await wing.invited_by Jameson
    press G Return Escape
    say "こんにちは、안녕하세요, สวัสดี 🚀"
    as "ליאור"
    say "שלום, מפקד!"
    as "مريم"
    say "مرحبا أيها القائد"
    as Jameson
    step "wait 0.5"
    visit "radio log" radio-scripts L
    visit "quick calls" quick-calls-docked Escape Q
    press Escape Escape
    choose "Who is here"
    step "wait 0.5"
    visit people people
    visit people person Return
    ctl role Jameson owner
    await role owner
    shot person-for-staff
    press Escape Escape Escape
    peek "Other devices" devices devices
    visit letter letter Escape 0 ']' ']' Return
    press Escape 1
    await screen flight
    as 宇宙の旅人
    press 1
    await screen flight
    as Jameson
    step "wait 1"
    shot wing-hud
    visit wing wing-in-flight G
}

tour_training() {
    hints=true start Jameson
    choose Tutorial
    visit lessons lessons
    choose Trade
    await tutorial.step 1
    visit short_chart lesson-page 6
    press Escape
    choose "Choose a lesson"
    choose Shoot
    await screen flight
    step "wait 1"
    shot lesson
    press Escape
    choose "Choose a lesson"
    choose Dock
    await tutorial.lesson Dock
    step "wait 1" "down Space" "wait 0.5" "up Space" "wait 3"
    shot docking
    visit menu lesson-menu Escape
    choose "Skip this lesson"
    visit graduation graduation
    leave

    hints=true start Jameson
    choose "Combat demo"
    await screen scroll
    step "wait 6"
    shot scroll
    press Return
    await screen entrance
    step "wait 1.5"
    shot entrance
    await demo.act fight
    step "wait 1"
    shot demo-fight
    visit offer offer J
    leave

    hints=true start Jameson
    choose "Solo career"
    choose Play
    await screen status
    press 1
    await screen flight
    step "wait 1.5"
    shot hint
    visit pause pause Pause
}

tour_match() {
    serve server.mode=teams match.fill=10 match.record=true match.time_limit_seconds=30 \
        match.protection_seconds=0
    hints=true start Jameson "$address"
    await screen flight
    start Caster "$address" --spectate
    await screen spectating
    as Jameson
    step "wait 3" "down Tab" "wait 0.1"
    shot scoreboard
    step "up Tab"
    visit flight net-figures N
    press N

    as Caster
    visit watch-list watch-list P
    press Escape Right
    local key=1 camera
    for camera in watch-cockpit chase free-camera watch-split overview director; do
        press $((key++))
        step "wait 1.5"
        shot $camera
    done
    as Jameson
    await match.phase ending
    step "wait 1"
    shot round-over

    as Caster
    await match.phase play
    press Escape
    choose "Fetch a recording"
    until [ "$(field ".recordings > 0")" = true ]; do step "wait 0.2"; done
    shot server-recordings
    press Return
    as Jameson
    leave
    as Caster
    step "wait 1"
    await fetching false
    press Escape Escape
    choose "Leave this game"
    choose Recordings
    visit recordings recordings
    press Return
    await screen replay
    press 6 K
    step "wait 2.5"
    shot replay
}

tour_modes() {
    serve server.mode=teams match.lobby=true match.own_hulls=true
    start Jameson "$address"
    await screen flight
    step "wait 2"
    shot warm-up
    press Escape
    peek "Pick a team and a ship" pick pick
    local mode name
    for mode in convoy invasion; do
        ctl mode $mode --now
        await match.mode $mode
        press Return
        await match.phase play
        step "wait 2"
        shot $mode
    done
    for name in Ada Ben Cy; do
        window=640x480 start $name "$address"
        await connected true
    done
    as Jameson
    ctl cup knockout Jameson Ada Ben Cy
    visit duel_setup cup-duel
    visit cup cup P
    visit cup cup-ties Space
}

tour_duel() {
    start Ada --split --second-name Ben
    await match.seats.1.name Ben
    press D Right Right Down Right Right
    step "wait 0.5"
    shot duel-setup
    step "down Q" "down ]" "press Space" "press /"
    await match.phase play
    step "press 2" "press 8" "wait 1" "down /" "wait 0.4"
    shot split-screen
    leave

    start Jameson
    choose Duel
    visit duel_setup duel-setup-alone
}

# turn ANGLE KEY KEY RATE: works one control until an angle, a jq formula, is near zero. The first
# key lessens it, building up over 0.6 s to RATE radians a second, and the other stops the turn.
turn() {
    local way seconds keys=("$2" "$3")
    for _ in {1..5}; do
        read -r way seconds < <(field "$1 | atan2(sin; cos) | select(fabs > 0.05)
            | [if . > 0 then 0 else 1 end, (fabs / $4 | if . < 0.3 then 0.7 * . | sqrt else . + 0.2 end
            | fmax(. - 0.08; 0))] | @tsv") || return 0
        step "down ${keys[way]}" "wait $seconds" "up ${keys[way]}" "press ${keys[1 - way]}" "wait 0.3"
    done
}

# bank CONTACT RADIANS: rolls until it lies that far clockwise of straight up.
bank() { turn "$1 | atan2(.x; .y) - $2" . , 1.8; }

# climb CONTACT RADIANS: pitches until it lies that far above the sights.
climb() { turn "$1 | atan2(.y; .z) - $2" X S 0.5; }

# dash SECONDS: speeds up for that long, and slows to a crawl again.
dash() { step "up /" "down Space" "wait $1" "up Space" "down /" && await ship.speed 1; }

# Ada runs for the planet, and turns to fight as Jameson catches up.
tour_dogfight() {
    local planet='.contacts[] | select(.type | test("planet"; "i"))'
    local rival='.contacts[] | select(.pilot)'
    serve server.mode=duel duel.empty_seat=wait "$@"
    window=640x480 start Ada "$address"
    await screen duel_setup
    start Jameson "$address"
    await match.seats.1.name Jameson
    press Down Right Right
    as Ada
    press Down Right
    step "wait 0.5" "down /" "press Space"
    look
    as Jameson
    step "wait 0.3" "down /" "press Space"
    await match.phase play
    step "wait 1" "down X" "wait 6.5" "up X" "press S"
    as Ada
    step "wait 1"
    bank "$planet" 0
    climb "$planet" 0.28
    dash 0.8
    as Jameson
    bank "$rival" 0
    climb "$rival" 0
    while [ "$(field "$rival | .z > 600")" = true ]; do dash 0.35; done
    bank "$rival" 0
    climb "$rival" -0.02
    bank "$planet" -1.4
    as Ada
    step "down X" "down ." "wait 0.7" "up ." "press ," "wait 0.8" "down A"
    look
    as Jameson
    step "press T" "down A" "wait 0.3"
    shot dogfight
}

# The dogfight is fought to its end. Its recording is then stepped through, so that the frames are
# evenly spaced however busy this machine is. Needs ImageMagick.
tour_animation() {
    local frames=$scratch/frames frame
    mkdir "$frames"
    folder=$frames tour_dogfight match.record=true
    step "down ." "wait 0.25" "up ." "wait 0.6" "press M" "down ," "wait 0.5" "up ,"
    step "until kill_feed.0.victim Ada $PATIENCE_S" "wait 4"
    look
    leave
    kill "$server_pid"
    while kill -0 "$server_pid" 2>/dev/null; do sleep 0.1; done
    window=800x560 start Viewer --replay "$scratch"/*/recordings/*.wsr
    await screen replay
    press Space 1
    [ "$(field .watching)" = Jameson ] || press Right
    press K "["
    for frame in {100..239}; do
        press X X X X
        step "shot $frames/frame-$frame.png"
        look
    done
    # The crop removes the timeline.
    convert -delay 7 "$frames"/frame-*.png -gravity north -crop 100%x86%+0+0 +repage +dither \
        -colors 96 +map -layers optimize "$folder/dogfight.gif"
}

# The demo's pilot fights, and each moment of shooting or being hit is photographed.
tour_fight() {
    local count=0 shields=510 damaged=false
    start Jameson
    step "idle 31"
    await demo.act fight
    while step "wait 0.15" && look && [ "$(jq -r .demo.act <<<"$state")" = fight ]; do
        if jq -e ".ship | .firing or .fore_shield + .aft_shield < $shields" <<<"$state" >/dev/null; then
            count=$((count + 1))
            shot "fight-$(printf %02d $count)"
        fi
        if ! $damaged && jq -e 'any(.contacts[]; (.hull // 1) < 0.6 and .hull > 0)' <<<"$state" >/dev/null; then
            damaged=true
            shot cockpit
        fi
        shields=$(jq '.ship | .fore_shield + .aft_shield' <<<"$state")
    done
}

# The server's own web page, with a few commanders to list. Needs Chromium.
tour_front() {
    serve universe.preset=evening watch.universe_delay_seconds=0 "server.name=The Old Worlds Club" \
        "server.greeting=Thursdays from eight. Bring your own fuel scoop."
    local name
    for name in Jameson Ada Blake; do
        window=640x480 start $name "$address"
        await screen status
    done
    press 1
    await screen flight
    step "wait 1.5"
    look
    # Chromium's sandbox cannot start inside this script's namespace.
    chromium --headless --no-sandbox --user-data-dir="$scratch/chromium" --hide-scrollbars \
        --disable-gpu --window-size=1120,1080 --virtual-time-budget=3000 \
        --screenshot="$folder/front-page.png" "http://$address/" &>/dev/null
}

# photograph WxH FOLDER TOUR...
photograph() {
    size=$1 folder=$(realpath -m "$2")
    mkdir -p "$folder"
    local tour
    for tour in "${@:3}"; do
        echo "$tour"
        ("tour_$tour") 2>&1 | cat >&2 # which ends only when all the tour's programs have
    done
}

if [ $# = 0 ]; then
    photograph 1366x768 "$scratch/manual" menus career training match duel fight front
    "$bin/../tests/bench_scenery" "$scratch/manual" >/dev/null
    for name in "${MANUAL[@]}"; do
        convert "$scratch/manual/$name.png" -strip +dither -colors 255 "PNG8:$docs/images/$name.png"
    done
elif [[ $# -ge 2 && $1 =~ ^[0-9]+x[0-9]+$ ]]; then
    [ $# -gt 2 ] || set -- "$@" "${TOURS[@]}"
    photograph "$@"
else
    echo "usage: $0 [WxH FOLDER [TOUR]...], where the tours are: ${TOURS[*]}" >&2
    exit 2
fi
