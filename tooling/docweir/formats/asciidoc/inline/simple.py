"""A shortcut for lint, through the texts that have only bold, code and plain values.

Most texts are such: without their marks, they have no sign that a substitution acts on.
Their prose is quick to tell, and all else, even a position, comes from the real parser when
someone asks. `tests/asciidoc/test_simple_text.py` holds the two together.
"""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from docweir.formats.asciidoc.inline.parse import FixedAttributes, has_hardbreaks, parse_inline
from docweir.formats.asciidoc.inline.pipeline import SIGNS
from docweir.formats.asciidoc.inline.result import Inline
from docweir.formats.asciidoc.inline.run import RESERVED, any_of, pattern
from docweir.formats.asciidoc.inline.subs import NORMAL
from docweir.formats.asciidoc.inline.values import Attributes, Value
from docweir.memo import Memo
from docweir.model import Mark
from docweir.source import Piece, Text

_LONGEST_TEXT, _LONGEST_VALUE = 4000, 200
# Between spaces or punctuation, a pair of marks means the same in every mode.
_MARKED = re.compile(r"([*`])(?<![^\s(].)([^\s*`][^*`]*+)(?<!\s)\1(?![^\s.,;:!?)])")
_REFERENCE = re.compile(r"\{([A-Za-z][A-Za-z0-9_-]*)\}")  # In such a name, "_" starts no emphasis.
# Where these signs change no prose. `parse_simple` sees to the line break.
_HARMLESS = {"'": r"(?<!\w')", "_": r"(?<![^\W_]_(?=[^\W_]))", "\n": None}
_STRAY = ("]", "}", "\\")  # No substitution starts at these, but they may be slips.
_SIGNS = re.compile(
    any_of({*SIGNS, *_STRAY} - _HARMLESS.keys())
    + "".join(f"|{sign}{unless}" for sign, unless in _HARMLESS.items() if unless)
)


class _Unmarked(Struct, eq=False, gc=False):
    """A text without its marks."""

    string: str
    marks: tuple[Mark, ...]
    references: Sequence[tuple[int, int, str]] = ()  # Still in it, with their names. Last first.


class _Prose(Text, Struct, eq=False, gc=False):
    string: str
    source: Text
    used: Mapping[str, Value | None]  # As they were when the text was read.
    parsed: Inline | None = None

    def in_full(self) -> Inline:
        self.parsed = self.parsed or parse_inline(self.source, NORMAL, FixedAttributes(self.used))
        return self.parsed

    def may_have_typed(self, word: str) -> bool:
        return word in self.source.string

    def pieces(self, start: int, end: int) -> Iterator[Piece]:
        return self.in_full().prose.pieces(start, end)


def _has_sign(string: str) -> bool:
    is_reserved = not string.isascii() and pattern(RESERVED).search(string)
    return bool(is_reserved or _SIGNS.search(string))


def parse_simple(text: Text, attributes: Attributes) -> Inline | None:
    """Return the text with the normal substitutions, or None if it needs the real parser."""
    string = text.string
    if len(string) > _LONGEST_TEXT or (prose := _unmarked[string]) is None:
        return None
    if "\n" in string and has_hardbreaks(attributes):
        return None
    used = {"compat-mode": attributes.lookup("compat-mode")} if "`" in string else {}
    if prose.references:
        strings = []
        for _, _, name in prose.references:
            value = used[name] = attributes.lookup(name)
            if not value or value.recipe or value.undefined:
                return None
            strings.append(value.string)
        if (prose := _expanded[prose, tuple(strings), bool(used.get("compat-mode"))]) is None:
            return None
    told = _Prose(prose.string, text, used)
    return Inline(text, told, prose.marks, told.in_full, True)


@Memo
def _unmarked(source: str) -> _Unmarked | None:
    string, marks = source, []
    if "*" in source or "`" in source:
        string, *parts = _MARKED.split(source)
        for mark, content, after in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            start, string = len(string), string + content + after
            marks.append(Mark("strong" if mark == "*" else "code", start, start + len(content)))
    if "{" not in string:
        return None if _has_sign(string) else _Unmarked(string, tuple(marks))
    if _has_sign(_REFERENCE.sub("x", string)):
        return None
    references = [(*found.span(), found[1].lower()) for found in _REFERENCE.finditer(string)]
    return _Unmarked(string, tuple(marks), references[::-1])


@Memo
def _expanded(key: tuple[_Unmarked, tuple[str, ...], bool]) -> _Unmarked | None:
    """Return the text with these values for its references."""
    text, values, is_compat_mode = key
    string, marks = text.string, text.marks
    for (start, end, _), value in zip(text.references, values, strict=True):
        if not 0 < len(value) <= _LONGEST_VALUE:
            return None
        string, growth = string[:start] + value + string[end:], len(value) - (end - start)
        if marks and marks[-1].end > start:
            if is_compat_mode and any(k == "code" and a <= start < b for k, a, b in marks):
                return None  # There, code is literal.
            marks = tuple(
                [Mark(k, a + growth * (a > start), b + growth * (b > start)) for k, a, b in marks]
            )
    # A value may make markup together with what stands beside it, as "C" does in "({name})".
    return None if _has_sign(string) else _Unmarked(string, marks)
