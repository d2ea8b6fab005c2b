"""Attribute references that readers see as typed. The parsers report them."""

from docweir.checks.rule import Rule
from docweir.model import RuleName


class Undefined(Rule, frozen=True):
    name = RuleName.UNDEFINED
    severity = "error"
    summary = "An attribute reference or substitution that some variant would print as typed."
    explanation = (
        "That includes one used before its definition: a value is expanded where it is defined, so "
        "the finding is there. Write `\\{name}` to print the braces on purpose, or list "
        "the name in the setting `placeholders`. `${NAME}`, `%{name}`, `{{name}}` and `{2}` are "
        "passed by, unless the name is nearly that of an attribute."
    )
    bad = "= Guide\nifdef::upstream[:forum: the forum]\n\nAsk in {forum}.\n"
    good = (
        "= Guide\nifdef::upstream[:forum: the forum]\nifndef::upstream[:forum: a case]\n\n"
        "Ask in {forum}.\n"
    )
    follows_conditionals = "in some variants"
