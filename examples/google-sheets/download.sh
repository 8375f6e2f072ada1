#!/usr/bin/env bash
# Downloads a Google Sheets workbook as xlsx: download.sh SPREADSHEET_ID FILE
# With GOOGLE_ACCESS_TOKEN set, it signs in. Without, anyone with the link must be able to view.
set -euo pipefail

fail() {
    echo "error: $1" >&2
    exit 1
}

[ $# = 2 ] || fail "give the spreadsheet's id, and the xlsx file to write"
id=$1
file=$2
[[ $id =~ ^[A-Za-z0-9_-]+$ ]] || fail "the id is only the part of the spreadsheet's address after /d/"

if [ -n "${GOOGLE_ACCESS_TOKEN:-}" ]; then
    xlsx=application/vnd.openxmlformats-officedocument.spreadsheetml.sheet
    url="https://www.googleapis.com/drive/v3/files/$id/export?mimeType=$xlsx"
    header="Authorization: Bearer $GOOGLE_ACCESS_TOKEN"
    advice="Share it with the service account, and enable the Drive API"
else
    url="https://docs.google.com/spreadsheets/d/$id/export?format=xlsx"
    header="Accept: */*"
    advice="Let anyone with the link view it, or set GOOGLE_ACCESS_TOKEN"
fi

mkdir -p -- "$(dirname -- "$file")"
partial=$file.partial
trap 'rm -f -- "$partial"' EXIT
# The header goes through standard input, where other processes cannot read the token.
curl --fail --silent --show-error --location --retry 3 --header @- --output "$partial" "$url" <<<"$header" ||
    fail "could not download the spreadsheet $id. $advice."
# A sign-in page can come with status 200. Every xlsx file starts with these two letters.
[ "$(head -c 2 -- "$partial")" = PK ] ||
    fail "Google sent a sign-in page or another web page in place of the spreadsheet $id. $advice."
mv -- "$partial" "$file"
