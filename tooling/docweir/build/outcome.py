"""What comes of building one variant."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from docweir.model import RuleName

# Sphinx's kinds of warning for the faults that a rule reports too.
KINDS_OF_RULES: dict[str, tuple[str, ...]] = {
    RuleName.BROKEN_XREF: ("ref.", "myst.xref_missing"),
    RuleName.MISSING_FILE: ("image.not_readable", "download.not_readable", "toc."),
    RuleName.UNDEFINED: ("myst.substitution",),
    RuleName.MARKUP: ("docutils", "myst.directive", "myst.role_unknown", "myst.topmatter"),
}


class OutputError(Exception):
    """A page or a book that cannot be written. It fails its variant, and not the command."""


class BuildWarning(NamedTuple):
    path: str  # From the project root; "" when no file is to blame.
    line: int  # 0 when it concerns the whole file.
    message: str
    kind: str = ""  # Sphinx's name for it, as `suppress_warnings` takes it.
    harmless: bool = False  # Readers lose nothing by it.


@dataclass(frozen=True)
class Outcome:
    warnings: tuple[BuildWarning, ...] = ()
    failure: str | None = None  # Why there is no output.
    pages: int = 0
    unread: int = 0  # Those of the pages that lint has not read, such as notebooks.
    # In the preview, all that the site depends on. It is no part of the result.
    files: frozenset[str] = field(default=frozenset(), compare=False)

    def is_publishable(self, *, strict: bool) -> bool:
        if self.failure:
            return False
        return not strict or all(warning.harmless for warning in self.warnings)


def distinct_warnings(
    outcomes: Mapping[str, Outcome],
) -> list[tuple[BuildWarning, tuple[str, ...]]]:
    """List each warning once, in order, with the variants that have it."""
    variants: dict[BuildWarning, tuple[str, ...]] = {}
    for name, outcome in outcomes.items():
        for warning in outcome.warnings:
            variants[warning] = (*variants.get(warning, ()), name)
    return sorted(variants.items())
