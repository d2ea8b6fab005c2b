"""`docweir show`: a page as one file, with conditionals, includes and attributes resolved."""
