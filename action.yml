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
  fetch:
    description: Download remote modules, charts and bases, and cache them between runs.
    default: "true"
  sarif-file:
    description: A file to write SARIF to as well.
    default: ""
  args:
    description: More arguments for ownlint check, separated by spaces.
    default: ""

# Inputs pass through the environment, so that none of them is read as shell code. Caches are restored and saved in
# steps of their own, since actions/cache saves nothing in a job that fails, as one with findings does.
runs:
  using: composite
  steps:
    - name: Install a release
      id: install
      shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
      run: bash "$GITHUB_ACTION_PATH/.github/actions/ownlint/install.sh"

    - name: Restore an earlier build
      id: built
      if: steps.install.outputs.build-key != ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.install.outputs.binary }}
        key: ${{ steps.install.outputs.build-key }}

    - if: steps.install.outputs.build-key != '' && steps.built.outputs.cache-hit != 'true'
      uses: actions/setup-go@v6
      with:
        go-version-file: ${{ steps.install.outputs.source }}/go.mod
        cache: false

    - name: Build from source
      id: build
      if: steps.install.outputs.build-key != '' && steps.built.outputs.cache-hit != 'true'
      shell: bash
      env:
        OWNLINT: ${{ steps.install.outputs.binary }}
      run: CGO_ENABLED=0 go -C "$GITHUB_ACTION_PATH" build -ldflags '-s -w' -o "$OWNLINT" ./cmd/ownlint

    - name: Save the build
      if: steps.build.outcome == 'success'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.install.outputs.binary }}
        key: ${{ steps.install.outputs.build-key }}

    - name: Restore the store
      id: store
      if: inputs.fetch == 'true'
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.install.outputs.store }}
        key: ownlint-sources-${{ runner.os }}
        restore-keys: ownlint-sources-${{ runner.os }}-

    - name: Check
      id: check
      shell: bash
      env:
        OWNLINT: ${{ steps.install.outputs.binary }}
        STORE: ${{ steps.install.outputs.store }}
        CHECK_PATH: ${{ inputs.path }}
        BASE: ${{ inputs.base }}
        NEW_ONLY: ${{ inputs.new-only }}
        FAIL_ON: ${{ inputs.fail-on }}
        FETCH: ${{ inputs.fetch }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        ARGS: ${{ inputs.args }}
      run: bash "$GITHUB_ACTION_PATH/.github/actions/ownlint/check.sh"

    - name: Save the store
      if: >-
        !cancelled() && steps.check.outputs.store-key != '' &&
        steps.check.outputs.store-key != steps.store.outputs.cache-matched-key
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.install.outputs.store }}
        key: ${{ steps.check.outputs.store-key }}
