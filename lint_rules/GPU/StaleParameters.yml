#| summary: CUDA parameters that Open MPI still documents, but no longer has.
#| bad: Set `mpool_rgpusm_rcache_size_limit` to cap the cache.
#| good: Set `rcache_rgpusm_rcache_size_limit` to cap the cache.
extends: existence
message: "'%s' is not in the source of Open MPI 5.0 or later. Find the current name with 'ompi_info --all'."
description: >-
  A reader who sets one of these sees no effect. The mpool_rgpusm parameters now begin with
  rcache_rgpusm. The rule reads code too, because that is where the names appear.
level: error
scope: raw
tokens:
  - 'mpool_rgpusm_\w*'
  - opal_cuda_verbose
  - mpi_common_cuda_verbose
