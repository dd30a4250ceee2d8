#!/usr/bin/env bash
# The one list of the Debian packages that Witchspace needs. Installs those that are missing.
#
#   deploy/packages.sh [--list] NEED...
#
# NEED is one of the lists below. --list prints the packages and installs nothing.
# shellcheck disable=SC2034 # the lists are read by name
set -euo pipefail

server=(gcc libc6-dev cmake ninja-build pkg-config libuv1-dev libenet-dev libmsgpack-dev
    libsodium-dev libsqlite3-dev libinih-dev libutf8proc-dev libcjson-dev libminiupnpc-dev
    libwebsockets-dev libwebsockets-evlib-uv libpq-dev)
client=("${server[@]}" libsdl2-dev libsdl2-image-dev libfreetype-dev libharfbuzz-dev libfribidi-dev
    fonts-dejavu-core fonts-noto-core fonts-symbola fonts-wqy-microhei)
tests=("${client[@]}" libcmocka-dev iproute2 jq nftables nginx-light openssl xvfb xdotool x11-xkb-utils weston)
fuzz=("${tests[@]}" clang libclang-rt-dev)
postgres=(postgresql)
postgres_tests=("${postgres[@]}" curl socat)
packaging=(dpkg-dev file help2man)

# The downloads. Their libraries are built from source, and they carry the fonts and certificates.
download=(gcc libc6-dev make cmake ninja-build pkg-config dpkg-dev debian-archive-keyring tcl
    ca-certificates fonts-dejavu-core zip)
windows_x86_64=("${download[@]}" {gcc,g++}-mingw-w64-x86-64-posix nsis librsvg2-bin icoutils)
linux_x86_64=("${download[@]}" g++ libsdl2-dev) # for the headers of the desktop's libraries
linux_aarch64=("${linux_x86_64[@]}")
[[ $(uname -m) == aarch64 ]] || linux_aarch64+=({gcc,g++}-aarch64-linux-gnu libc6-dev-arm64-cross)
web=("${download[@]}" emscripten fonts-noto-core fonts-symbola fonts-wqy-microhei)
web_tests=(chromium chromium-driver node-ws node-typescript eslint)
firefox=(firefox-esr)
wine=(wine wine64 unzip)
lintian=(lintian)
emulation=(qemu-user debootstrap)

ci=("${tests[@]}" "${postgres_tests[@]}" "${packaging[@]}" clang-format clang-tidy shellcheck)

fail() {
    echo "packages.sh: $2" >&2
    exit "$1"
}

wanted=()
list_only=false
for need in "$@"; do
    case $need in
    --list) list_only=true ;;
    *)
        list="${need//-/_}[@]"
        [[ $need =~ ^[a-z][a-z0-9_-]*$ && -n ${!list:-} ]] || fail 2 "there is no list called '$need'"
        wanted+=("${!list}")
        ;;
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
