name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 20 }
      - uses: actions/setup-python@v5
        with: { python-version: "3.11" }
      - run: rustup update stable
      - run: .ci/run

  wine:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: { python-version: "3.11" }
      - run: rustup update stable
      - run: cargo xtask windows

  # The end-to-end tests need Linux. Here the core is tested, the service started, and a package built.
  others:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run: { shell: bash }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 20 }
      - run: rustup update stable
      # Git's own Perl cannot build OpenSSL.
      - if: runner.os == 'Windows'
        run: echo 'OPENSSL_SRC_PERL=C:/Strawberry/perl/bin/perl.exe' >> "$GITHUB_ENV"
      - run: cargo xtask package --debug
      - run: cargo test --locked --workspace
      - env: { MEMPANE_HOME: "${{ runner.temp }}/mempane", MEMPANE_KEYSTORE: file }
        run: |
          target/debug/mempane add "The service runs here."
          target/debug/mempane search service | grep "runs here"
          target/debug/mempane stop
