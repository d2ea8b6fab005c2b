"""Indentation that changes what a block is. The parsers report it."""

from docweir.checks.rule import Rule
from docweir.model import RuleName


class StrayIndent(Rule, frozen=True):
    name = RuleName.STRAY_INDENT
    summary = (
        "Indentation that turns a list, a sample or prose into a quotation or a literal block."
    )
    explanation = (
        "In AsciiDoc, one space before a paragraph makes it a literal block, in which links, marks "
        "and delimiters are printed as typed. An indented command or message passes. An "
        "indented item is not nested either, unless its marker is longer. In rST, an indented "
        "list, sample or continuation becomes a boxed quotation, and a wrapped sentence becomes "
        "a term. In Markdown, four spaces make code."
    )
    bad = "= Guide\n\n Set `replicas` to the number of nodes.\n"
    good = "= Guide\n\nSet `replicas` to the number of nodes.\n"
