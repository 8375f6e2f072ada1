#!/usr/bin/env bash
# Posts the report on the pull request, or updates the comment of an earlier run.
# A fork's token cannot write, so a refusal is a warning and never fails the job.
set -euo pipefail

# GitHub refuses a longer comment. It counts characters, which are never more than the bytes.
most_bytes=65536
body=$SHEETC_REPORTS/comment.md
issues=repos/$GITHUB_REPOSITORY/issues

# Each checked path has its own comment. A digest cannot end the HTML comment, as a path could.
MARKER="<!-- sheetc report $(printf %s "$SHEETC_PATH" | cksum | cut -d ' ' -f 1) -->"
# A workflow's or an app's token has no user to ask for, and posts as a bot.
AUTHOR=$(gh api user --jq .login 2>/dev/null) || AUTHOR=""
export MARKER AUTHOR

write_body() {
    local changes=$SHEETC_REPORTS/changes.md
    printf '%s\n\n' "$MARKER" | cat - "$SHEETC_REPORTS/findings.md" >"$body"
    [ -f "$changes" ] || return 0
    if [ "$(cat "$body" "$changes" | wc -c)" -le "$most_bytes" ]; then
        cat "$changes" >>"$body"
    else
        printf '\nThe changes are too long for a comment. They are in the summary of the job.\n' >>"$body"
    fi
}

# The ids of earlier reports. Another person's copy of one is not ours to change.
earlier_comments() {
    gh api --paginate "$issues/$SHEETC_PULL_REQUEST/comments" --jq '
        .[]
        | select(if env.AUTHOR == "" then .user.type == "Bot" else .user.login == env.AUTHOR end)
        | select(.body | startswith(env.MARKER))
        | .id'
}

post() {
    local ids
    ids=$(earlier_comments) || return
    if [ -n "$ids" ]; then
        gh api --silent --method PATCH "$issues/comments/${ids%%[!0-9]*}" --field body=@- <"$body"
    else
        gh api --silent --method POST "$issues/$SHEETC_PULL_REQUEST/comments" --field body=@- <"$body"
    fi
}

write_body
post || echo "::warning title=sheetc::could not comment, which needs 'pull-requests: write' and is not allowed from a fork; the report is in the summary of the job"
