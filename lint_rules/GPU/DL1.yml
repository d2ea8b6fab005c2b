#| summary: EC2 DL1 instances, which an early draft wrongly gave as the way to get AMD GPUs.
#| bad: On AWS, use an EC2 DL1 instance.
#| good: On AWS, use an instance type that has a supported AMD GPU.
extends: existence
message: "'%s' instances have Intel Gaudi accelerators, not AMD GPUs. Require an instance type with a supported AMD GPU."
description: >-
  A reader who rents one pays for a node that the AMD GPU Operator cannot use. A sentence that
  goes on to name Gaudi, or has named it, is not reported.
level: error
ignorecase: true
tokens:
  - '(?<!(?:Gaudi|Habana)[^.]{0,200})DL1(?![^.]{0,200}(?:Gaudi|Habana))'
