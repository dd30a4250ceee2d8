#!/bin/sh
# Installs Homebrew's libraries and builds the programs into build/bin. It has never been run.
set -eu
cd "$(dirname "$0")/../.."

brew bundle --file deploy/macos/Brewfile
# libwebsockets' header includes OpenSSL's, which are in Homebrew's own folder.
PKG_CONFIG_PATH=$(brew --prefix sqlite)/lib/pkgconfig cmake -DWITCHSPACE_POSTGRES=OFF -S . -B build -G Ninja \
    -DWITCHSPACE_TESTS=OFF -DCMAKE_C_FLAGS="-isystem $(brew --prefix)/include"
cmake --build build --target programs
