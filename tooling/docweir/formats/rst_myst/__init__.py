"""What reStructuredText and MyST Markdown share: the blocks, directives and roles of Sphinx."""
