# always_run matters: the list of staged files leaves deletions out, and those are the commits to check.
# So does verbose: without it, pre-commit shows nothing of a run that only warns.
- id: ownlint
  name: ownlint
  description: Check who owns what, and what this change destroys. Builds ownlint with Go.
  entry: ownlint check --new-only
  language: golang
  pass_filenames: false
  always_run: true
  require_serial: true
  verbose: true
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: ownlint-system
  name: ownlint
  description: The same check, with the ownlint that is on PATH.
  entry: ownlint check --new-only
  language: system
  pass_filenames: false
  always_run: true
  require_serial: true
  verbose: true
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

# pre-commit fails the commit when a hook has edited a file, so that you see the edit before it is committed.
- id: ownlint-fix
  name: ownlint --fix
  description: The same check, which first makes the safe edits for what this change brings. Builds ownlint with Go.
  entry: ownlint check --new-only --fix
  language: golang
  pass_filenames: false
  always_run: true
  require_serial: true
  verbose: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0
