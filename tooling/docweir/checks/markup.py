"""Markup that does not do what its writer meant. The parsers report it."""

from docweir.checks.rule import Rule
from docweir.model import RuleName


class Markup(Rule, frozen=True):
    name = RuleName.MARKUP
    severity = "error"
    summary = "reStructuredText that Sphinx would reject, or silently misread."
    explanation = (
        "Backticks that reach the page and a directive with one colon, which becomes a comment, "
        "are published without a warning. Directives and roles of extensions are not errors."
    )
    bad = "Guide\n=====\n\nCall ``MPI_Init ``first.\n"
    good = "Guide\n=====\n\nCall ``MPI_Init`` first.\n"
    example_file = "index.rst"
