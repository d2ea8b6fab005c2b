"""What the preview has to tell the writer: lint's findings and Sphinx's warnings, in one list."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from multiprocessing.connection import Connection

from msgspec import Struct

from docweir.build import BuildWarning, Outcome
from docweir.build.outcome import KINDS_OF_RULES, distinct_warnings
from docweir.errors import describe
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
            workspace.project.is_previewed = True
            chosen = workspace.refresh().settings.select(variants)
            found = workspace.lint().findings_in(chosen)
            pipe.send([own for own in found if own.reaches(workspace.settings.report_level)])
        except Exception as error:
            pipe.send(describe(error))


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
    for warning, variants in distinct_warnings(outcomes):
        if not any(_same_cause(warning, error) for error in errors[warning.path]):
            place = f"{warning.path}:{warning.line}" if warning.line else warning.path
            severity: Severity = "warning" if warning.harmless else "error"
            found.append(Note(warning.path, place, severity, "Sphinx", warning.message, variants))
    return sorted(found, key=lambda n: (n.path not in last_saved, -SEVERITIES.index(n.severity)))


def _same_cause(warning: BuildWarning, finding: Finding) -> bool:
    """Tell whether both are of one fault, although Sphinx gives the first line of its block."""
    if warning.line == finding.line:
        return True
    is_alike = warning.kind.startswith(KINDS_OF_RULES.get(finding.rule, ()))
    names = re.findall(r"'[^']+'", warning.message)
    return is_alike and any(name in finding.message for name in names)
