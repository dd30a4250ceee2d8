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
site_build=$(realpath -m "${BUILD_DIR:-build}")

# Debian's copyright files refer to the long licences by path, so those are carried too.
gather_licences() {
    local libraries=$1 folder=$2 package
    mkdir -p "$folder"
    cp "$libraries"/licences/*.txt "$folder"
    rm -f "$folder"/cmocka-* # only the tests link it
    for package in "${@:3}"; do
        cp "/usr/share/doc/$package/copyright" "$folder/$package.txt"
    done
    cp /usr/share/common-licenses/{Apache-2.0,CC0-1.0,GPL-{1,2,3},LGPL-{2,2.1,3},MPL-2.0} "$folder"
    cp deploy/licences.txt "$folder/README.txt"
}

# Builds the browser client, and copies it to a new folder. Its licences go in a second one. The
# compressed copies of its fonts would add a third to a download.
gather_site() {
    BUILD_DIR=$site_build CMAKE_OPTIONS='' deploy/web.sh
    rm -rf "$1"
    mkdir -p "$(dirname "$1")"
    cp -rL --no-preserve=mode "$site_build/web" "$1"
    rm -f "$1"/app/*.tt[fc].gz
    gather_licences "$site_build/wasm/libraries" "$2" emscripten \
        fonts-{dejavu-core,noto-core,symbola,wqy-microhei}
}

# Fills a new folder with a download's programs and all that travels with them.
gather() {
    local target=$1 folder=$2 suffix=${3:-} cc='' program
    deploy/build_for.sh "$target" witchspace{,-server,-ctl,-directory}
    # shellcheck source=/dev/null
    cc=$(source "deploy/libraries/targets/$target.sh" && echo "$cc")
    rm -rf "$folder"
    mkdir -p "$folder/fonts"
    for program in witchspace{,-server,-ctl,-directory}"$suffix"; do
        "${cc%gcc*}strip" -o "$folder/$program" "build-$target/bin/$program"
    done
    cp /usr/share/fonts/truetype/dejavu/DejaVuSans{,Mono,Mono-Bold}.ttf "$folder/fonts"
    cat /usr/share/ca-certificates/mozilla/*.crt >"$folder/certificates.pem"
    [[ -n ${WITHOUT_WEB:-} ]] || gather_site "$folder/web" "$folder/licences"
    deploy/manual.sh --no-pictures "$folder/docs"
    cp LICENSE "$folder/LICENSE.txt"
    gather_licences "build-$target/libraries" "$folder/licences" fonts-dejavu-core ca-certificates
}

make_zip() {
    rm -f "$output/$1.zip"
    (cd "$output" && zip -qr9 "$1.zip" "$1")
    echo "$output/$1.zip"
}

package_windows() {
    local name=witchspace-$version-windows-x86_64
    gather windows-x86_64 "$output/$name" .exe
    rm -f "$output/$name"/web/app/*.wasm # every browser takes the compressed copies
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
    gather_site "$output/$name" "$output/$name/licences"
    cp LICENSE "$output/$name/LICENSE.txt"
    make_zip "$name"
}

package_debian() {
    local site=
    deploy/packages.sh packaging
    if [[ -z ${WITHOUT_WEB:-} ]]; then
        site=$PWD/$output/site
        gather_site "$site/web" "$site/licences"
    fi
    export BUILD_DIR=${BUILD_DIR:-$output}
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
