# Advice for engines that take instructions about their state in the same change as the edit.
# StateEdits documents the keys.
terraform:
  forget: "add `removed {\n  from = {block}\n  lifecycle {\n    destroy = false\n  }\n}`"
  forget-instance: "run `terraform state rm '{address}'` before the apply, since a removed block cannot name one instance"
  rekey: replace count with a for_each that is keyed by name
