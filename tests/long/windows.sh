#!/usr/bin/env bash
# The whole test of the Windows download.
exec "$(dirname "$0")/../windows.sh" --long
