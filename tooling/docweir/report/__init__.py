"""Findings as people and CI services read them. Each format is a module with a `write`."""

from importlib import import_module
from typing import TextIO

from docweir.report import text
from docweir.report.report import Report
from docweir.report.summary import summary

__all__ = ["FORMATS", "Report", "write_report", "write_statistics"]

FORMATS = ("text", "json", "github", "sarif", "gitlab", "rdjson")


def write_report(
    format: str, report: Report, out: TextIO, err: TextIO, folds: bool | None = None
) -> None:
    """Write the report to `out`. The summary of a machine format goes to `err`."""
    if format == "text":
        text.write(report, out, folds)
        return
    import_module(f"{__name__}.{format}").write(report, out)
    out.flush()
    err.write(summary(report) + "\n")


def write_statistics(format: str, report: Report, out: TextIO, err: TextIO) -> None:
    """Write the counts in place of the findings, unless a CI service is to read those."""
    from docweir.report import statistics

    if format == "text":
        statistics.write_table(report, out)
        out.write(summary(report) + "\n")
    elif format == "json":
        statistics.write_json(report, out)
        err.write(summary(report) + "\n")
    else:
        statistics.write_table(report, err)
        write_report(format, report, out, err)
