"""What the preview has to tell the writer: lint's findings and Sphinx's warnings, in one list."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from multiprocessing.connection import Connection

from msgspec import Struct

from docweir.build import BuildWarning, Outcome
from docweir.build.outcome import KINDS_OF_RULES
from docweir.errors import DocweirError
from docweir.model import SEVERITIES, Finding, Severity
from docweir.settings import Settings
from docweir.workspace import Workspace


class Note(Struct, frozen=True):
    path: str
    place: str
    severity: Severity
    rule: str
    message: str
    variants: tuple[str, ...]


def keep_linting(pipe: Connection, settings: Settings, variants: Sequence[str]) -> None:
    """Answer each request on a worker's pipe with the findings, or with why there are none."""
    config = settings.root / settings.file if settings.file else None
    workspace = None
    while pipe.recv():
        try:
            workspace = workspace or Workspace.open(
                settings.root, config=config, attributes=settings.overrides
            )
            chosen = workspace.refresh().settings.select(variants)
            pipe.send(workspace.lint().findings_in(chosen))
        except (DocweirError, OSError) as error:
            pipe.send(str(error))


def notes(
    findings: Sequence[Finding], outcomes: Mapping[str, Outcome], last_saved: Collection[str]
) -> list[Note]:
    """List the notes, with those of the files last saved first, and then by severity."""
    found = [
        Note(f.path, f"{f.path}:{f.line}:{f.column}", f.severity, f.rule, f.message, f.variants)
        for f in findings
    ]
    errors: dict[str, list[Finding]] = defaultdict(list)
    for finding in findings:
        errors[finding.path] += [finding] if finding.reaches("error") else []
    found += _sphinx_notes(outcomes, errors)
    return sorted(found, key=lambda n: (n.path not in last_saved, -SEVERITIES.index(n.severity)))


def _same_cause(warning: BuildWarning, finding: Finding) -> bool:
    """Tell whether both are of one fault, although Sphinx gives the first line of its block."""
    if warning.line == finding.line:
        return True
    is_alike = warning.kind.startswith(KINDS_OF_RULES.get(finding.rule, ()))
    names = re.findall(r"'[^']+'", warning.message)
    return is_alike and any(name in finding.message for name in names)


def _sphinx_notes(
    outcomes: Mapping[str, Outcome], errors: Mapping[str, Sequence[Finding]]
) -> Iterator[Note]:
    variants: dict[BuildWarning, list[str]] = {}
    for name, outcome in outcomes.items():
        for warning in outcome.warnings:
            if not any(_same_cause(warning, error) for error in errors.get(warning.path, ())):
                variants.setdefault(warning, []).append(name)
    for warning, names in sorted(variants.items()):
        place = f"{warning.path}:{warning.line}" if warning.line else warning.path
        severity: Severity = "warning" if warning.harmless else "error"
        yield Note(warning.path, place, severity, "Sphinx", warning.message, tuple(names))
