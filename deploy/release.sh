#!/usr/bin/env bash
# Makes every download and package of a release, with SHA256SUMS, in build-package/release/.
#
#   deploy/release.sh TAG     such as v0.2.0, which must be the version in CMakeLists.txt
set -euo pipefail
cd "$(dirname "$0")/.."

tag=${1:?usage: deploy/release.sh TAG}
if ! grep -qF "project(Witchspace VERSION ${tag#v} " CMakeLists.txt; then
    echo "release.sh: the version in CMakeLists.txt is not ${tag#v}" >&2
    exit 1
fi

release=build-package/release
rm -rf "$release"
mkdir -p "$release"
for kind in web windows linux client; do
    deploy/package.sh "$kind" | xargs cp -t "$release"
done
cd "$release"
sums=$(sha256sum -- *)
tee SHA256SUMS <<<"$sums"
