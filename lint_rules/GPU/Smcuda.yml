#| summary: An mpirun command that names the smcuda BTL without the ob1 PML.
#| bad: Run `mpirun --mca btl smcuda,tcp,self ./app`.
#| good: Run `mpirun --mca pml ob1 --mca btl smcuda,tcp,self ./app`.
extends: existence
message: "Add '--mca pml ob1'. Without it, Open MPI can choose UCX, and then ignores the smcuda BTL."
description: >-
  UCX outranks ob1 wherever it finds a network that it supports, and it uses no BTL. The job then
  runs, by another route than the reader asked for.
level: warning
scope: raw
nonword: true
tokens:
  - '\bmpi(?:run|exec)(?= (?:\\\n|[^\n`])*?-mca btl (?:\w+,)*smcuda)(?!(?:\\\n|[^\n`])*?-mca pml )'
