name: Release

# A tag such as v0.1.0 makes a draft release. A run by hand only builds the archives.
on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { target: x86_64-unknown-linux-musl, os: ubuntu-latest }
          - { target: aarch64-unknown-linux-musl, os: ubuntu-24.04-arm }
          - { target: x86_64-apple-darwin, os: macos-15-intel }
          - { target: aarch64-apple-darwin, os: macos-latest }
          - { target: x86_64-pc-windows-msvc, os: windows-latest }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      # A designer's Windows may lack the Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      CARGO_PROFILE_RELEASE_STRIP: symbols
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
          persist-credentials: false
      - run: rustup target add "$TARGET"
      - run: cargo install --locked --path crates/sheetc --target "$TARGET" --root built
      - name: Try the binary
        run: built/bin/sheetc generate --check
      - name: Compare the version with the tag
        if: github.ref_type == 'tag'
        run: diff <(built/bin/sheetc --version) <(echo "sheetc ${GITHUB_REF_NAME#v}")
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: built/bin/sheetc*
          if-no-files-found: error

  package:
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          pattern: "*-*-*"
          path: built
      - name: Make the archives
        run: |
          for folder in built/*; do
            .ci/package "$(basename "$folder")" "$folder"/sheetc* archives
          done
      - uses: actions/upload-artifact@v4
        with:
          name: archives
          path: archives

  publish:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: archives
          path: archives
      - name: Make a draft release
        run: gh release create "$GITHUB_REF_NAME" archives/* --draft --verify-tag --generate-notes
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
