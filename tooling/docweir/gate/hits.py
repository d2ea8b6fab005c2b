"""Forbidden phrases in decoded text, each with the words around it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from unicodedata import normalize

from docweir.checks.forbidden import PhraseMatch, find_phrases
from docweir.gate.passage import Passage

_REACH = 200  # Characters on each side, in which a context's letters are sought.
_CONTEXT = 24  # Letters on each side.
_TELLING = 10  # So many letters beside a phrase do not stand there by chance.
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_LABEL = re.compile(r"\W*\w+\.?\s(?:\d[\d.]*|[A-Z][.:])\W")  # Such as "Table 2. ".
_ADDRESS_BEFORE = re.compile(r"(?:[/@]|\w\.)\Z")
_ADDRESS_AFTER = re.compile(r"[/@]|\.\w")


class Context(NamedTuple):
    """A phrase with the letters on its two sides, which markup and layout do not change."""

    phrase: str
    before: str  # From the phrase backward.
    after: str

    @classmethod
    def of(cls, text: str, match: PhraseMatch) -> "Context":
        before = text[max(match.start - _REACH, 0) : match.start].rpartition("\0")[2]
        after = text[match.end : match.end + _REACH].partition("\0")[0]
        return cls(match.phrase, letters(before)[::-1][:_CONTEXT], letters(after)[:_CONTEXT])

    @property
    def is_telling(self) -> bool:
        return len(self.before) + len(self.after) >= _TELLING

    def shared(self, other: "Context") -> tuple[int, int]:
        """Count the letters that the two have in common, before and after the phrase."""
        return _common(self.before, other.before), _common(self.after, other.after)

    def is_found_in(self, output: "Context") -> bool:
        """Tell whether a source's text may have become this output, which can hold more."""
        before, after = self.shared(output)
        is_whole = (before, after) == (len(self.before), len(self.after))
        # A footnote, a link's title or a page's end may come between, on one side.
        return self.phrase == output.phrase and (is_whole or max(before, after) >= _TELLING)


class Hit(NamedTuple):
    context: Context
    is_exact: bool  # It has the phrase's own upper and lower case.
    # If its paragraph, cell or title is known: its context within that alone.
    in_block: Context | None
    is_stem: bool


def hits_in(passages: Iterable[Passage], forbidden: tuple[str, ...]) -> Iterator[Hit]:
    for passage in passages:
        text = passage.text
        for match in find_phrases(text, forbidden):
            if match.is_exact or _counts_in_any_case(passage, match):
                context = Context.of(text, match)
                in_block = _in_block(passage, match) if passage.is_block else None
                yield Hit(context, match.is_exact, in_block, passage.kind == "stems")


def _in_block(passage: Passage, match: PhraseMatch) -> Context:
    """Return the context within the link that holds the match, or else after the block's label."""
    label = _LABEL.match(passage.text, 0, match.start)
    stretches = [*passage.flat, (label.end() if label else 0, len(passage.text))]
    start, end = next((start, end) for start, end in stretches if start <= match.start < end)
    own = match._replace(start=match.start - start, end=match.end - start)
    return Context.of(passage.text[start:end], own)


def letters(text: str) -> str:
    return _NOT_LETTERS.sub("", normalize("NFKC", text)).casefold()


def _counts_in_any_case(passage: Passage, match: PhraseMatch) -> bool:
    """Tell whether a match in another case counts: not in code, addresses, or what may be code."""
    text, start, end = passage.text, match.start, match.end
    if passage.kind == "stems":
        return True
    if passage.kind == "code" or match.starts_in(passage.code):
        return False
    if _ADDRESS_BEFORE.search(text, max(start - 2, 0), start) or _ADDRESS_AFTER.match(text, end):
        return False
    is_flat = passage.kind == "flat" or match.starts_in(passage.flat)
    return not (is_flat and text[start:end].islower())


def _common(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((i for i, (a, b) in pairs if a != b), min(len(one), len(other)))
