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
  macos:
    runs-on: macos-latest
    continue-on-error: true # until somebody has seen it pass
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: deploy/macos/build.sh
      - name: Host a game and join it
        env: {SDL_VIDEODRIVER: dummy, SDL_AUDIODRIVER: dummy}
        run: |
          build/bin/witchspace-server --bind 127.0.0.1 --data "$RUNNER_TEMP/data" &
          echo "until connected true 30" | build/bin/witchspace 127.0.0.1 --name Jameson --script -
          build/bin/witchspace-ctl --data "$RUNNER_TEMP/data" shutdown
