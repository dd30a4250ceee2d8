#!/usr/bin/env bash
# Makes what a release ships, in build-package/, and prints the names of the files.
set -euo pipefail
cd "$(dirname "$0")/.."

usage() {
    cat <<'END'
Usage: deploy/package.sh [KIND]
  (nothing)      the Debian packages of the client and the server
  server         only the server's Debian package, which needs no SDL
  windows        a zip and an installer
  linux [ARCH]   tarballs for x86_64 and aarch64, or for one of them
  web            a zip of the browser client, for any web server
Each carries the browser client. WITHOUT_WEB=1 leaves it out, and then needs no Emscripten.
END
}

version=$(sed -n 's/^project(Witchspace VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt)
output=build-package
site=$PWD/build/web
[[ -z ${WITHOUT_WEB:-} ]] || site=

build_site() {
    [[ -z $site ]] || BUILD_DIR=build CMAKE_OPTIONS='' deploy/web.sh
}

# Debian's copyright files refer to the long licences by path, so those are carried too.
gather_licences() {
    local libraries=$1 folder=$2
    mkdir -p "$folder"
    cp "$libraries"/licences/*.txt "$folder"
    rm -f "$folder"/cmocka-* # only the tests link it
    cp /usr/share/doc/fonts-dejavu-core/copyright "$folder/dejavu-fonts.txt"
    cp /usr/share/common-licenses/{Apache-2.0,GPL-2,GPL-3,LGPL-2.1,MPL-2.0,CC0-1.0} "$folder"
    cp deploy/licences.txt "$folder/README.txt"
}

# Fills a new folder with a download's programs and all that travels with them.
gather() {
    local target=$1 folder=$2 suffix=${3:-} cc='' program
    deploy/build_for.sh "$target" witchspace{,-server,-ctl,-directory}
    build_site
    # shellcheck source=/dev/null
    cc=$(source "deploy/libraries/targets/$target.sh" && echo "$cc")
    rm -rf "$folder"
    mkdir -p "$folder/fonts"
    for program in witchspace{,-server,-ctl,-directory}"$suffix"; do
        "${cc%gcc*}strip" -o "$folder/$program" "build-$target/bin/$program"
    done
    cp /usr/share/fonts/truetype/dejavu/DejaVuSans{,Mono,Mono-Bold}.ttf "$folder/fonts"
    cat /usr/share/ca-certificates/mozilla/*.crt >"$folder/certificates.pem"
    [[ -z $site ]] || cp -rL "$site" "$folder/web"
    deploy/manual.sh "$folder/docs"
    cp LICENSE "$folder/LICENSE.txt"
    gather_licences "build-$target/libraries" "$folder/licences"
    cp /usr/share/doc/ca-certificates/copyright "$folder/licences/certificates.txt"
}

make_zip() {
    rm -f "$output/$1.zip"
    (cd "$output" && zip -qr9 "$1.zip" "$1")
    echo "$output/$1.zip"
}

package_windows() {
    local name=witchspace-$version-windows-x86_64
    gather windows-x86_64 "$output/$name" .exe
    cp /usr/share/doc/mingw-w64-common/copyright "$output/$name/licences/mingw-w64.txt"
    make_zip "$name"
    makensis -V2 -DVERSION="$version" -DFILES="$PWD/$output/$name" \
        -DICON="$PWD/build-windows-x86_64/witchspace.ico" -DOUTPUT="$PWD/$output/$name-setup.exe" \
        deploy/windows/installer.nsi >&2
    echo "$output/$name-setup.exe"
}

package_linux() {
    local name=witchspace-$version-linux-$1
    gather "linux-$1" "$output/$name"
    cp deploy/desktop/{add-to-menu.sh,witchspace.desktop,witchspace.svg} "$output/$name"
    tar -C "$output" --owner=0 --group=0 --sort=name -czf "$output/$name.tar.gz" "$name"
    echo "$output/$name.tar.gz"
}

package_web() {
    local name=witchspace-$version-web
    site=$PWD/build/web
    build_site
    rm -rf "${output:?}/$name"
    cp -rL "$site" "$output/$name"
    cp LICENSE "$output/$name/LICENSE.txt"
    gather_licences build/wasm/libraries "$output/$name/licences"
    make_zip "$name"
}

package_debian() {
    export BUILD_DIR=${BUILD_DIR:-$output}
    deploy/packages.sh packaging
    build_site
    CMAKE_OPTIONS="${CMAKE_OPTIONS:-} -DWITCHSPACE_INSTALL_SITE=$site" deploy/build.sh "$1" programs
    rm -f "$BUILD_DIR"/*.deb
    (cd "$BUILD_DIR" && cpack >&2)
    ls "$BUILD_DIR"/*.deb
}

mkdir -p "$output"
case $* in
'' | client) package_debian client ;;
server) package_debian server ;;
windows) package_windows ;;
linux)
    package_linux x86_64
    package_linux aarch64
    ;;
'linux x86_64' | 'linux aarch64') package_linux "$2" ;;
web) package_web ;;
-h | --help) usage ;;
*) usage >&2 && exit 2 ;;
esac
