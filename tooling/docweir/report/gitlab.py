"""GitLab's Code Quality report."""

from typing import TextIO

from docweir.model import Finding
from docweir.report.escape import json_array, visible
from docweir.report.fingerprints import fingerprinted
from docweir.report.report import Report

_SEVERITIES = {"error": "major", "warning": "minor", "suggestion": "info"}


def write(report: Report, out: TextIO) -> None:
    out.write(json_array([_entry(report, *entry) for entry in fingerprinted(report)]))


def _entry(report: Report, path: str, finding: Finding, fingerprint: str) -> dict[str, object]:
    return {
        "description": visible(report.message(finding)),
        "check_name": finding.rule,
        "fingerprint": fingerprint,
        "severity": _SEVERITIES[finding.severity],
        "location": {"path": path, "lines": {"begin": finding.line, "end": finding.end_line}},
    }
