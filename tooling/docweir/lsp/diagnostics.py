"""Findings, and failures to lint at all, as diagnostics."""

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
