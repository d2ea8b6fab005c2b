"""One line for each finding; on a terminal, also the source line with a marker."""

from typing import TextIO

from docweir.model import Finding
from docweir.report.escape import inert, log_line
from docweir.report.excerpt import excerpt
from docweir.report.folding import Listed, fold
from docweir.report.report import Report
from docweir.report.summary import counted, summary
from docweir.report.terminal import Paint, columns, painter

_LEAST_ROOM = 30


def write(report: Report, out: TextIO, folds: bool | None = None) -> None:
    """Write the findings. By default only a terminal gets folds, since programs read a pipe."""
    paint = painter(out)
    width = columns(out) if out.isatty() else None
    placed = report.from_working_directory()
    wants_folds = out.isatty() if folds is None else folds
    entries = list(fold(placed)) if wants_folds else [Listed(*pair) for pair in placed]
    lines = []
    for path, finding, folded in entries:
        lines.append(_headline(path, finding, paint))
        if width:
            lines += _source(report, finding, width, paint)
        if folded:
            files = counted(len({other.path for other in folded}), "file")
            lines.append(paint("bold", f"    ... and {len(folded):,} more like this, in {files}."))
        if width:
            lines.append("")
    if lines and not width:
        lines.append("")
    if hidden := len(placed) - len(entries):
        advice = "`docweir lint --no-fold` lists them, and --statistics counts them by rule."
        lines.append(f"{counted(hidden, 'repeat')} not shown. {advice}")
    lines.append(paint("bold", summary(report)))
    out.write("\n".join(lines) + "\n")


def _headline(path: str, finding: Finding, paint: Paint) -> str:
    place = paint("bold", log_line(f"{path}:{finding.line}:{finding.column}:"))
    words = inert(f"{finding.rule} {finding.message}")
    variants = paint("dim", f"[{', '.join(finding.variants)}]")
    return f"{place} {paint(finding.severity, finding.severity)} {words} {variants}"


def _source(report: Report, finding: Finding, width: int, paint: Paint) -> list[str]:
    line = report.line(finding.path, finding.line)
    end = finding.end_column - 1 if finding.end_line == finding.line else len(line)
    gutter = f"{finding.line:>5} | "
    shown = excerpt(line, finding.column - 1, end, max(width - len(gutter), _LEAST_ROOM))
    marker = " " * shown.indent + paint(finding.severity, "^" * shown.length)
    return [paint("dim", gutter) + shown.text, paint("dim", "| ".rjust(len(gutter))) + marker]
