#| summary: Turin described as a GPU.
#| bad: UCX recognizes Turin GPUs.
#| good: UCX recognizes Turin CPUs.
extends: existence
message: "'%s' names a GPU that does not exist. Turin is the EPYC 9005 series of CPUs."
description: >-
  Turin appears in GPU tuning because UCX estimates the bandwidth between devices from the type
  of CPU, which makes the name easy to mistake for a GPU.
level: error
tokens:
  - 'Turin (?:GPU|accelerator)s?(?!\s+(?:node|server|host|system|cluster)s?\b)'
