"""Where a comment can stand that suppresses one finding, and that readers do not notice."""

from collections.abc import Iterator

from docweir.checks import Survey
from docweir.lint.proof.batch import apply_edits
from docweir.model import Edit, Finding, Reading, full_name
from docweir.project import Project
from docweir.source import Span

_MOST_TRIES = 12


def suppression(survey: Survey, finding: Finding) -> Edit | None:
    """Return an edit that puts `docweir: next` before the finding's smallest block, or None."""
    project, path = survey.project, finding.path
    if path not in survey.markup_files:
        return None
    file, before = project.sources.read(path), _shape(_read(survey, project, finding))
    lines = survey.format_of(path).comment(f"docweir: next {full_name(finding)}")
    for number in list(_block_starts(file.lines, finding.line))[:_MOST_TRIES]:
        line = "".join(file.lines[number - 1 : number])
        for indent in dict.fromkeys(("", line[: len(line) - len(line.lstrip())])):
            text = "".join(f"{indent}{own}\n" if own else "\n" for own in lines)
            edit = Edit(number, 1, number, 1, text)
            data = apply_edits(project.sources.raw(path), [edit])
            after = _read(
                survey, project.with_unsaved({**project.sources.unsaved, path: data}), finding
            )
            start, moved = (
                file.offset(number, 1),
                file.offset(finding.line, finding.column) + len(text),
            )
            added = (
                c for c in after.comments if Span(path, start, start + len(text)).contains(c.span)
            )
            reaches = any(c.next_block is None or moved < c.next_block.end for c in added)
            if reaches and _shape(after) == before:
                return edit
    return None


def _block_starts(lines: list[str], line: int) -> Iterator[int]:
    """Yield the line, and then each earlier one that may start a block."""
    for number in range(line, 0, -1):
        if number == 1 or lines[number - 2].strip() in ("", "+") or number == line:
            yield number


def _read(survey: Survey, project: Project, finding: Finding) -> Reading:
    page, variants = survey.markup_files[finding.path], project.settings.variants
    variant = variants[next(iter(finding.variants or variants))]
    forced = frozenset(
        branch.directive for branch in project.outline(page.path, page.format).branches
    )
    return project.read(page, variant, alone=True, forced=forced)


def _shape(reading: Reading) -> list[tuple[str, str, int, int, str]]:
    return [(b.kind, b.name, b.number, len(b.children), b.string) for b in reading.tree.walk()]
