#!/usr/bin/env bash
# Checks the pages' JavaScript, and plays the browser client in a headless browser.
#
#   tests/browser/run.sh [NAME...]     NAME is play, solo, phone, front or cluster; all of them by default
#
# It builds the browser client, and expects the other programs in BUILD_DIR (build) already.
# BROWSER=firefox changes the browser, SCREENSHOTS=FOLDER keeps pictures, and VERBOSE=1 shows the
# page's console.
set -euo pipefail
cd "$(dirname "$0")/../.."

deploy/packages.sh web-tests postgres
deploy/web.sh

export NODE_PATH=/usr/share/nodejs
tsc --project client/browser/page
tsc --project server/web/page
eslint --format unix client/browser/page server/web/page tests/browser

(($#)) || set -- play solo phone front cluster
for name in "$@"; do
    node --test-reporter=spec "tests/browser/test_$name.js"
done
