"""Running the rules over every variant: reading, caching, suppressing, merging and fixing."""

from docweir.lint.rules import load_rules
from docweir.lint.run import lint

__all__ = ["lint", "load_rules"]
