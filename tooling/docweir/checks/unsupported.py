"""What docweir does not render. The parsers report it."""

from docweir.checks.rule import Rule
from docweir.model import RuleName


class Unsupported(Rule, frozen=True):
    name = RuleName.UNSUPPORTED
    severity = "warning"
    summary = "AsciiDoc that docweir does not render as Asciidoctor does."
    explanation = "Nothing is dropped in silence: the message says what readers get instead."
    bad = "= Guide\n\n[plantuml]\n----\nA -> B\n----\n"
    good = "= Guide\n\n[source,text]\n----\nA -> B\n----\n"
