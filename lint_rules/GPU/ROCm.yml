#| summary: ROCm, spelled any other way.
#| bad: Choose an image that contains ROCM.
#| good: Choose an image that contains ROCm.
extends: substitution
message: "Write '%s', as AMD does, instead of '%s'."
description: >-
  AMD writes the name with three capitals and a small m. All lower case is how options, paths
  and components spell it, so put those in code formatting.
level: error
nonword: true
action:
  name: replace
swap:
  # A path, a host name, a package name or an identifier is not the name.
  '(?<![\w./=-])(?!ROCm)(?:R[Oo][Cc][Mm]|rocM)(?![\w/]|\.\w)': ROCm
  '(?<![\w./=-])rocm(?![\w/]|[.:]\w|-(?!aware|enabled|based))': ROCm
