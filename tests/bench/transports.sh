#!/usr/bin/env bash
# The server's CPU for the same pilots by UDP and by TCP, measured back to back.
# shellcheck source=tests/bench/rig.sh
source tests/bench/rig.sh

# cpu_us TRANSPORT PILOTS: the server's CPU for each pilot and second, in a deathmatch.
cpu_us() {
    local before after
    fresh_data 0
    start_server server.mode=deathmatch "server.max_pilots=$2"
    start_load pilots --pilots "$2" --seconds $((seconds + 1)) --transport "$1"
    read -r before _ <"/proc/$server/schedstat"
    sleep "$seconds"
    read -r after _ <"/proc/$server/schedstat"
    finish_load pilots "$load"
    stop_server
    calculate "($after - $before) / 1000 / $2 / $seconds"
}

for pilots in 16 64 250; do
    for ((run = 0; run < runs; run++)); do
        cpu_us udp "$pilots" >>"$scratch/udp-$pilots"
        cpu_us tcp "$pilots" >>"$scratch/tcp-$pilots"
    done
    udp=$(median <"$scratch/udp-$pilots") tcp=$(median <"$scratch/tcp-$pilots")
    row "CPU for each of $pilots pilots, by UDP" "$udp" "us a second"
    row "CPU for each of $pilots pilots, by TCP" "$tcp" "us a second"
    row "TCP against UDP, with $pilots pilots" "$(calculate "$tcp / $udp")" times "<= 2"
done
