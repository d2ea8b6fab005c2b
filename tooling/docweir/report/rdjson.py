"""reviewdog's diagnostics, with fixes as suggestions."""

from codecs import BOM_UTF8
from typing import TextIO

from docweir.model import Edit, Finding
from docweir.report.escape import json_text, markdown
from docweir.report.report import Report

_SEVERITIES = {"error": "ERROR", "warning": "WARNING", "suggestion": "INFO"}


def write(report: Report, out: TextIO) -> None:
    diagnostics = [_diagnostic(report, path, finding) for path, finding in report.from_repository()]
    out.write(json_text({"source": {"name": "docweir"}, "diagnostics": diagnostics}) + "\n")


def _diagnostic(report: Report, path: str, finding: Finding) -> dict[str, object]:
    diagnostic: dict[str, object] = {
        # reviewdog posts the message as a Markdown comment.
        "message": markdown(report.message(finding)),
        "location": {"path": path, "range": _range(report, finding.path, finding)},
        "severity": _SEVERITIES[finding.severity],
        "code": {"value": finding.rule},
    }
    if finding.fix:
        edit = _as_one(report, finding.path, finding.fix)
        suggestion = {"range": _range(report, finding.path, edit), "text": edit.text}
        diagnostic["suggestions"] = [suggestion]
    return diagnostic


def _as_one(report: Report, path: str, fix: tuple[Edit, ...]) -> Edit:
    """Join a fix into one edit, so that nobody can accept a title without its underline."""
    file = report.sources.read(path)
    first, *others = sorted(fix, key=lambda edit: (edit.line, edit.column))
    text, last = first.text, first
    for edit in others:
        kept = slice(
            file.offset(last.end_line, last.end_column), file.offset(edit.line, edit.column)
        )
        text, last = text + file.text[kept] + edit.text, edit
    return Edit(first.line, first.column, last.end_line, last.end_column, text)


def _range(report: Report, path: str, place: Finding | Edit) -> dict[str, object]:
    return {
        "start": _position(report, path, place.line, place.column),
        "end": _position(report, path, place.end_line, place.end_column),
    }


def _position(report: Report, path: str, line: int, column: int) -> dict[str, int]:
    """Count the bytes of the line as git has it, a byte order mark included, as reviewdog does."""
    before = len(report.line(path, line)[: column - 1].encode())
    if line == 1 and (report.sources.root / path).read_bytes().startswith(BOM_UTF8):
        before += len(BOM_UTF8)
    return {"line": line, "column": before + 1}
