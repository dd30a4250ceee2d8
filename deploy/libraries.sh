#!/usr/bin/env bash
# Builds the static libraries that a download carries, from Debian's source packages.
#
#   deploy/libraries.sh TARGET FOLDER [LIBRARY...]
#
# TARGET is a file in libraries/targets/, which names a compiler and the libraries that it wants.
# Each library has a recipe in libraries/recipes/. FOLDER is given include/, lib/, lib/pkgconfig/
# and licences/. Sources and results are kept in WITCHSPACE_CACHE (~/.cache/witchspace), which
# several builds may use at once. Delete it to fetch newer sources.
# shellcheck disable=SC2034 # the recipes read these variables
set -euo pipefail
shopt -s extglob inherit_errexit

here=$(cd "$(dirname "$0")" && pwd)/libraries
cache=${WITCHSPACE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/witchspace}
mirror=${DEBIAN_MIRROR:-http://deb.debian.org/debian}
suite=trixie

if (($# < 2)) || [[ ! -f $here/targets/$1.sh ]]; then
    echo "Usage: deploy/libraries.sh TARGET FOLDER [LIBRARY...]" >&2
    echo "TARGET is one of: $(basename -s .sh "$here"/targets/*.sh | xargs)" >&2
    exit 2
fi
target=$1
folder=$(realpath -m "$2")
shift 2

# Runs apt-get on lists of its own, which leaves this machine's set-up alone.
private_apt() {
    local apt=$cache/apt
    apt-get -qq -o Dir::Etc::SourceList="$apt/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$apt/lists" -o Dir::Cache="$apt" -o APT::Sandbox::User=root "$@" >&2
}

# Downloads a source package, unless it is in the cache, and prints the path of its .dsc file.
fetch() (
    local sources=$cache/sources/$1
    mkdir -p "$cache/sources" "$cache/apt/lists/partial"
    exec 9>"$cache/apt/lock"
    flock 9
    if [[ ! -d $sources ]]; then
        echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" \
            >"$cache/apt/sources.list"
        private_apt update
        mkdir -p "$sources.part"
        (cd "$sources.part" && private_apt source --download-only --only-source "$1")
        mv "$sources.part" "$sources"
    fi
    echo "$sources"/*.dsc
)

# Builds one library, unless it is in the cache, and prints the folder that holds it. The folder's
# name is a hash of all that goes into it, so checkouts with different recipes do not collide.
provide() (
    local name=$1 package='' uses=() used=() other dsc key
    # shellcheck source=/dev/null
    source "$here/recipes/$name.sh"
    for other in "${uses[@]}"; do
        used+=("$(provide "$other")")
    done
    dsc=$(fetch "$package")
    key=$({
        "$cc" --version
        echo "$system ${cflags[*]} ${used[*]##*/}"
        cat "$dsc" "$here/steps.sh" "$here/recipes/$name".*
    } | sha256sum)
    local result=$cache/$target/$name-${key:0:12} work=$cache/$target/$name.work
    mkdir -p "$cache/$target"
    exec 9>"$cache/$target/$name.lock"
    flock 9
    if [[ ! -d $result ]]; then
        echo "Building $name for $target" >&2
        rm -rf "$work"
        dpkg-source --no-check --no-copy -q -x "$dsc" "$work" >/dev/null
        cd "$work"
        out=$work/.out
        version=$(dpkg-parsechangelog -S Version | sed -E 's/^[0-9]+://; s/[-+~].*//')
        mkdir -p "$out"/{include,lib/pkgconfig,licences}
        cflags+=("-ffile-prefix-map=$cache/=")
        for other in "${used[@]}"; do
            cflags+=("-I$other/include")
        done
        build >&2
        cp debian/copyright "$out/licences/$name-$version.txt"
        mv "$out" "$result"
        rm -rf "$work"
    fi
    echo "$result"
)

system='' cc='' cflags=() libraries=()
# shellcheck source=/dev/null
source "$here/targets/$target.sh"
# shellcheck source=/dev/null
source "$here/steps.sh"
(($# == 0)) || libraries=("$@")

mkdir -p "$folder"
for library in "${libraries[@]}"; do
    built=$(provide "$library")
    # Times are kept, so that the game is compiled again only when a library has changed.
    cp -a "$built/." "$folder"
done
