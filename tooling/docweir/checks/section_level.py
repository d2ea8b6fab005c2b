"""Skipped heading levels. The parsers report them."""

from docweir.checks.rule import Rule
from docweir.model import RuleName


class SectionLevel(Rule, frozen=True):
    name = RuleName.SECTION_LEVEL
    severity = "warning"
    summary = "A skipped heading level."
    explanation = (
        "The contents and screen readers get a wrong outline. In a module, the cause is often the "
        "`leveloffset` of its include."
    )
    bad = "= Guide\n\n== Install\n\n==== Drivers\n"
    good = "= Guide\n\n== Install\n\n=== Drivers\n"
