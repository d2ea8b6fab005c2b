"""What is known of a rule below the layer that runs it."""

from collections.abc import Iterable, Mapping
from enum import StrEnum

from msgspec import Struct

from docweir.model.findings import Change, Problem, Severity
from docweir.source import Span


class RuleName(StrEnum):
    """The rules that parsers report. Each has a class in `checks`, which describes it."""

    BROKEN_XREF = "References.BrokenXref"
    CALLOUTS = "Structure.Callouts"
    DUPLICATE_ID = "References.DuplicateId"
    GARBLED_CODE = "Content.GarbledCode"
    INCOMPLETE_ROW = "Structure.IncompleteRow"
    LIST_RESTART = "Structure.ListRestart"
    MALFORMED = "Conditionals.Malformed"
    MARKUP = "Structure.Markup"
    MISSING_FILE = "References.MissingFile"
    NOT_EXPANDED = "Attributes.NotExpanded"
    OTHER_COMPONENT = "References.OtherComponent"
    SECTION_LEVEL = "Structure.SectionLevel"
    STRAY_INDENT = "Structure.StrayIndent"
    UNBALANCED = "Conditionals.Unbalanced"
    UNCLOSED_BLOCK = "Structure.UnclosedBlock"
    UNDEFINED = "Attributes.Undefined"
    UNSUPPORTED = "Structure.Unsupported"


def new_problem(name: str, span: Span, message: str, fix: Iterable[Change] = ()) -> Problem:
    """Return a problem of the rule `name`. A name with no dot is a check of `Structure.Markup`."""
    rule, check = (name, None) if "." in name else (RuleName.MARKUP, name)
    return Problem(rule, span, message, tuple(fix), check=check)


class RuleInfo(Struct, frozen=True):
    """A rule as `docweir rules`, the rule reference and the reports describe it."""

    name: str
    severity: Severity
    summary: str  # One sentence: what it reports.
    explanation: str = ""  # Why that matters, what it passes by, and what its fix does.
    bad: str = ""
    good: str = ""
    example_file: str = "guide.adoc"
    # Other files that the examples need. Without settings among them, the examples have the
    # variants "upstream" and "downstream", each of which sets its own name.
    example_context: Mapping[str, str] = {}
