#| summary: An OperatorGroup for the AMD GPU Operator that names target namespaces.
#| bad: |
#|   ----
#|   kind: OperatorGroup
#|   metadata:
#|     namespace: openshift-amd-gpu
#|   spec:
#|     targetNamespaces: [openshift-amd-gpu]
#|   ----
#| good: |
#|   ----
#|   kind: OperatorGroup
#|   metadata:
#|     namespace: openshift-amd-gpu
#|   ----
extends: existence
message: "The AMD GPU Operator installs only for all namespaces. Remove 'targetNamespaces' from its OperatorGroup."
description: >-
  AMD's own sample sets the field, so it keeps being copied, and the installation then fails with
  UnsupportedOperatorGroup. The rule reads samples that are typed in a page.
level: error
scope: raw
nonword: true
tokens:
  - '(?<=kind: OperatorGroup\n(?:(?![ \t]*---).+\n){0,8}?.*name(?:space)?: .*amd.*\n(?:(?![ \t]*---).+\n){0,8}?[ \t]*)targetNamespaces(?!: \[\])'
