"""Problems, as one reading has them, and findings, as users get them."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from docweir.source import Span

Severity = Literal["suggestion", "warning", "error"]
SEVERITIES: tuple[Severity, ...] = ("suggestion", "warning", "error")


class Change(Struct, frozen=True, array_like=True, gc=False):
    """New text for a span. Its line ends are "\\n", whatever the file uses."""

    span: Span
    text: str
    reads_as: str | None = None  # In a rewording of prose, what readers are to get for the span.


class Problem(Struct, frozen=True, array_like=True, gc=False):
    """What one rule found in one reading. Lint merges those with the same rule and start."""

    rule: str
    span: Span
    message: str
    fix: tuple[Change, ...] = ()
    is_unsafe: bool = False  # Its fix needs a writer's judgement.
    check: str | None = None  # Which of the rule's named checks found it.
    is_certain: bool = True
    is_project_wide: bool = False  # All with its message have one cause, and make one finding.

    def uncertain(self, is_uncertain: bool = True) -> "Problem":
        """Return the problem as a guess, or as one that reaches no reader: a warning at most."""
        return replace(self, is_certain=False) if is_uncertain else self


class Edit(Struct, frozen=True, gc=False):
    """One part of a fix, in the finding's own file, counted as findings are."""

    line: int
    column: int
    end_line: int
    end_column: int
    text: str


class Finding(Struct, frozen=True, gc=False):
    """One cause. Lines and columns count characters from 1, and the end is exclusive."""

    path: str  # From the project root; reports rebase it.
    line: int
    column: int
    end_line: int
    end_column: int
    rule: str
    severity: Severity
    message: str
    variants: tuple[str, ...]
    fix: tuple[Edit, ...] | None = None
    unsafe_fix: tuple[Edit, ...] | None = None
    check: str | None = None  # Which of the rule's named checks found it.

    def reaches(self, severity: Severity) -> bool:
        return SEVERITIES.index(self.severity) >= SEVERITIES.index(severity)


def rule_at(finding: Finding) -> tuple[str, int, int, str]:
    """Return a finding's place and rule, by which two runs know it for the same."""
    return finding.path, finding.line, finding.column, finding.rule


def full_name(found: Problem | Finding) -> str:
    """Return the narrowest name that settings and comments know it by: "Style.Rule.Check"."""
    return f"{found.rule}.{found.check}" if found.check else found.rule
