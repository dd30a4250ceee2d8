# Makes rows for table.awk from what cost.sh measured: first the goals, then every load.
BEGIN {
    OFS = "\t"
    column_count = split(columns, column_names, " ")
    title["deathmatch"] = "%s pilots in a deathmatch"
    title["universe"] = "%s pilots in a universe, all at Lave"
    title["spread"] = "%s pilots in a universe, two to a system, with jobs and events"
    title["bare"] = "a bare loop that answers %s clients"
    title["watched"] = "%s spectators of 16 pilots"
    peer["teeworlds"] = "Teeworlds"
    peer["ddnet"] = "DDNet"
    peer["openarena"] = "OpenArena"
    unit["cpu"] = "µs"
    unit["core"] = "% of a core"
    unit["down"] = unit["up"] = "B/s"
    unit["memory"] = "MB"
}

{
    for (i = 1; i <= column_count; i++)
        cost[$1, $2, column_names[i]] = $(i + 2)
    measure[NR] = "Cost: " sprintf($1 in peer ? peer[$1] ", %s players" : title[$1], $2)
    summary[NR] = sprintf("%.1f µs a snapshot, %.1f%% of a core, %.1f snapshots/s, " \
                          "%.0f B/s down, %.0f up, %.1f MB, %d dropped", $3, $4, $5, $6, $7, $8, $9)
    if ($1 == "bare")
        summary[NR] = sprintf("%.1f µs a datagram each way, %.1f%% of a core", $3, $4)
}

# The peer with the least of that at that size, or "" if none ran.
function best_peer(pilots, column,    name, best) {
    for (name in peer)
        if ((name, pilots, column) in cost && (!best || cost[name, pilots, column] < cost[best, pilots, column]))
            best = name
    return best
}

function goal(what, pilots, column, limit,    best) {
    if (!(("deathmatch", pilots, column) in cost))
        return
    best = best_peer(pilots, column)
    print what ", " pilots " pilots", cost["deathmatch", pilots, column], unit[column], limit,
        best ? sprintf("%s, %.0f %s", peer[best], cost[best, pilots, column], unit[column]) : ""
}

# Where no peer ran, the goal is a share of what the best has been seen to cost.
function cpu_goal(pilots, share, usual_us,    best, peer_us) {
    best = best_peer(pilots, "cpu")
    peer_us = best ? cost[best, pilots, "cpu"] : usual_us
    goal("Server CPU a snapshot", pilots, "cpu", "<= " peer_us / share)
    if (best)
        print "As a share of the best peer's, " pilots " pilots",
            100 * cost["deathmatch", pilots, "cpu"] / peer_us, "%", "<= " 100 / share
}

function growth(name, large, what, column) {
    print sprintf(title[name], int(large / 10) " → " large) ": " what,
        cost[name, int(large / 10), column] " " cost[name, large, column], unit[column]
}

function growths(name, large) {
    growth(name, large, "CPU", "core")
    growth(name, large, "memory", "memory")
}

END {
    cpu_goal(16, 6, 119)
    cpu_goal(64, 12, 185)
    # These three are what version 0.1.0 sent.
    goal("Down to each", 16, "down", "<= 3731")
    goal("Down to each", 64, "down", "<= 6914")
    goal("Down to each", 1000, "down", "<= 15638")
    goal("Up from each", 16, "up", "<= 1400")
    goal("Up from each", 64, "up", "<= 1400")
    goal("Server CPU", 1000, "core", "<= 50")
    goal("Snapshots a second", 1000, "rate", ">= 29.5")
    goal("Snapshots a second", 2000, "rate", ">= 22")
    if (("spread", 1000, "core") in cost)
        print "Server CPU, 1000 pilots over 500 systems, with jobs and events", cost["spread", 1000, "core"], unit["core"], "<= 45"
    goal("Dropped", 1000, "lost", "<= 0")
    goal("Server memory", 16, "memory", "<= 16")
    goal("Server memory", 1000, "memory", "<= 96")
    if (crowd > 0) {
        growths("universe", crowd)
        growths("spread", crowd)
        growths("watched", int(crowd / 2))
    }
    for (i = 1; i <= NR; i++)
        print measure[i], summary[i]
}
