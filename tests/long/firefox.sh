#!/usr/bin/env bash
# Runs the browser client's tests in Firefox. .ci/run runs them in Chromium.
set -euo pipefail
cd "$(dirname "$0")/../.."

deploy/packages.sh firefox
deploy/run.sh build
BROWSER=firefox tests/browser/run.sh "$@"
