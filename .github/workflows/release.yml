# Publishes the one crate that a tag such as nqueens-board-v0.1.0 names. See docs/releasing.md.
name: Release

on:
  push:
    tags: ["nqueens-*-v[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CARGO_TERM_COLOR: always
  RUSTUP_TOOLCHAIN: "1.95"
  TAG: ${{ github.ref_name }}

jobs:
  checks:
    uses: ./.github/workflows/ci.yml

  crate:
    runs-on: ubuntu-latest
    outputs:
      name: ${{ steps.tag.outputs.name }}
      version: ${{ steps.tag.outputs.version }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Check the tag against the crate's version
        id: tag
        run: |
          name=${TAG%%-v[0-9]*}
          package=$(cargo metadata --no-deps --locked --format-version 1 |
            jq --arg name "$name" '.packages[] | select(.name == $name)')
          if [ -z "$package" ]; then
            echo "::error::The tag $TAG names no crate of this workspace."
            exit 1
          fi
          version=$(jq -r .version <<<"$package")
          if [ "$TAG" != "$name-v$version" ]; then
            echo "::error::The tag is $TAG, and $name is at $version. Change the version, or tag $name-v$version."
            exit 1
          fi
          # The baseline is the crate's tag before this one. A first release has none, and a binary has no API.
          baseline=
          if [ "$(jq 'any(.targets[]; .kind == ["lib"])' <<<"$package")" = true ]; then
            baseline=$(git -c versionsort.suffix=- tag --list "$name-v[0-9]*" --sort=version:refname |
              awk -v tag="$TAG" '$0 == tag { print previous } { previous = $0 }')
          fi
          printf '%s\n' "name=$name" "version=$version" "baseline=$baseline" | tee -a "$GITHUB_OUTPUT"
      - name: Check that the version admits what changed in the API
        if: steps.tag.outputs.baseline != ''
        env:
          CRATE: ${{ steps.tag.outputs.name }}
          BASELINE: ${{ steps.tag.outputs.baseline }}
          # The tool follows the newest compiler.
          RUSTUP_TOOLCHAIN: stable
        run: |
          rustup toolchain install stable --profile minimal
          cargo install cargo-semver-checks --locked
          cargo semver-checks --package "$CRATE" --baseline-rev "$BASELINE"

  binaries:
    needs: crate
    if: needs.crate.outputs.name == 'nqueens-cli'
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/release/nqueens${{ matrix.suffix }}
      FOLDER: nqueens-${{ needs.crate.outputs.version }}-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - run: cargo build --release --locked --package nqueens-cli --target "$TARGET"
      - name: Try the binary, and pack it
        run: |
          test "$("$BINARY" count 14)" = 365596
          mkdir "$FOLDER"
          cp "$BINARY" crates/nqueens-cli/{README.md,LICENSE-APACHE,LICENSE-MIT} "$FOLDER"
          "$BINARY" man >"$FOLDER/nqueens.1"
          tar -czf "$FOLDER.tar.gz" "$FOLDER"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: ${{ env.FOLDER }}.tar.gz
          if-no-files-found: error

  # Publishing cannot be undone, so it waits for everything else. A library skips the binaries.
  publish:
    needs: [checks, crate, binaries]
    if: >-
      !cancelled() && needs.checks.result == 'success' && needs.crate.result == 'success'
      && (needs.binaries.result == 'success' || needs.binaries.result == 'skipped')
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo publish --locked --package "$CRATE"
        env:
          CRATE: ${{ needs.crate.outputs.name }}
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}

  attach:
    needs: [crate, binaries, publish]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Make the release of the command
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          VERSION: ${{ needs.crate.outputs.version }}
        run: |
          sha256sum -- *.tar.gz >SHA256SUMS
          gh release create "$TAG" --verify-tag --title "nqueens $VERSION" --generate-notes ./*.tar.gz SHA256SUMS
