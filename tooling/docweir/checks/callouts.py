"""Callout marks that do not match their list. The parsers report them."""

from docweir.checks.rule import Rule
from docweir.model import RuleName


class Callouts(Rule, frozen=True):
    name = RuleName.CALLOUTS
    severity = "warning"
    summary = "Callout marks and their list disagree."
    explanation = (
        "Readers would see a mark without an explanation, or an explanation without a mark."
    )
    bad = "= Guide\n\n----\nreplicas: 2 <1>\n----\n<1> How many.\n<2> Which image.\n"
    good = (
        "= Guide\n\n----\nreplicas: 2 <1>\nimage: tool <2>\n----\n<1> How many.\n<2> Which image.\n"
    )
