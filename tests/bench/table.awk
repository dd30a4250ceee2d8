# Makes the benchmarks' rows into one Markdown table, and judges each against its goal.
#
# A row is tab-separated: measure, figure, unit, goal, best peer. The figure is one of:
#   a number        with a goal such as "<= 8" or ">= 97", or none
#   two numbers     the costs of a job and of ten times that job, which should grow no faster
#   any other text  printed as it is
BEGIN {
    FS = "\t"
    growth_max = 12.5 # ten times, and a quarter for the noise between two runs
    print "| Measure | Figure | Best peer | Goal | Met |"
    print "|---|---|---|---|---|"
}

# Three digits that count, or all those before the point.
function rounded(number,    text) {
    if (number < 100)
        return sprintf("%.3g", number)
    text = sprintf("%.0f", number)
    while (match(text, /[0-9][0-9][0-9][0-9](,|$)/))
        text = substr(text, 1, RSTART) "," substr(text, RSTART + 1)
    return text
}

function amount(number) {
    return rounded(number + 0) ($3 == "" || $3 ~ /^%/ ? "" : " ") $3
}

function verdict(met) {
    return met ? "yes" : "**no**"
}

{
    figure = $2
    goal = met = ""
    count = $2 ~ /^[0-9][-+.e0-9 ]*$/ ? split($2, figures, " ") : 0
    if (count == 2) {
        growth = figures[2] / (figures[1] > 0 ? figures[1] : 1e-9)
        figure = sprintf("%s → %s (%.1f×)", rounded(figures[1] + 0), amount(figures[2]), growth)
        goal = "≤ " growth_max "×"
        met = verdict(growth <= growth_max)
    } else if (count == 1) {
        figure = amount($2)
    }
    if (split($4, limit, " ") == 2) {
        goal = (limit[1] == "<=" ? "≤ " : "≥ ") amount(limit[2])
        met = verdict(count == 1 && (limit[1] == "<=" ? $2 + 0 <= limit[2] + 0 : $2 + 0 >= limit[2] + 0))
    }
    printf "| %s | %s | %s | %s | %s |\n", $1, figure, $5, goal, met
    fflush()
}
