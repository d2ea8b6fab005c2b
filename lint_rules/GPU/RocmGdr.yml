#| summary: The UCX transport rocm_gdr, which no longer exists.
#| bad: Set `UCX_TLS=sm,self,rocm_gdr`.
#| good: Set `UCX_TLS=sm,self,rocm_copy,rocm_ipc`.
extends: existence
message: "UCX removed the '%s' transport in 1.14.0. Name only rocm_copy and rocm_ipc."
description: >-
  The UCX FAQ still lists the transport, so it keeps being copied. The rule reads code too,
  because that is where the name appears.
level: error
scope: raw
tokens:
  - rocm_gdr
