name: sheetc
description: Checks game-design spreadsheets, and reports each mistake with its cell
branding:
  icon: grid
  color: green

inputs:
  path:
    description: The project, a folder of sheets or one sheet. By default, sheetc searches for sheetc.toml
    default: ""
  baseline:
    description: A baseline file, whose findings are left out
    default: ""
  deny-warnings:
    description: Whether warnings fail the check too
    default: "false"
  lang:
    description: The language of the report, en or ko
    default: en
  base:
    description: A git revision. The report then also shows what changed since it
    default: ""
  comment:
    description: Whether to keep the report in a comment on the pull request
    default: "true"
  version:
    description: The release to download, such as v0.1.0. By default, the one that the action's own tag names
    default: ""
  binary:
    description: The path of a sheetc to use, in place of downloading or building one
    default: ""
  token:
    description: The token for downloading the release and for the comment
    default: ${{ github.token }}

outputs:
  html-report:
    description: The path of the HTML report, if the check could run
    value: ${{ steps.check.outputs.html-report }}

# Inputs reach the scripts only as environment variables, so none can become code.
runs:
  using: composite
  steps:
    - name: Get sheetc
      id: install
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/install.sh"
      env:
        SHEETC_BINARY: ${{ inputs.binary }}
        SHEETC_VERSION: ${{ inputs.version }}
        SHEETC_ACTION_REF: ${{ github.action_ref }}
        SHEETC_REPOSITORY: ${{ github.action_repository || github.repository }}
        GH_TOKEN: ${{ inputs.token }}
    - name: Check the sheets
      id: check
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/check.sh"
      env:
        SHEETC: ${{ steps.install.outputs.binary }}
        SHEETC_PATH: ${{ inputs.path }}
        SHEETC_BASELINE: ${{ inputs.baseline }}
        SHEETC_DENY_WARNINGS: ${{ inputs.deny-warnings }}
        SHEETC_LANGUAGE: ${{ inputs.lang }}
        SHEETC_BASE: ${{ inputs.base }}
    - name: Comment on the pull request
      if: ${{ !cancelled() && inputs.comment == 'true' && github.event.pull_request.number && steps.check.outputs.reports }}
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/comment.sh"
      env:
        SHEETC_REPORTS: ${{ steps.check.outputs.reports }}
        SHEETC_PATH: ${{ inputs.path }}
        SHEETC_PULL_REQUEST: ${{ github.event.pull_request.number }}
        GH_TOKEN: ${{ inputs.token }}
