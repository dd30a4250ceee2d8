#!/usr/bin/env bash
# A private PostgreSQL, which keeps everything in FOLDER and listens only on a socket there.
#
#   deploy/postgres.sh start FOLDER   makes it if need be, starts it, and prints its URL
#   deploy/postgres.sh stop FOLDER
#   deploy/postgres.sh crash FOLDER   stops it as a power cut would, for tests
#
# PostgreSQL refuses to run as root. For root it runs as the user `postgres`, who must be able to
# reach FOLDER.
set -euo pipefail

action=${1:?usage: deploy/postgres.sh start|stop|crash FOLDER}
folder=$(realpath -m "${2:?usage: deploy/postgres.sh start|stop|crash FOLDER}")
tools=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
[[ ! -f $folder/data/PG_VERSION ]] || tools=/usr/lib/postgresql/$(<"$folder/data/PG_VERSION")/bin

as_owner() {
    local command=(env -C "$folder" PATH="$tools:$PATH" "$@")
    ((EUID != 0)) || command=(setpriv --reuid postgres --regid postgres --clear-groups "${command[@]}")
    "${command[@]}"
}

create() {
    mkdir -p "$folder"
    chmod 700 "$folder" # nothing else guards the socket
    ((EUID != 0)) || chown postgres: "$folder"
    as_owner test -w "$folder" 2>/dev/null ||
        { echo "postgres.sh: PostgreSQL's user cannot reach $folder: choose another folder" >&2 && exit 1; }
    as_owner initdb --pgdata "$folder/data" --username witchspace --auth trust --encoding UTF8 --locale C >/dev/null
    printf "%s\n" "listen_addresses = ''" "unix_socket_directories = '${folder//\'/\'\'}'" \
        "max_connections = 220" >>"$folder/data/postgresql.conf"
}

case $action in
start)
    [[ -d $folder/data ]] || create
    as_owner pg_ctl --pgdata "$folder/data" status >/dev/null ||
        as_owner pg_ctl --pgdata "$folder/data" --log "$folder/log" --silent --wait start </dev/null >&2
    host=${folder//%/%25}
    host=${host// /%20}
    echo "postgresql:///postgres?user=witchspace&host=${host//&/%26}"
    ;;
stop) as_owner pg_ctl --pgdata "$folder/data" --silent --mode fast stop ;;
crash) as_owner pg_ctl --pgdata "$folder/data" --silent --mode immediate stop ;;
*) echo "postgres.sh: '$action' is not start, stop or crash" >&2 && exit 2 ;;
esac
