name: Release
on:
  push:
    tags: ['v*']
permissions:
  contents: read
jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12 # its glibc is the oldest that the tarballs can run on
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: deploy/release.sh "$GITHUB_REF_NAME"
      - uses: actions/upload-artifact@v4
        with: {name: release, path: build-package/release}
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: {name: release}
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --draft --notes "See CHANGELOG.md." ./*
        env:
          GH_TOKEN: ${{ github.token }}
