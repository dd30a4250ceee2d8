name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    # The formatter and the linter differ between versions, and Debian 12's are the reference.
    # The network tests make namespaces, which takes a privileged container.
    container:
      image: debian:12
      options: --privileged
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run
