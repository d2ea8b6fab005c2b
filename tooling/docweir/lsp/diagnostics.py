"""Findings, and failures to lint at all, as diagnostics."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types as lsp

from docweir.lsp.session import Session, uri_of
from docweir.model import Finding

SOURCE = "docweir"
_SEVERITIES = {
    "error": lsp.DiagnosticSeverity.Error,
    "warning": lsp.DiagnosticSeverity.Warning,
    "suggestion": lsp.DiagnosticSeverity.Information,
}
_PLACE = re.compile(r"([^:\n]+):(?:(\d+):|.*\(at line (\d+))?")


def diagnostic(session: Session, finding: Finding) -> lsp.Diagnostic:
    message = finding.message
    if 0 < len(finding.variants) < len(session.workspace.settings.variants):
        message += f" [{', '.join(finding.variants)}]"
    return lsp.Diagnostic(
        session.range_of(finding.path, finding),
        message,
        _SEVERITIES[finding.severity],
        code=finding.rule,
        source=SOURCE,
        data={"variants": finding.variants},
    )


class Published:
    """What the client has of one project, so that only the files that change are sent again."""

    def __init__(self) -> None:
        self._findings: dict[str, list[Finding]] = {}

    def update(
        self, session: Session, findings: list[Finding], edited: list[str]
    ) -> Iterator[tuple[str, list[lsp.Diagnostic]]]:
        """By URI. The edited files come first, whether their findings have changed or not."""
        before, self._findings = self._findings, defaultdict(list)
        for finding in findings:
            self._findings[finding.path].append(finding)
        for path in dict.fromkeys((*edited, *self._findings, *before)):
            own = self._findings.get(path, [])
            if path in edited or own != before.get(path, []):
                yield session.uri(path), [diagnostic(session, finding) for finding in own]


def failure(root: Path, message: str) -> tuple[str, lsp.Diagnostic] | None:
    """A failure at the file and line that its message starts with, if it names one."""
    place = _PLACE.match(message)
    if not place or not (root / place[1]).is_file():
        return None
    line = int(place[2] or place[3] or 1) - 1
    whole_line = lsp.Range(lsp.Position(line, 0), lsp.Position(line + 1, 0))
    severity = lsp.DiagnosticSeverity.Error
    return uri_of(root / place[1]), lsp.Diagnostic(whole_line, message, severity, source=SOURCE)
