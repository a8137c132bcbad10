# NOT YET RUN. This workflow has only been linted, by `cargo xtask test workflows`. Remove this notice
# once it has passed.
name: build

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CARGO_INCREMENTAL: 0
  # Pinned, so that a release can be built again. The studio and the Bevy plugin need no less.
  RUSTUP_TOOLCHAIN: "1.95.0"

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: windows-2022
            name: windows-x86_64
            targets: x86_64-pc-windows-msvc
          - system: macos-15
            name: macos-universal
            targets: aarch64-apple-darwin,x86_64-apple-darwin
    runs-on: ${{ matrix.system }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target ${{ matrix.targets }}

      # Not in Bash, whose `link` would hide Windows' own.
      - name: Build the libraries, the C package, the command and the studio
        run: cargo xtask dist --native godot c programs
        shell: pwsh
      - run: target/dist/appetite-programs-${{ matrix.name }}/appetite run village
      - uses: actions/upload-artifact@v5
        with:
          name: libraries-${{ runner.os }}
          if-no-files-found: error
          path: target/dist/libraries
      - uses: actions/upload-artifact@v5
        with:
          name: appetite-${{ runner.os }}
          if-no-files-found: error
          path: |
            target/dist/appetite-c-*.*
            target/dist/appetite-programs-*.*
      - run: cargo test --locked
        shell: pwsh

  packages:
    needs: native
    # The runner's own glibc does not matter: xtask links with an old one.
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: ${{ runner.temp }}/bin/micromamba
          init-shell: none
      - run: echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/download-artifact@v5
        with:
          pattern: libraries-*
          merge-multiple: true
          path: target/native

      - name: Build for Linux, inspect every library, and make the packages for all systems
        run: cargo xtask dist --merge target/native
      - run: target/dist/appetite-programs-linux-x86_64/appetite run village
      - uses: actions/upload-artifact@v5
        with:
          name: appetite
          if-no-files-found: error
          path: |
            target/dist/*.nupkg
            target/dist/*.tar.gz
            target/dist/*.tgz
            target/dist/*.zip
      - run: cargo test --locked

  crates:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Package each crate that can be published, and build it from its package
        run: cargo publish --dry-run --locked --workspace
