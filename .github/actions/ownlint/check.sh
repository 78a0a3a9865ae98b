#!/usr/bin/env bash
# Runs ownlint with the action's inputs, and writes the job summary.
set -euo pipefail

report=$RUNNER_TEMP/ownlint.md
errors=$RUNNER_TEMP/ownlint.log
read -ra flags <<< "$ARGS"
flags+=(--fail-on "$FAIL_ON" --format github --format "markdown=$report")
if [[ ${FETCH:-} == true ]]; then
  flags+=(--fetch)
fi
if [[ -n $BASE ]]; then
  flags+=(--base "$BASE" "--new-only=$NEW_ONLY")
fi
if [[ -n $SARIF_FILE ]]; then
  flags+=(--format "sarif=$SARIF_FILE")
fi

status=0
"${OWNLINT:-$RUNNER_TEMP/ownlint}" check "${flags[@]}" -- "$CHECK_PATH" 2> "$errors" || status=$?
cat "$errors" >&2
if ((status < 2)); then
  cat "$report"
else
  printf '### ownlint could not run\n\n'
  sed 's/^/    /' "$errors"
fi >> "$GITHUB_STEP_SUMMARY"

# The pins say what the store holds, so the key changes only when a source does.
if [[ ${FETCH:-} == true && -d $STORE/pins ]]; then
  digest=$(cd "$STORE/pins" && find . -type f -exec cksum {} + | sort | git hash-object --stdin)
  echo "store-key=ownlint-sources-$RUNNER_OS-$digest" >> "$GITHUB_OUTPUT"
fi
exit "$status"
