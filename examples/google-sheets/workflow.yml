# Copy this to .github/workflows, and download.sh to tools. Fill in the words in capitals.
name: Google Sheets

on:
  workflow_dispatch:
  schedule:
    - cron: "17 * * * *"

permissions:
  contents: read
  id-token: write

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
      # If anyone with the link may view the spreadsheet, leave out this step and the token below.
      - name: Sign in to Google
        id: google
        uses: google-github-actions/auth@v2
        with:
          workload_identity_provider: PROVIDER
          service_account: SERVICE_ACCOUNT
          token_format: access_token
          access_token_scopes: https://www.googleapis.com/auth/drive.readonly
          create_credentials_file: false
      - name: Download the workbook
        run: bash tools/download.sh SPREADSHEET_ID sheets/game.xlsx
        env:
          GOOGLE_ACCESS_TOKEN: ${{ steps.google.outputs.access_token }}
      - name: Check the sheets
        id: sheets
        uses: OWNER/REPOSITORY@TAG
        with:
          base: HEAD
      - name: Upload the report
        if: ${{ !cancelled() && steps.sheets.outputs.html-report }}
        uses: actions/upload-artifact@v4
        with:
          name: sheet-report
          path: ${{ steps.sheets.outputs.html-report }}
