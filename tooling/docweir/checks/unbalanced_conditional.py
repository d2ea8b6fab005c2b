"""Conditionals and `endif`s without a partner. The parsers report them."""

from docweir.checks.rule import Rule
from docweir.model import RuleName


class Unbalanced(Rule, frozen=True):
    name = RuleName.UNBALANCED
    severity = "error"
    summary = "A missing, surplus or mismatched `endif`, within each file."
    explanation = (
        "Where an unclosed condition is false, Asciidoctor drops the rest of the book and still "
        "exits with 0. The finding is at the conditional whose nesting makes least sense without "
        "an `endif`. What merely follows from the fault is not reported."
    )
    bad = "= Guide\n\nifdef::downstream[]\nAttach a subscription.\n\nRun the installer.\n"
    good = (
        "= Guide\n\nifdef::downstream[]\nAttach a subscription.\nendif::[]\n\nRun the installer.\n"
    )
    follows_conditionals = "never"
