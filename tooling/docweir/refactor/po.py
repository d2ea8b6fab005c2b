"""The entries of a gettext catalogue, with their places, so that an edit keeps all else."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from docweir.model import Change
from docweir.source import SourceFile, Span

_STRING = r'(?:[ \t]*"(?:[^"\\\n]|\\.)*+"[ \t]*(?:\n|\Z))++'
_ENTRY = re.compile(
    rf"^(?P<comments>(?:#(?!~).*\n)*+)(?P<context>msgctxt{_STRING})?"
    rf"msgid(?P<id>{_STRING})msgstr(?P<str>{_STRING})",
    re.MULTILINE,
)
_QUOTED = re.compile(r'"((?:[^"\\\n]|\\.)*)"')
_CHARACTER = re.compile(r"\\.|.")
_ESCAPES = {r"\n": "\n", r"\t": "\t", r"\r": "\r", r"\"": '"', r"\\": "\\"}
_FUZZY = re.compile(r"^#,.*\bfuzzy\b", re.MULTILINE)


class Message(NamedTuple):
    """An entry with neither a context nor a plural, as Sphinx writes them for pages."""

    span: Span
    text: str  # All of it as typed, with its comments.
    original: str
    translation: str

    @property
    def is_translated(self) -> bool:
        return bool(self.translation) and not _FUZZY.search(self.text)

    def edited(self, original: Iterable[Change], translation: Iterable[Change]) -> "Message":
        """Return it with these changes, whose spans count in the two strings."""
        text, found = self.text, _ENTRY.match(self.text)
        assert found
        for part, changes in (("str", translation), ("id", original)):
            characters = list(_characters(self.text, *found.span(part)))
            for change in sorted(changes, key=lambda change: change.span, reverse=True):
                start, end = characters[change.span.start], characters[change.span.end - 1]
                escaped = re.sub(r'["\\]', r"\\\g<0>", change.text)
                text = text[: start.start()] + escaped + text[end.end() :]
        return next(messages(SourceFile(self.span.path, text)))._replace(span=self.span)


def messages(file: SourceFile) -> Iterator[Message]:
    """Yield the entries in order. The header is the one whose `original` is empty."""
    for found in _ENTRY.finditer(file.text):
        if not found["context"]:
            strings = (_unescaped(found[part]) for part in ("id", "str"))
            yield Message(Span(file.path, *found.span()), found[0], *strings)


def _unescaped(typed: str) -> str:
    joined = "".join(_QUOTED.findall(typed))
    return re.sub(r"\\.", lambda escape: _ESCAPES.get(escape[0], escape[0][1]), joined)


def _characters(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    for line in _QUOTED.finditer(text, start, end):
        yield from _CHARACTER.finditer(text, *line.span(1))
