# Publishes the one crate or Python package that a tag such as nqueens-board-v0.1.0 names. See docs/releasing.md.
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
      - uses: actions/checkout@v7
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
          if [ "$name" = nqueens-web ]; then
            echo "::error::The page has no tag of its own. It is attached to each release of nqueens-cli."
            exit 1
          fi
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

  wheels:
    needs: crate
    if: needs.crate.outputs.name == 'nqueens-cli' || needs.crate.outputs.name == 'nqueens-python'
    strategy:
      matrix:
        include:
          # Zig links against glibc 2.17, which clusters have, whatever the runner's own is.
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, zig: true }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, zig: true }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.os }}
    env:
      CRATE: ${{ needs.crate.outputs.name }}
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.x"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - name: Build the wheel, and install it
        run: |
          pip install ${{ matrix.zig && '"maturin[zig]"' || 'maturin' }}
          maturin build --release --locked --strip --target "$TARGET" --manifest-path "crates/$CRATE/Cargo.toml" \
            --out dist ${{ matrix.zig && '--zig --compatibility manylinux2014' || '' }}
          pip install --no-index dist/*.whl
      - name: Try the package
        if: env.CRATE == 'nqueens-python'
        run: python crates/nqueens-python/examples/tour.py
      - name: Try the command, and pack it
        if: env.CRATE == 'nqueens-cli'
        env:
          FOLDER: nqueens-${{ needs.crate.outputs.version }}-${{ matrix.target }}
        run: |
          test "$(nqueens count 14)" = 365596
          mkdir "$FOLDER"
          cp "$(command -v nqueens${{ matrix.suffix }})" crates/nqueens-cli/{README.md,LICENSE-*} "$FOLDER"
          nqueens man --output "$FOLDER/nqueens.1"
          nqueens model --output "$FOLDER/queens.mzn"
          tar -czf "dist/$FOLDER.tar.gz" "$FOLDER"
      - name: Pack the source, for platforms without a wheel
        if: matrix.target == 'x86_64-unknown-linux-gnu'
        run: maturin sdist --manifest-path "crates/$CRATE/Cargo.toml" --out dist
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  page:
    needs: crate
    if: needs.crate.outputs.name == 'nqueens-cli'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: cargo xtask web
      - uses: actions/upload-artifact@v7
        with:
          name: page
          path: target/web/index.html
          if-no-files-found: error

  # Publishing cannot be undone, so it waits for everything else. A library skips the wheels and the page.
  publish:
    needs: [checks, crate, wheels, page]
    if: >-
      !cancelled() && needs.checks.result == 'success' && needs.crate.result == 'success'
      && (needs.wheels.result == 'success' || needs.wheels.result == 'skipped')
      && (needs.page.result == 'success' || needs.page.result == 'skipped')
    runs-on: ubuntu-latest
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Publish the crate
        if: needs.crate.outputs.name != 'nqueens-python'
        env:
          CRATE: ${{ needs.crate.outputs.name }}
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}
        # The registry takes five new crates at once, and then one every ten minutes.
        run: |
          until cargo publish --locked --package "$CRATE" 2>&1 | tee "$RUNNER_TEMP/publish.log"; do
            grep --quiet '429 Too Many Requests' "$RUNNER_TEMP/publish.log"
            sleep 600
          done

  pypi:
    needs: [crate, wheels, publish]
    # Without this, the page that the Python package skips would skip this job too.
    if: "!cancelled() && needs.wheels.result == 'success' && needs.publish.result == 'success'"
    runs-on: ubuntu-latest
    # PyPI lets a workflow and an environment be the pending publisher of only one project.
    environment: ${{ needs.crate.outputs.name == 'nqueens-cli' && 'pypi-cli' || 'pypi-toolkit' }}
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
          path: dist
      - name: Leave out the command's archives and the page
        run: rm -f dist/nqueens-[0-9]*.tar.gz dist/index.html
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          skip-existing: true

  attach:
    needs: [crate, wheels, publish]
    if: needs.crate.outputs.name == 'nqueens-cli'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Make the release of the command
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          VERSION: ${{ needs.crate.outputs.version }}
        run: |
          mv index.html "nqueens-$VERSION.html"
          files=("nqueens-$VERSION"-*.tar.gz "nqueens-$VERSION.html")
          sha256sum -- "${files[@]}" >SHA256SUMS
          gh release create "$TAG" --verify-tag --title "nqueens $VERSION" --generate-notes "${files[@]}" SHA256SUMS
