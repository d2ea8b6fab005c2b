#| summary: Open MPI, written as one word or with a hyphen.
#| bad: Build OpenMPI with UCX.
#| good: Build Open MPI with UCX.
extends: substitution
message: "Write '%s', in two words, instead of '%s'."
description: >-
  The project writes its name in two words. In one word it is a letter away from OpenMP, which
  is a different technology. Put the name of a package in code formatting.
level: error
nonword: true
action:
  name: replace
swap:
  '(?<![\w./=-])(?:[Oo]pen-?MPI|Open-?[Mm]pi|Open [Mm]pi|OPENMPI)(?![\w/]|\.\w)': Open MPI
  '(?<![\w./=-])openmpi(?![\w/]|[.-]\w)': Open MPI
