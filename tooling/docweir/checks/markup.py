"""Markup that does not do what its writer meant. The parsers report it."""

from functools import cache
from pathlib import Path

from docweir.checks.rule import Rule
from docweir.model import RuleName


class Markup(Rule, frozen=True):
    name = RuleName.MARKUP
    severity = "error"
    summary = "Markup that readers see as typed, or that makes text vanish."
    explanation = (
        "In AsciiDoc: a list, heading or title that runs into the text above it; a printed `+`; "
        "an unpaired mark; a broken macro; a lost admonition or title; shifted table cells; "
        "Markdown and HTML; code that flows as prose. In rST: what Sphinx would reject, and what "
        "it misreads in silence, such as backticks that reach the page and a directive with one "
        "colon. In Markdown: marks and links that are printed, a `<name>` that is taken for a tag, "
        "and syntax that is not turned on. "
        "Directives and roles of extensions are not errors. To show markup on purpose, "
        "escape it or put it in code. The fix applies where the meaning is plain."
    )
    bad = "= Guide\n\nThe agent reports:\n* Fan speed\n* Inlet temperature\n"
    good = "= Guide\n\nThe agent reports:\n\n* Fan speed\n* Inlet temperature\n"


@cache
def check_files() -> dict[str, Path]:
    """Return the file with each check's summary and examples, by the check's full name."""
    files = sorted(Path(__file__).with_name("markup_checks").glob("*.toml"))
    return {f"{Markup.name}.{file.stem}": file for file in files}
