"""Fixes that are made together, and the way back from the fixed text to the text as it was."""

import codecs
import re
from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from docweir.errors import DocweirError
from docweir.lint.verdicts import Fix
from docweir.model import Change, Edit
from docweir.source import SourceFile, Sources, Span, decode

_LINE_END = re.compile(r"\r\n?|\n")


def is_rewording(fix: Fix) -> bool:
    """Tell whether a fix changes words, rather than markup."""
    return any(change.reads_as is not None for change in fix)


def compatible(fixes: Iterable[Fix]) -> list[Fix]:
    """Return the fixes that do not touch the text of an earlier one."""
    taken: list[Span] = []
    chosen = []
    for fix in fixes:
        if not any(_touches(change.span, taken) for change in fix):
            chosen.append(fix)
            for change in fix:
                insort(taken, change.span)
    return chosen


def _touches(span: Span, taken: Sequence[Span]) -> bool:
    index = bisect_left(taken, span)
    near = taken[max(index - 1, 0) : index + 1]
    return any(s.path == span.path and s.start <= span.end and span.start <= s.end for s in near)


class Batch:
    """Compatible fixes, to be made together."""

    def __init__(self, fixes: Iterable[Fix]) -> None:
        self.fixes = list(fixes)
        # By file: each change, with its fix, and with where its text starts in the fixed file.
        self._changes: dict[str, list[tuple[int, Change, Fix]]] = defaultdict(list)
        growth: dict[str, int] = defaultdict(int)
        parts = ((change, fix) for fix in self.fixes for change in fix)
        for change, fix in sorted(parts, key=lambda part: part[0].span):
            span = change.span
            self._changes[span.path].append((span.start + growth[span.path], change, fix))
            growth[span.path] += len(change.text) - (span.end - span.start)
        self.paths = list(self._changes)

    def applied(self, sources: Sources) -> dict[str, bytes]:
        """Return the new content of each file that it changes."""
        contents = {}
        for path, own in self._changes.items():
            file, data = sources.read(path), sources.raw(path)
            if decode(path, data) != file.text:
                raise changed_meanwhile(path)
            contents[path] = apply_edits(data, as_edits(file, (change for _, change, _ in own)))
        return contents

    def touching(self, span: Span) -> Iterator[Fix]:
        """Yield the fixes that change this text, or the place just before or after it."""
        own = self._changes.get(span.path, ())
        first = bisect_left(own, span.start, key=lambda entry: entry[1].span.end)
        last = bisect_right(own, span.end, key=lambda entry: entry[1].span.start)
        return (fix for _, _, fix in own[first:last])

    def origin(self, span: Span) -> Span:
        """Return where text of the fixed files was. New text stands for all that it replaced."""
        start, end = span.start, span.end
        if found := self._last_from(span.path, start):
            offset, change, _ = found
            past = start - offset - len(change.text)
            start = change.span.start if past < 0 else change.span.end + past
        if found := self._last_from(span.path, end - 1):
            offset, change, _ = found
            end = change.span.end + max(end - offset - len(change.text), 0)
        return Span(span.path, start, max(start, end))

    def moved(self, span: Span) -> Span:
        """Return where text lies in the fixed files. It is the opposite of `origin`."""
        if not (own := self._changes.get(span.path)):
            return span

        def offset(old: int) -> int:
            if not (index := bisect_left(own, old, key=lambda entry: entry[1].span.start)):
                return old
            start, change, _ = own[index - 1]
            return start + len(change.text) + max(old - change.span.end, 0)

        return Span(span.path, offset(span.start), offset(span.end))

    def maker_of(self, span: Span) -> tuple[Fix, Change, int] | None:
        """Return the fix and change whose new text holds this span, and the span's offset in it."""
        if found := self._last_from(span.path, span.start):
            offset, change, fix = found
            if span.end <= offset + len(change.text):
                return fix, change, span.start - offset
        return None

    def _last_from(self, path: str, offset: int) -> tuple[int, Change, Fix] | None:
        own = self._changes.get(path, ())
        index = bisect_right(own, offset, key=lambda entry: entry[0])
        return own[index - 1] if index else None


def as_edits(file: SourceFile, changes: Iterable[Change]) -> tuple[Edit, ...]:
    return tuple(
        Edit(*file.position(change.span.start), *file.position(change.span.end), change.text)
        for change in changes
    )


def apply_edits(data: bytes, edits: Sequence[Edit]) -> bytes:
    """Return the file with the edits made, and its byte order mark and line ends as they were."""
    mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
    text = data[len(mark) :].decode()
    starts = [0, *(end.end() for end in _LINE_END.finditer(text))]
    parts: list[str] = []
    done = 0
    for edit in sorted(with_line_ends(data, edits), key=lambda edit: (edit.line, edit.column)):
        parts += text[done : starts[edit.line - 1] + edit.column - 1], edit.text
        done = starts[edit.end_line - 1] + edit.end_column - 1
    return mark + "".join((*parts, text[done:])).encode()


def with_line_ends(data: bytes, edits: Iterable[Edit]) -> list[Edit]:
    """Return the edits with each "\\n" spelled as the file ends the line that it goes into."""
    if b"\r" not in data:
        return list(edits)
    ends = _LINE_END.findall(data.decode("latin-1"))
    return [
        replace(edit, text=edit.text.replace("\n", ends[min(edit.line, len(ends)) - 1]))
        for edit in edits
    ]


def lines_around(span: Span, sources: Sources, separator: str = "\n") -> Span:
    """Return the lines that a span is in, or with a blank line as `separator`, the paragraphs."""
    text = sources.read(span.path).text
    end = text.find(separator, span.end)
    return Span(span.path, text.rfind(separator, 0, span.start) + 1, len(text) if end < 0 else end)


def changed_meanwhile(path: str) -> DocweirError:
    return DocweirError(f"{path}: changed while it was being checked, so nothing was fixed")
