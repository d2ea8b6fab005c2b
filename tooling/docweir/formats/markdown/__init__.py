"""The parser of MyST Markdown, which yields the blocks of `rst_myst` and a few of its own."""
