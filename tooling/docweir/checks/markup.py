"""Markup that does not do what its writer meant. The parsers report it."""

from functools import cache
from pathlib import Path

from msgspec import Struct, toml

from docweir.checks.rule import Rule
from docweir.model import RuleName, Severity

# These checks always guess at what was meant, or find what leaves the text whole.
_WARNINGS = frozenset(
    (
        "CodeAsProse",
        "LiteralMarker",
        "RepeatedDefinition",
        "RepeatedEntry",
        "ShiftedCells",
        "StrayBackslash",
        "UnknownLanguage",
        "UnusedFootnote",
    )
)


class Markup(Rule, frozen=True):
    name = RuleName.MARKUP
    severity = "error"
    summary = "Markup that readers see as typed, or that makes text vanish."
    explanation = (
        "Each finding comes from a named check, such as `Structure.Markup.StrayBacktick`, which "
        "settings and comments can name as they name a rule. "
        "A finding is a warning where the characters may be meant as they are, such as a lone "
        "asterisk, or code that is in no block. "
        "Directives and roles of extensions are not errors. To show markup on purpose, "
        "escape it or put it in code. The fix applies where the meaning is plain."
    )
    bad = "= Guide\n\nThe agent reports:\n* Fan speed\n* Inlet temperature\n"
    good = "= Guide\n\nThe agent reports:\n\n* Fan speed\n* Inlet temperature\n"


class Example(Struct):
    bad: str
    good: str


class CheckInfo(Struct, forbid_unknown_fields=True):
    """A check, as its file in `markup_checks` describes it."""

    summary: str
    examples: dict[str, Example]  # By format.
    files: dict[str, str] = {}  # Other files that the examples need.
    page: str = ""  # Where the examples must lie, if that matters.


def default_level(check: str) -> Severity:
    """Return the level of a check, by its full name, where the settings give it none."""
    return "warning" if check.rpartition(".")[2] in _WARNINGS else Markup.severity


def read_checks() -> dict[str, CheckInfo]:
    """Return each check's description, by its full name. Lint needs only the names."""
    return {n: toml.decode(file.read_bytes(), type=CheckInfo) for n, file in check_files().items()}


@cache
def check_files() -> dict[str, Path]:
    """Return the file with each check's summary and examples, by the check's full name."""
    files = sorted(Path(__file__).with_name("markup_checks").glob("*.toml"))
    return {f"{Markup.name}.{file.stem}": file for file in files}
