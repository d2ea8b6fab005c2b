#| summary: CUDA-aware, ROCm-aware and GPU-aware, without the hyphen or the capitals.
#| bad: Build a CUDA aware library.
#| good: Build a CUDA-aware library.
extends: substitution
message: "Write '%s' instead of '%s': it is one term, with a hyphen."
description: >-
  The Open MPI documentation hyphenates these terms, and readers search for them in that form.
level: error
action:
  name: replace
swap:
  '(?:CUDA\s|[Cc]uda[-\s])[Aa]ware(?!\s+of\b)': CUDA-aware
  '(?:GPU\s|[Gg]pu[-\s])[Aa]ware(?!\s+of\b)': GPU-aware
  # GPU.ROCm mends the capitals of this one.
  'ROCm\s[Aa]ware(?!\s+of\b)': ROCm-aware
