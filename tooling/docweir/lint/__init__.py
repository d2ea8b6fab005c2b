"""Running the rules over every variant: reading, caching, suppressing, merging and fixing."""

from docweir.lint.rules import RuleSet, load_rules
from docweir.lint.run import Linter, Result, lint

__all__ = ["Linter", "Result", "RuleSet", "lint", "load_rules"]
