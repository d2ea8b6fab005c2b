"""A shortcut for lint, through the texts that have only bold, code and plain values.

Most texts are such. Their prose is quick to tell, and all else, even a position, comes from the
real parser when someone asks. `tests/asciidoc/test_simple_text.py` holds the two together.
"""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct

from docweir.asciidoc.inline.parse import parse_inline
from docweir.asciidoc.inline.result import Deferred, Inline
from docweir.asciidoc.inline.subs import NORMAL
from docweir.asciidoc.inline.values import Attributes, Value
from docweir.memo import Memo
from docweir.model import Mark
from docweir.source import Piece, Text

_LONGEST_TEXT, _LONGEST_VALUE = 4000, 200
# Between spaces or punctuation, a pair of marks means the same in every mode.
_MARKED = re.compile(r"([*`])(?<![^\s(].)([^\s*`][^*`]*+)(?<!\s)\1(?![^\s.,;:!?)])")
_REFERENCE = re.compile(r"\{([A-Za-z][A-Za-z0-9_-]*)\}")
# What some substitution may act on. An apostrophe stays as it is in prose.
_SIGNS = re.compile(
    r"[*_`#^~+{}\[\]<>&\\@$=:('.\U0003fff0-\U0010ffff-]"
    r"(?<!:(?!//))(?<!\((?![(]|C\)|R\)|TM\)))(?<!\w')(?<!\.(?!\.\.))(?<!-(?!-))"
    r"(?<![^\W_]_(?=[^\W_]))"
)


class _Simple(Struct, gc=False):
    prose: str
    marks: tuple[Mark, ...]


class _Values(Struct, gc=False):
    """The attributes as they were when the text was read."""

    values: Mapping[str, Value | None]

    def lookup(self, name: str) -> Value | None:
        return self.values.get(name)

    def counter(self, name: str, seed: str | None) -> str:
        raise NotImplementedError

    def assign(self, name: str, value: Value | None) -> None:
        raise NotImplementedError


class _Prose(Deferred, Struct, eq=False, gc=False):
    string: str
    source: Text
    used: Mapping[str, Value | None]
    parsed: Inline | None = None

    def in_full(self) -> Inline:
        self.parsed = self.parsed or parse_inline(self.source, NORMAL, _Values(self.used))
        return self.parsed

    def may_have_typed(self, word: str) -> bool:
        return word in self.source.string

    def pieces(self, start: int, end: int) -> Iterator[Piece]:
        return self.in_full().prose.pieces(start, end)


def parse_simple(text: Text, attributes: Attributes) -> Inline | None:
    """The text with the normal substitutions, or None if it needs the real parser."""
    string = text.string
    if len(string) > _LONGEST_TEXT or (template := _templates[string]) is None:
        return None
    used: dict[str, Value | None] = {}
    if "\n" in string and (
        attributes.lookup("hardbreaks-option") or attributes.lookup("hardbreaks")
    ):
        return None
    if "`" in string:
        used["compat-mode"] = attributes.lookup("compat-mode")
    simple = _filled(template, attributes, used) if "{" in string else template
    if simple is None:
        return None
    return Inline(text, _Prose(simple.prose, text, used), None, marks=simple.marks)


@Memo
def _templates(string: str) -> _Simple | None:
    """The text without its marks. Its references are still in it."""
    if "*" not in string and "`" not in string:
        prose, marks = string, []
    else:
        parts = _MARKED.split(string)
        prose, marks = parts[0], []
        for mark, content, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
            start, prose = len(prose), prose + content + after
            marks.append(Mark("strong" if mark == "*" else "code", start, start + len(content)))
    if _SIGNS.search(_REFERENCE.sub("x", prose) if "{" in prose else prose):
        return None
    return _Simple(prose, tuple(marks))


def _filled(
    template: _Simple, attributes: Attributes, used: dict[str, Value | None]
) -> _Simple | None:
    prose, marks = template.prose, template.marks
    for reference in reversed(list(_REFERENCE.finditer(prose))):
        start, end = reference.span()
        name = reference[1].lower()
        value = used[name] = attributes.lookup(name)
        if not value or value.recipe or value.undefined or not 0 < value.weight <= _LONGEST_VALUE:
            return None
        prose, growth = prose[:start] + value.string + prose[end:], value.weight - (end - start)
        if marks and marks[-1].end > start:
            if used.get("compat-mode") and any(k == "code" and a <= start < b for k, a, b in marks):
                return None  # There, code is literal.
            marks = tuple(
                [Mark(k, a + growth * (a > start), b + growth * (b > start)) for k, a, b in marks]
            )
    return None if _SIGNS.search(prose) else _Simple(prose, marks)
