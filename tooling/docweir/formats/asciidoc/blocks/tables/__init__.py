"""Tables: from lines to cells, from cells to rows, and what each cell holds."""
