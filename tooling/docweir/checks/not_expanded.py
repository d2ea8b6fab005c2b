"""Attributes in code that does not expand them. The parsers report them."""

from docweir.checks.rule import Rule
from docweir.model import RuleName


class NotExpanded(Rule, frozen=True):
    name = RuleName.NOT_EXPANDED
    severity = "warning"
    summary = "A defined attribute in a code block that does not expand it."
    explanation = (
        'Readers would copy the reference instead of its value. Add `subs="+attributes"` to an '
        "AsciiDoc block, or `:substitutions:` to an rST `code-block`."
    )
    bad = "= Guide\n:release: 4.2\n\n[source,shell]\n----\npkg add tool-{release}\n----\n"
    good = (
        '= Guide\n:release: 4.2\n\n[source,shell,subs="+attributes"]\n----\n'
        "pkg add tool-{release}\n----\n"
    )
    follows_conditionals = "never"
