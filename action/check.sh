#!/usr/bin/env bash
# Checks the sheets, prints annotations, writes the job summary, and exits as `sheetc check` did.
# The step's output `reports` is a folder with findings.md and, if there is a base, changes.md.
set -euo pipefail

reports=$(mktemp -d "$RUNNER_TEMP/sheetc-reports.XXXXXX")
echo "reports=$reports" >>"$GITHUB_OUTPUT"

check() {
    local flags=(--format github --lang="$SHEETC_LANGUAGE")
    flags+=(--report "markdown=$reports/findings.md" --report "html=$reports/report.html")
    [ -z "$SHEETC_BASELINE" ] || flags+=(--baseline="$SHEETC_BASELINE")
    case $SHEETC_DENY_WARNINGS in
        true) flags+=(--deny-warnings) ;;
        false) ;;
        *)
            echo "::error title=sheetc::the input 'deny-warnings' must be true or false"
            return 2
            ;;
    esac
    [ -z "$SHEETC_PATH" ] || flags+=(-- "$SHEETC_PATH")
    "$SHEETC" check "${flags[@]}"
}

compare() {
    local flags=(--format markdown --lang="$SHEETC_LANGUAGE")
    [ -z "$SHEETC_PATH" ] || flags+=(--project="$SHEETC_PATH")
    "$SHEETC" diff "${flags[@]}" -- "$SHEETC_BASE"
}

status=0
check || status=$?

if [ -f "$reports/report.html" ]; then
    echo "html-report=$reports/report.html" >>"$GITHUB_OUTPUT"
fi
# Without this, the comment of an earlier run would still say that the sheets pass.
if [ ! -f "$reports/findings.md" ]; then
    printf '## ❌ sheetc could not run\n\nThe log of the job says why.\n' >"$reports/findings.md"
fi
cat "$reports/findings.md" >>"$GITHUB_STEP_SUMMARY"

if [ -n "$SHEETC_BASE" ]; then
    if changes=$(compare); then
        printf '\n%s\n' "$changes" | tee "$reports/changes.md" >>"$GITHUB_STEP_SUMMARY"
    else
        echo "::warning title=sheetc::could not compare with the base; is fetch-depth large enough?"
    fi
fi
exit "$status"
