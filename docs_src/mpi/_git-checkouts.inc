.. note::

   A Git checkout has no ``configure`` script until you generate one. For Open
   MPI, clone with submodules and run ``./autogen.pl``. For UCX, UCC, and
   libfabric, run ``./autogen.sh``.
