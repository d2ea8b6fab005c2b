"""Findings as people and CI services read them. Each format is a module with a `write`."""

from importlib import import_module
from typing import TextIO

from docweir.report.escape import log_line as inert
from docweir.report.report import Report
from docweir.report.summary import summary

__all__ = ["FORMATS", "Report", "inert", "write_report"]

FORMATS = ("text", "json", "github", "sarif", "gitlab", "rdjson")


def write_report(format: str, report: Report, out: TextIO, err: TextIO) -> None:
    """Write the report to `out`. The summary of a machine format goes to `err`."""
    import_module(f"{__name__}.{format}").write(report, out)
    if format != "text":
        out.flush()
        err.write(summary(report) + "\n")
