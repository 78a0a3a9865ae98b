# For workflows that name this folder. It builds on every run, and fetches nothing; /action.yml does better.
name: ownlint
description: Check who owns what in infrastructure code, and what a pull request destroys.

inputs:
  path:
    description: The path to report on.
    default: .
  base:
    description: The revision to compare with. It needs the history, so check out with fetch-depth 0. Empty compares nothing.
    default: ${{ github.event.pull_request.base.sha }}
  new-only:
    description: Report only what the change introduces, when there is a base.
    default: "false"
  fail-on:
    description: The severity that fails the step (error, warning or never).
    default: error
  sarif-file:
    description: A file to write SARIF to as well.
    default: ""
  args:
    description: More arguments for ownlint check, separated by spaces.
    default: ""

runs:
  using: composite
  steps:
    - name: Find the source
      id: source
      shell: bash
      run: echo "dir=$(cd "$GITHUB_ACTION_PATH/../../.." && pwd)" >> "$GITHUB_OUTPUT"

    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ steps.source.outputs.dir }}/go.mod
        cache: false

    - name: Build ownlint
      shell: bash
      working-directory: ${{ steps.source.outputs.dir }}
      run: CGO_ENABLED=0 go build -o "$RUNNER_TEMP/ownlint" ./cmd/ownlint

    # Inputs pass through the environment, so that none of them is read as shell code.
    - name: Check
      shell: bash
      env:
        CHECK_PATH: ${{ inputs.path }}
        BASE: ${{ inputs.base }}
        NEW_ONLY: ${{ inputs.new-only }}
        FAIL_ON: ${{ inputs.fail-on }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        ARGS: ${{ inputs.args }}
      run: bash "$GITHUB_ACTION_PATH/check.sh"
