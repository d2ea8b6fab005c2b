#| summary: The label "Example:" or "Example output:" before a sample.
#| bad: |
#|   List the nodes. Example output:
#|
#|   ----
#|   worker-0   Ready
#|   ----
#| good: |
#|   List the nodes. For example:
#|
#|   ----
#|   worker-0   Ready
#|   ----
#| before: sample
#| unsafe-if: '(?s)(?<!\b[Oo]utputs?\b.*)Example\s[Oo]utput'
extends: substitution
message: "Introduce a sample with '%s' instead of '%s'."
description: >-
  A bare label interrupts the text, and "For example:" carries it on.
  A title without a colon, such as ".Example output", is left alone.
  "Example output:" may be all that tells readers that a sample is output, so its fix is unsafe
  unless the paragraph already speaks of the output.
level: warning
nonword: true
action:
  name: replace
swap:
  '(?<=^|[.!?:)]\s+)Example(?:\s[Oo]utput)?:(?=\s*\z)': 'For example:'
