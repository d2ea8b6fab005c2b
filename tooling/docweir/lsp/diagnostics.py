"""Findings, and failures to lint at all, as diagnostics."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types as lsp

from docweir.errors import FileError
from docweir.lsp.session import Session, uri_of
from docweir.model import Finding

SOURCE = "docweir"
_SEVERITIES = {
    "error": lsp.DiagnosticSeverity.Error,
    "warning": lsp.DiagnosticSeverity.Warning,
    "suggestion": lsp.DiagnosticSeverity.Information,
}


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
        self._sent: dict[str, object] = {}  # By path: all that its diagnostics were made from.

    def update(
        self, session: Session, findings: list[Finding], edited: list[str]
    ) -> Iterator[tuple[str, list[lsp.Diagnostic]]]:
        """Yield the URI and diagnostics of each edited file, and then of others that changed."""
        by_path: dict[str, list[Finding]] = defaultdict(list)
        for finding in findings:
            by_path[finding.path].append(finding)
        # The client's columns depend on the text, and the messages on the number of variants.
        variants, before = len(session.workspace.settings.variants), self._sent
        self._sent = {path: (own, session.file(path), variants) for path, own in by_path.items()}
        for path in dict.fromkeys((*edited, *self._sent, *before)):
            if path in edited or self._sent.get(path) != before.get(path):
                yield session.uri(path), [diagnostic(session, finding) for finding in by_path[path]]


def failure(root: Path, error: Exception | None) -> tuple[str, lsp.Diagnostic] | None:
    """Place an error at its file and line, if it has one."""
    if not isinstance(error, FileError) or not (root / error.path).is_file():
        return None
    line = max(error.line - 1, 0)
    whole_line = lsp.Range(lsp.Position(line, 0), lsp.Position(line + 1, 0))
    severity = lsp.DiagnosticSeverity.Error
    return uri_of(root / error.path), lsp.Diagnostic(
        whole_line, str(error), severity, source=SOURCE
    )
