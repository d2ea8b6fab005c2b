"""Applying fixes: in memory until nothing is left to fix, then to the files."""

import codecs
import difflib
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from docweir.errors import DocweirError
from docweir.model import Edit, Finding
from docweir.project import Project
from docweir.source import decode
from docweir.source.atomic import replace_file

# Fixes that touch the same text take a round each. Rules that undo each other never finish.
_MOST_ROUNDS = 20
_LINE_END = re.compile(r"\r\n?|\n")


@dataclass
class Fixed:
    project: Project  # As it is after the fixes.
    remaining: list[Finding]
    count: int = 0
    before: dict[str, bytes] = field(default_factory=dict)
    after: dict[str, bytes] = field(default_factory=dict)


def fix_all(
    project: Project, findings: list[Finding], check: Callable[[Project], list[Finding]]
) -> Fixed:
    """Fix these findings, and whatever `check` then finds, without writing anything."""
    fixed = Fixed(project, findings)
    for _ in range(_MOST_ROUNDS):
        fixable = [finding for finding in fixed.remaining if finding.fix]
        if not fixable:
            return fixed
        for path, own in groupby(fixable, key=lambda finding: finding.path):
            data = fixed.project.sources.raw(path)
            if decode(path, data) != fixed.project.sources.read(path).text:
                raise _changed_meanwhile(path)
            fixes = list(_compatible(own))
            fixed.before.setdefault(path, data)
            fixed.after[path] = apply_edits(data, [edit for fix in fixes for edit in fix])
            fixed.count += len(fixes)
        fixed.project = fixed.project.with_unsaved({**project.sources.unsaved, **fixed.after})
        fixed.remaining = check(fixed.project)
    raise DocweirError(
        f"{fixable[0].path}:{fixable[0].line}: the fixes of {fixable[0].rule} never settle, so "
        "nothing was changed. Check that no rule matches its replacement."
    )


def _compatible(findings: Iterable[Finding]) -> Iterator[tuple[Edit, ...]]:
    """The fixes that do not touch the text of an earlier one."""
    taken: dict[int, list[Edit]] = {}
    for finding in findings:
        edits = finding.fix or ()
        lines = [(n, edit) for edit in edits for n in range(edit.line, edit.end_line + 1)]
        if not any(_touch(edit, other) for n, edit in lines for other in taken.get(n, ())):
            for number, edit in lines:
                taken.setdefault(number, []).append(edit)
            yield edits


def _touch(a: Edit, b: Edit) -> bool:
    starts = max((a.line, a.column), (b.line, b.column))
    return starts <= min((a.end_line, a.end_column), (b.end_line, b.end_column))


def apply_edits(data: bytes, edits: Sequence[Edit]) -> bytes:
    """The file with the edits made, and its byte order mark and line ends as they were."""
    mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
    text = data[len(mark) :].decode()
    ends = list(_LINE_END.finditer(text))
    starts = [0, *(end.end() for end in ends)]
    parts: list[str] = []
    done = 0
    for edit in sorted(edits, key=lambda edit: (edit.line, edit.column)):
        line_end = ends[min(edit.line, len(ends)) - 1][0] if ends else "\n"
        parts += (
            text[done : starts[edit.line - 1] + edit.column - 1],
            edit.text.replace("\n", line_end),
        )
        done = starts[edit.end_line - 1] + edit.end_column - 1
    return mark + "".join((*parts, text[done:])).encode()


def write(fixed: Fixed) -> None:
    root = fixed.project.settings.root
    for path, data in fixed.before.items():
        if (root / path).read_bytes() != data:
            raise _changed_meanwhile(path)
        if not os.access(root / path, os.W_OK):
            raise DocweirError(f"{path}: is read-only, so nothing was fixed")
    for path, data in fixed.after.items():
        try:
            replace_file(root / path, data)
        except OSError as error:
            raise DocweirError(f"{path}: left as it was: {error.strerror}") from None


def _changed_meanwhile(path: str) -> DocweirError:
    return DocweirError(f"{path}: changed while it was being checked, so nothing was fixed")


def unified_diff(fixed: Fixed) -> Iterator[str]:
    """The fixes as a patch that applies in the working directory."""
    for path in sorted(fixed.after):
        name = os.path.relpath(fixed.project.settings.root / path).replace(os.sep, "/")
        old, new = (
            re.findall(r"[^\n]*\n|[^\n]+", version[path].decode())
            for version in (fixed.before, fixed.after)
        )
        for line in difflib.unified_diff(old, new, f"a/{name}", f"b/{name}"):
            yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
