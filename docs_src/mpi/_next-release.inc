.. note::

   This guide describes Open MPI |ompi-next-version| from its development branch.
   With |ompi-version|, use UCX and UCC instead.
