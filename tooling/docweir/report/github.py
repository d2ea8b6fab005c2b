"""GitHub Actions workflow commands, which become annotations on a pull request."""

from typing import TextIO

from docweir.model import SEVERITIES, Finding
from docweir.report.escape import inert
from docweir.report.report import Report

_COMMANDS = {"error": "error", "warning": "warning", "suggestion": "notice"}
_MESSAGE_CHARACTERS = 4096
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def write(report: Report, out: TextIO) -> None:
    # GitHub annotates only the first few of a job. The rest are still lines in its log.
    placed = sorted(report.from_repository(), key=lambda pair: -SEVERITIES.index(pair[1].severity))
    out.write("".join(_command(report, path, finding) for path, finding in placed))


def _command(report: Report, path: str, finding: Finding) -> str:
    properties: dict[str, object] = {"file": path, "line": finding.line}
    if finding.end_line == finding.line:
        properties |= {"col": finding.column, "endLine": finding.line}
        properties["endColumn"] = finding.end_column
    else:  # GitHub refuses columns on a range of lines.
        properties["endLine"] = finding.end_line
    properties["title"] = finding.rule
    listed = ",".join(
        f"{key}={inert(str(value).translate(_IN_PROPERTY))}" for key, value in properties.items()
    )
    # The log shows only the message, so it repeats the place.
    place = f"{path}:{finding.line}:{finding.column}"
    message = inert(f"{place}: {finding.rule} {report.message(finding)}")[:_MESSAGE_CHARACTERS]
    return f"::{_COMMANDS[finding.severity]} {listed}::{message.translate(_IN_MESSAGE)}\n"
