#!/usr/bin/env bash
# Runs one universe as several nodes on this machine, until it is interrupted. deploy/run.sh calls it.
#
#   deploy/cluster.sh PROGRAMS N [--data FOLDER] [--port FIRST] [ARGS]
#
# The nodes take the ports from FIRST (19840) up, or any that are free if that is 0. Each is given ARGS.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
programs=$1 count=$2
shift 2
folder=${XDG_DATA_HOME:-$HOME/.local/share}/witchspace-cluster
((EUID != 0)) || folder=/var/lib/witchspace-cluster # the user `postgres` cannot reach root's home
first_port=19840
arguments=()
while (($#)); do
    case $1 in
    --data) folder=${2:?--data needs a folder} && shift ;;
    --port) first_port=${2:?--port needs a number} && shift ;;
    --data=*) folder=${1#*=} ;;
    --port=*) first_port=${1#*=} ;;
    *) arguments+=("$1") ;;
    esac
    shift
done
[[ $first_port =~ ^(0|[1-9][0-9]*)$ ]] || { echo "cluster.sh: '$first_port' is not a port" >&2 && exit 2; }

mkdir -p "$folder"
exec 9>"$folder/lock"
flock --nonblock 9 || { echo "cluster.sh: a cluster is already running in $folder" >&2 && exit 1; }
[[ -e $folder/witchspace.ini ]] || install -m 600 "$here/witchspace.ini" "$folder/witchspace.ini"
WITCHSPACE_STORE_URL=$("$here/postgres.sh" start "$folder/postgres" 9>&-)
export WITCHSPACE_STORE_URL

# The nodes make their last saves before the database goes.
stop() {
    trap '' INT TERM
    jobs -p | xargs -r kill 2>/dev/null || true
    wait
    "$here/postgres.sh" stop "$folder/postgres"
}
trap stop EXIT
trap exit INT TERM

for ((node = 1; node <= count; node++)); do
    "$programs/witchspace-server" --data "$folder/node-$node" --config "$folder/witchspace.ini" \
        --port $((first_port ? first_port + node - 1 : 0)) "${arguments[@]}" >>"$folder/node-$node.log" 9>&- &
    until "$programs/witchspace-ctl" --data "$folder/node-$node" nodes >/dev/null 2>&1; do
        kill -0 $! 2>/dev/null || exit 1
        sleep 0.1
    done
done
"$programs/witchspace-ctl" --data "$folder/node-$count" nodes
echo "The settings and logs are in $folder. Administer a node with: $programs/witchspace-ctl --data $folder/node-1"
echo "invitation: $("$programs/witchspace-ctl" --data "$folder/node-1" invite | sed -n 1p)"
wait
