name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 8.0.x
      - run: .ci/run

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - run: cargo xtask codegen --check
      - run: cargo test --locked --workspace

  oldest-rust:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.91 1.86 --profile minimal
      - run: cargo +1.91 build --locked -p sheetc
      # Outside the workspace, whose other members need a newer Rust.
      - run: cp -R generated "$RUNNER_TEMP/catalog"
      - run: cargo +1.86 build --features serde --manifest-path "$RUNNER_TEMP/catalog/Cargo.toml"
