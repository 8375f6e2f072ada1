name: Sheets

on:
  push:
    branches: [main]
    paths: ["sheets/**", "generated/**", "crates/sheetc/**", "xtask/**", "action.yml", "action/**", ".github/workflows/sheets.yml"]
  pull_request:
    paths: ["sheets/**", "generated/**", "crates/sheetc/**", "xtask/**", "action.yml", "action/**", ".github/workflows/sheets.yml"]

permissions:
  contents: read
  pull-requests: write

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
          lfs: true
      - uses: Swatinem/rust-cache@v2
      - run: cargo build --locked -p sheetc
      - name: Check the sheets
        id: sheets
        uses: ./
        with:
          binary: target/debug/sheetc
          # A pull request is checked out as a merge whose first parent is its base.
          base: HEAD~1
      - name: Upload the report
        if: ${{ !cancelled() && steps.sheets.outputs.html-report }}
        uses: actions/upload-artifact@v4
        with:
          name: sheet-report
          path: ${{ steps.sheets.outputs.html-report }}
      - name: Fail on stale generated code
        run: cargo xtask codegen --check
