name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest system, so that its package runs on newer ones.
          - { os: ubuntu-22.04, package: target/release/*.deb }
          - { os: macos-latest, package: target/release/bundle/dmg/*.dmg }
          - { os: windows-latest, package: target/release/bundle/nsis/*.exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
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
      - run: cargo xtask package
      - env: { MEMPANE_HOME: "${{ runner.temp }}/mempane", MEMPANE_KEYSTORE: file }
        run: |
          target/release/mempane add "The service runs here."
          target/release/mempane search service | grep "runs here"
          target/release/mempane stop
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: ${{ matrix.package }}
          if-no-files-found: error

  # A draft, since the packages are not signed.
  publish:
    if: startsWith(github.ref, 'refs/tags/')
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: { path: packages, merge-multiple: true }
      - working-directory: packages
        env: { GH_TOKEN: "${{ github.token }}", GH_REPO: "${{ github.repository }}" }
        run: |
          sums=$(sha256sum -- *)
          echo "$sums" > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "See CHANGELOG.md." -- *
