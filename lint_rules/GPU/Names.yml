#| summary: Other names of the field, such as CUDA, UCX, MIOpen and InfiniBand, with wrong capitals.
#| bad: Run Cuda jobs over Infiniband.
#| good: Run CUDA jobs over InfiniBand.
extends: substitution
message: "Write '%s', as its makers do, instead of '%s'."
description: >-
  One spelling for each name tells readers that the same thing is meant, and lets them search
  for it.
level: error
nonword: true
action:
  name: replace
swap:
  # GPU.Aware mends "Cuda aware" whole.
  '(?<![\w./=-])Cuda(?![\w/]|\.\w|[-\s][Aa]ware\b)': CUDA
  '(?<![\w./=-])Ucx(?![\w/]|\.\w)': UCX
  '(?<![\w./=-])Ucc(?![\w/]|\.\w)': UCC
  '(?<![\w./=-])(?:MiOpen|MIopen|Miopen|MIOPEN)(?![\w/]|\.\w)': MIOpen
  '(?<![\w./=-])(?:Infiniband|Infini[- ][Bb]and)(?![\w/]|\.\w)': InfiniBand
  '(?<![\w./=-])(?:GPU[- ]Direct|GPUdirect)(?![\w/]|\.\w)': GPUDirect
  '(?<![\w./=-])(?:Nvidia|nVidia|NVidia)(?![\w/]|\.\w)': NVIDIA
  '(?<![\w./=-])(?:Pytorch|pyTorch)(?![\w/]|\.\w)': PyTorch
  '(?<![\w./=-])Epyc(?![\w/]|\.\w)': EPYC
