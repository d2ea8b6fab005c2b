"""Near misses of a directive. The parsers report them."""

from docweir.checks.rule import Rule
from docweir.model import RuleName


class Malformed(Rule, frozen=True):
    name = RuleName.MALFORMED
    severity = "error"
    summary = "A near miss of a directive, which is therefore read as text or not at all."
    explanation = (
        "It covers one colon, a capital, a misspelling, missing brackets, indentation, text after "
        "the brackets, and a piece of a directive in the middle of a line outside code, for "
        "conditionals, `include` and rST's `only`. The fix applies where the meaning is plain. To "
        "show a directive, start it with a backslash. It also reports an `ifeval` that "
        "Asciidoctor misreads: two comparisons joined by `and` or `or`, parentheses, quotes on "
        "only one side, or two kinds of quotes."
    )
    bad = "= Guide\n\nifdef::downstream[]\nAttach a subscription.\nEndif::[]\n"
    good = "= Guide\n\nifdef::downstream[]\nAttach a subscription.\nendif::[]\n"
    follows_conditionals = "never"
