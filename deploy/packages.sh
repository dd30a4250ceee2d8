#!/usr/bin/env bash
# The one list of the Debian packages that Witchspace needs. Installs those that are missing.
#
#   deploy/packages.sh [--list] NEED...     NEED is server, client, tests, ci, fuzz or packaging
#
# The first four each include those before. --list prints the packages and installs nothing.
set -euo pipefail

server=(gcc libc6-dev cmake ninja-build pkg-config libuv1-dev libenet-dev libmsgpack-dev
    libsodium-dev libsqlite3-dev libinih-dev libutf8proc-dev libcjson-dev libminiupnpc-dev
    libwebsockets-dev libwebsockets-evlib-uv)
client=("${server[@]}" libsdl2-dev libsdl2-ttf-dev libsdl2-image-dev fonts-dejavu-core)
tests=("${client[@]}" libcmocka-dev iproute2 jq nftables xvfb xdotool x11-xkb-utils weston)
fuzz=("${tests[@]}" clang libclang-rt-dev)
packaging=(dpkg-dev file help2man)
ci=("${tests[@]}" "${packaging[@]}" clang-format clang-tidy shellcheck)

fail() {
    echo "packages.sh: $2" >&2
    exit "$1"
}

wanted=()
list_only=false
for need in "$@"; do
    case $need in
    --list) list_only=true ;;
    server) wanted+=("${server[@]}") ;;
    client) wanted+=("${client[@]}") ;;
    tests) wanted+=("${tests[@]}") ;;
    ci) wanted+=("${ci[@]}") ;;
    fuzz) wanted+=("${fuzz[@]}") ;;
    packaging) wanted+=("${packaging[@]}") ;;
    *) fail 2 "'$need' is not server, client, tests, ci, fuzz or packaging" ;;
    esac
done
((${#wanted[@]})) || fail 2 "say what the packages are for: server, client, tests or ci"

if $list_only; then
    printf '%s\n' "${wanted[@]}" | sort -u
    exit
fi
if ! command -v apt-get >/dev/null; then
    echo "This system has no apt-get. The build needs its equivalents of: ${wanted[*]}" >&2
    exit
fi

missing=()
for package in "${wanted[@]}"; do
    status=$(dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null) || true
    grep -qx installed <<<"$status" || missing+=("$package")
done
((${#missing[@]})) || exit 0

echo "Installing missing packages: ${missing[*]}" >&2
apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
if ((EUID != 0)); then
    command -v sudo >/dev/null || fail 1 "there is no sudo; as root, run: apt-get install ${missing[*]}"
    apt=(sudo "${apt[@]}")
fi
# One broken source in the machine's list should not stop an install from the others.
"${apt[@]}" update >&2 || true
"${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >&2
