"""The number of findings of each rule, and of each check."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple, TextIO

from docweir.model import SEVERITIES, Finding, Severity, full_name
from docweir.report.escape import log_line
from docweir.report.report import Report
from docweir.report.summary import counted
from docweir.report.terminal import painter


class _Row(NamedTuple):
    rule: str
    severity: Severity
    findings: int
    files: int


def write_table(report: Report, out: TextIO) -> None:
    paint, rows = painter(out), _rows(report.findings, full_name)
    digits = max((len(f"{row.findings:,}") for row in rows), default=0)
    letters = max((len(row.rule) for row in rows), default=0)
    lines = [
        f"{findings:>{digits},}  {paint(severity, severity.ljust(max(map(len, SEVERITIES))))}  "
        f"{log_line(rule):<{letters}}  {paint('dim', 'in ' + counted(files, 'file'))}\n"
        for rule, severity, findings, files in rows
    ]
    out.write("".join(lines) + "\n" * bool(lines))


def write_json(report: Report, out: TextIO) -> None:
    rows = []
    for rule, severity, count, files in _rows(report.findings, lambda finding: finding.rule):
        row = {"rule": rule, "severity": severity, "count": count, "files": files}
        own = (f for f in report.findings if f.check and (f.rule, f.severity) == (rule, severity))
        checks = dict(Counter(finding.check for finding in own).most_common())
        rows.append({**row, "checks": checks} if checks else row)
    out.write(json.dumps(rows, indent=2) + "\n")


def _rows(findings: Iterable[Finding], name_of: Callable[[Finding], str]) -> list[_Row]:
    """Count the findings by name: the most severe first, and among those the commonest."""
    by_rule: dict[tuple[str, Severity], list[Finding]] = defaultdict(list)
    for finding in findings:
        by_rule[name_of(finding), finding.severity].append(finding)
    rows = (_Row(*key, len(own), len({f.path for f in own})) for key, own in by_rule.items())
    return sorted(rows, key=lambda row: (-SEVERITIES.index(row.severity), -row.findings, row.rule))
