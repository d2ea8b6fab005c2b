"""Running the rules over every variant: reading, caching, suppressing, merging and fixing."""

from docweir.lint.linter import Linter, lint
from docweir.lint.rules import RuleSet, load_rules
from docweir.lint.run import Result

__all__ = ["Linter", "Result", "RuleSet", "lint", "load_rules"]
