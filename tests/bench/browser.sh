#!/usr/bin/env bash
# The browser client's download, start and frame, in headless Chromium with no GPU.
set -euo pipefail

deploy/packages.sh web-tests
deploy/web.sh
node tests/browser/measure.js
