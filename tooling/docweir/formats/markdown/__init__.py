"""The Markdown reader, for MyST. markdown-it is loaded only when a page is read.

MyST has the directives and roles of reStructuredText, so this package parses Markdown into the
blocks of `docweir.formats.rst`, and extends the assembly and the walk that read them.
"""
