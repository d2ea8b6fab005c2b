"""A rule as `docweir rules`, the rule reference and the reports describe it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from docweir.model.findings import Severity


@dataclass(frozen=True)
class Rule:
    name: str
    severity: Severity
    summary: str  # One sentence: what it reports.
    explanation: str = ""  # Why that matters, what it passes by, and what its fix does.
    bad: str = ""
    good: str = ""
    example_file: str = "guide.adoc"
    # Other files that the examples need. Without settings among them, the examples have the
    # variants "upstream" and "downstream", each of which sets its own name.
    example_context: Mapping[str, str] = field(default_factory=dict)
