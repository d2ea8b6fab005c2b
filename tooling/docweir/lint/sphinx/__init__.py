"""`lint --sphinx`: the warnings of the project's own Sphinx, as findings."""

from docweir.lint.sphinx.findings import with_sphinx

__all__ = ["with_sphinx"]
