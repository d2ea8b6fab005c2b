"""The last lines of every report."""

from collections import Counter
from collections.abc import Iterator

from docweir.model import SEVERITIES
from docweir.report.escape import log_line
from docweir.report.report import Report

_MOST_NAMED = 3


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
    if hidden := [counted(n, new + s) for s in SEVERITIES[::-1] if (n := report.hidden.get(s))]:
        sentences.append(f"Below the report level: {', '.join(hidden)}.")
    if list(report.variants) not in ([], ["default"]):
        sentences.append(f"Checked {', '.join(report.variants)}.")
    if left_out := list(_not_checked(report)):
        sentences.append(f"Not checked: {'; '.join(left_out)}.")
    return log_line(" ".join([*sentences, *_fixes(report)]))


def _not_checked(report: Report) -> Iterator[str]:
    if skipped := report.skipped:
        more = f" and {len(skipped) - _MOST_NAMED:,} more" if skipped[_MOST_NAMED:] else ""
        yield f"{', '.join(skipped[:_MOST_NAMED])}{more}, where no page is read"
    if report.unread:
        yield f"{counted(report.unread, 'page')} that extensions read"
    if report.unchecked:
        which = "to other projects" if report.asked_sphinx else "that only --sphinx can check"
        yield f"{counted(report.unchecked, 'reference')} {which}"


def _fixes(report: Report) -> Iterator[str]:
    safe, unsafe = report.unproven
    up_to = "Up to " if safe or unsafe else ""
    if safe := safe or sum(1 for finding in report.findings if finding.fix):
        yield f"{up_to}{safe:,} can be fixed with --fix."
    if unsafe := unsafe or sum(1 for finding in report.findings if finding.unsafe_fix):
        yield f"{up_to}{unsafe:,} {'more ' if safe else ''}can be fixed with --fix --unsafe-fixes."
