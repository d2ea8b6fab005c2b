"""The parser of reStructuredText, which yields the blocks of `rst_myst`."""
