#| summary: Searching ompi_info for its MPI extensions, as if they proved GPU support.
#| bad: Run `ompi_info | grep "MPI extensions"` to check for ROCm support.
#| good: Call `MPIX_Query_rocm_support()` to check for ROCm support.
extends: existence
message: "This check passes without GPU support too. Use MPIX_Query_cuda_support or MPIX_Query_rocm_support."
description: >-
  Open MPI builds its cuda and rocm extensions by default, so every build lists them.
level: warning
scope: raw
nonword: true
tokens:
  - 'ompi_info[^|\n]*\| *grep[^|\n]*MPI extensions'
