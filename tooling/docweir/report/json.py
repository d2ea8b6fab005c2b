"""One array of findings, for scripts and editors."""

from typing import TextIO

from msgspec import to_builtins

from docweir.report.escape import json_array
from docweir.report.report import Report


def write(report: Report, out: TextIO) -> None:
    placed = report.from_working_directory()
    out.write(json_array([{**to_builtins(finding), "path": path} for path, finding in placed]))
