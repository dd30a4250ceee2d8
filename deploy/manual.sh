#!/usr/bin/env bash
# Copies the manual into FOLDER for a package or a download. A link to a file that does not travel
# with it, such as source code, becomes plain text.
#
#   deploy/manual.sh [--no-pictures] FOLDER
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
pictures=true
[[ ${1:-} != --no-pictures ]] || { pictures=false && shift; }
folder=${1:?usage: deploy/manual.sh [--no-pictures] FOLDER}

umask 022
mkdir -p "$folder"
cp -r --no-preserve=mode "$root"/docs/*/ "$root"/{README.md,CHANGELOG.md,deploy/witchspace.ini} "$folder"
cd "$folder"
$pictures || rm -r images
perl -i -pe 's{\]\(docs/}{](}g' README.md CHANGELOG.md
# shellcheck disable=SC2016 # it is Perl
find . -name '*.md' -print0 | xargs -0 perl -0777 -i -pe '
    my $here = $ARGV =~ s{[^/]*$}{}r;
    s{(!?)\[([^\[\]]*)\]\((?!\w+:|#)([^)#]+)([^)]*)\)}{
        my ($picture, $text, $path, $anchor) = ($1, $2, $3, $4);
        $path =~ s{^\.\./(\.\./)(?:deploy/)?(README\.md|CHANGELOG\.md|witchspace\.ini)$}{../$2};
        my $outside = "$here$path" =~ m{^\./(\.\./|[^/]+/\.\./\.\./)};
        !$outside && -e "$here$path" ? "${picture}[$text]($path$anchor)" : $picture ? "" : $text
    }ge'
