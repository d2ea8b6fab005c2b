.. note::

   The features of Open MPI |ompi-next-version| are on the development branch.
   Whether that version has been released is unconfirmed. With
   |ompi-version|, use UCX and UCC instead.
