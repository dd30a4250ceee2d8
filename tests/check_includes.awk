# The rules of check_includes.sh. The first file is the architecture page, and the rest are C.

BEGIN {
    # The rules must give the same result from the same inputs, so they may not reach the system.
    RULES = "^(common/(base|rules)|server/(world|snapshot|core|spectate|modes))/"

    # A library's header may be included only by the files that wrap that library.
    confined["^enet/"] = "^proto/transport/"
    confined["^sqlite3\\.h"] = "^server/store/"
    confined["^SDL"] = "^client/"
}

function folder_of(path) {
    sub(/[^\/]*$/, "", path)
    return path
}

function complain(text) {
    print FILENAME ":" FNR ": " text
    failed = 1
}

function check_project_header(header,    from, to) {
    from = folder_of(FILENAME)
    to = folder_of(header)
    if (from in rank && to in rank && rank[to] > rank[from])
        complain(from " may not include " header ", which is above it")
    else if (from ~ /^client\// && to ~ /^server\//)
        complain("the client may not include the server's " header)
    else if (from ~ RULES && to == "common/platform/")
        complain("the rules may not include " header)
}

function check_system_header(header,    pattern) {
    for (pattern in confined)
        if (header ~ pattern && FILENAME !~ confined[pattern] && FILENAME !~ /^tests\//)
            complain("<" header "> belongs in files that match " confined[pattern])
}

FNR == NR {
    if (split($0, parts, "`") >= 3 && parts[1] == "| " && parts[2] ~ /\/$/)
        rank[parts[2]] = ++folders
    next
}

FNR == 1 && !(folder_of(FILENAME) in rank) {
    complain(folder_of(FILENAME) " is not listed in docs/develop/architecture.md")
}

/^#include "/ {
    split($0, parts, "\"")
    check_project_header(parts[2])
}

/^#include </ {
    split($0, parts, /[<>]/)
    check_system_header(parts[2])
}

END {
    exit failed
}
