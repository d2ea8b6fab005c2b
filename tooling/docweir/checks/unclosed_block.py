"""Blocks that are left open. The parsers report them."""

from docweir.checks.rule import Rule
from docweir.model import RuleName


class UnclosedBlock(Rule, frozen=True):
    name = RuleName.UNCLOSED_BLOCK
    severity = "error"
    summary = "A delimited block or table that is left open in some variant."
    explanation = (
        "The block swallows what follows, headings included. The usual cause is one delimiter "
        "inside a branch and its partner outside."
    )
    bad = "= Guide\n\nifdef::upstream[]\n====\nAsk in the forum.\nendif::[]\n====\n"
    good = "= Guide\n\nifdef::upstream[]\n====\nAsk in the forum.\n====\nendif::[]\n"
