"""Tables that lose cells. The parsers report them."""

from docweir.checks.rule import Rule
from docweir.model import RuleName


class IncompleteRow(Rule, frozen=True):
    name = RuleName.INCOMPLETE_ROW
    severity = "error"
    summary = "A table that loses cells in some variant."
    explanation = (
        "After a missing cell, every later cell moves to the wrong column, and Asciidoctor drops "
        "the last row."
    )
    bad = '= Guide\n\n[cols="1,1"]\n|===\n|Nodes\nifdef::upstream[]\n|Ten\nendif::[]\n|===\n'
    good = (
        '= Guide\n\n[cols="1,1"]\n|===\nifdef::upstream[]\n|Nodes\n|Ten\nendif::[]\n'
        "|Disks\n|Four\n|===\n"
    )
