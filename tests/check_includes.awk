# The rules of check_includes.sh. The first file is the architecture page, and the rest are C.

BEGIN {
    # The rules must give the same result from the same inputs, so they may not reach the system.
    RULES = "^(common/(base|rules)|server/(world|snapshot|core|spectate|modes))/"

    # A library's header may be included only by the files that wrap that library.
    confined["^enet/"] = "^proto/transport/"
    confined["^sqlite3\\.h"] = "^server/store/"
    confined["^libpq"] = "^server/store/"
    confined["^libwebsockets"] = "^proto/http/"
    confined["^SDL"] = "^client/"

    # Calls to the operating system belong in common/platform. The parts of the server that never
    # run in a browser may also use libuv's loop, and its host names the signals that it watches.
    PLATFORM = "^common/platform/"
    confined["^(sys|arpa|net|netinet|linux)/"] = PLATFORM
    confined["^(dirent|dlfcn|fcntl|fnmatch|fts|glob|ifaddrs|libgen|netdb|poll)\\.h"] = PLATFORM
    confined["^(pthread|pwd|spawn|syslog|termios|threads|time|unistd|windows)\\.h"] = PLATFORM
    confined["^signal\\.h"] = PLATFORM "|^server/host/"
    confined["^uv\\.h"] = PLATFORM "|^proto/http/|^server/(admin|directory|discovery|host|web)/"
    confined["^common/platform/(os|fs)\\.h"] = PLATFORM

    # These come with the standard headers, but reach the system or are missing on some systems.
    SYSTEM_CALLS = "fopen|freopen|getenv|setenv|mkstemp|realpath|remove|rename|system|time|clock"
    NOT_PORTABLE = "asprintf|fmemopen|getline|open_memstream|reallocarray|strcasestr|strndup|" \
                   "strptime|strsep|timegm"
}

function folder_of(path) {
    sub(/[^\/]*$/, "", path)
    sub(/\/(browser|posix|windows)\/.*/, "/", path) # a platform's files belong to the folder above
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

function check_confined_header(header,    pattern) {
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
    if (parts[2] ~ PLATFORM)
        check_confined_header(parts[2])
}

/^#include </ {
    split($0, parts, /[<>]/)
    check_confined_header(parts[2])
}

FILENAME !~ /^tests\// {
    code = $0
    gsub(/"([^"\\]|\\.)*"|\/\*.*|^ *\* .*/, "", code) # strings and comments
    if (code ~ "(^|[^A-Za-z0-9_.>])(" NOT_PORTABLE ")\\(")
        complain("this function is not portable")
    else if (FILENAME !~ PLATFORM && code ~ "(^|[^A-Za-z0-9_.>])(" SYSTEM_CALLS ")\\(")
        complain("call the operating system through common/platform")
    else if (code ~ /(^|[^A-Za-z0-9_])(near|far)([^A-Za-z0-9_]|$)/)
        complain("Windows defines `near` and `far` as macros")
}

END {
    exit failed
}
