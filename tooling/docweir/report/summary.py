"""The last lines of every report."""

from collections import Counter
from collections.abc import Iterator

from docweir.model import SEVERITIES
from docweir.report.escape import log_line
from docweir.report.report import Report


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def summary(report: Report) -> str:
    scope = f" since {report.since}" if report.since else ""
    new = "new " if report.since else ""
    sentences = [f"Fixed {counted(report.fixed, 'finding')}."] if report.fixed else []
    if report.findings:
        levels = Counter(finding.severity for finding in report.findings)
        counts = [counted(levels[s], new + s) for s in reversed(SEVERITIES) if levels[s]]
        files = counted(len({finding.path for finding in report.findings}), "file")
        sentences.append(f"{', '.join(counts)} in {files}{scope}.")
    else:
        sentences.append(f"No {new}findings{scope}.")
    if list(report.variants) not in ([], ["default"]):
        sentences.append(f"Checked {', '.join(report.variants)}.")
    if report.unread:
        sentences.append(f"Not checked: {counted(report.unread, 'page')} that extensions read.")
    return log_line(" ".join([*sentences, *_fixes(report)]))


def _fixes(report: Report) -> Iterator[str]:
    safe, unsafe = report.unproven
    up_to = "Up to " if safe or unsafe else ""
    if safe := safe or sum(1 for finding in report.findings if finding.fix):
        yield f"{up_to}{safe:,} can be fixed with --fix."
    if unsafe := unsafe or sum(1 for finding in report.findings if finding.unsafe_fix):
        yield f"{up_to}{unsafe:,} {'more ' if safe else ''}can be fixed with --fix --unsafe-fixes."
