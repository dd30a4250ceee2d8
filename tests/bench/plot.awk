# Draws what cost.sh measured as SVG: share of a core against pilots, both on log scales.
function x(pilots) { return 70 + 520 * log(pilots / 10) / log(200) }
function y(percent) { return 310 - 290 * log(percent / 0.2) / log(500) }
function label(at_x, at_y, anchor, text) {
    printf "<text x='%.0f' y='%.0f' text-anchor='%s'>%s</text>\n", at_x, at_y, anchor, text
}
function line(x1, y1, x2, y2, style) {
    printf "<path d='M%.0f %.0fL%.0f %.0f' %s/>\n", x1, y1, x2, y2, style
}
function dot(fill) { printf "<circle cx='%.0f' cy='%.0f' r='4' fill='%s'/>\n", x($2), y($4), fill }

BEGIN {
    curve["deathmatch"] = "Witchspace"
    curve["bare"] = "A bare loop"
    colour["deathmatch"] = "#06c"
    colour["bare"] = "#888"
    peer["teeworlds"] = "Teeworlds"
    peer["ddnet"] = "DDNet"
    peer["openarena"] = "OpenArena"
    print "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 640 360' font-family='sans-serif' font-size='13'>"
    print "<rect width='640' height='360' fill='white'/>"
    for (i = split("0.3 1 3 10 30 100", percents, " "); i > 0; i--) {
        line(70, y(percents[i]), 590, y(percents[i]), "stroke='#ddd'")
        label(62, y(percents[i]) + 4, "end", percents[i] "%")
    }
    for (i = split("16 64 250 1000", counts, " "); i > 0; i--) {
        line(x(counts[i]), 20, x(counts[i]), 310, "stroke='#ddd'")
        label(x(counts[i]), 328, "middle", counts[i])
    }
    label(330, 350, "middle", "Share of one core, against pilots")
}

$1 in curve && $2 <= 1000 {
    if ($1 in last_x)
        line(last_x[$1], last_y[$1], x($2), y($4), "stroke='" colour[$1] "' stroke-width='2'")
    last_x[$1] = x($2)
    last_y[$1] = y($4)
    dot(colour[$1])
}
$1 in peer {
    label(x($2) + 9, y($4) + 4, "start", peer[$1])
    dot("#c40")
}

END {
    for (name in last_x)
        label(last_x[name] + 9, last_y[name] + 4, "start", curve[name])
    print "</svg>"
}
