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
extends: substitution
message: "Introduce a sample with '%s' instead of '%s'."
description: >-
  A bare label interrupts the text, and "For example:" carries it on.
  A title without a colon, such as ".Example output", is left alone.
level: warning
nonword: true
action:
  name: replace
swap:
  '(?<=^|[.!?:)]\s+)Example(?:\s[Oo]utput)?:(?=\s*\z)': 'For example:'
