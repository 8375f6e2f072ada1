name: Sheets

on:
  push:
    branches: [main]
    paths: ["sheets/**", "generated/**", "crates/sheetc/**", "xtask/**", ".github/workflows/sheets.yml"]
  pull_request:
    paths: ["sheets/**", "generated/**", "crates/sheetc/**", "xtask/**", ".github/workflows/sheets.yml"]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
          lfs: true
      - uses: Swatinem/rust-cache@v2
      - name: Build sheetc
        id: build
        run: cargo build --locked -p sheetc
      - name: Check the sheets
        run: target/debug/sheetc check --format github --report markdown="$GITHUB_STEP_SUMMARY" --report html=report.html
      - name: Show what changed
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        # A pull request is checked out as a merge whose first parent is its base.
        run: |
          if git rev-parse --verify --quiet HEAD~1 > /dev/null; then
            { echo; target/debug/sheetc diff HEAD~1 --format markdown; } >> "$GITHUB_STEP_SUMMARY"
          fi
      - name: Upload the report
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        uses: actions/upload-artifact@v4
        with:
          name: sheet-report
          path: report.html
      - name: Fail on stale generated code
        run: cargo xtask codegen --check
