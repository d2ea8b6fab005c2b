"""Running text and its width. Typst lets a word that is too long run off the page."""

import re
from collections.abc import Iterator
from itertools import pairwise
from unicodedata import combining, east_asian_width

from docutils import nodes

from docweir.build.exports.pdf.document import Place, draw
from docweir.build.exports.pdf.syntax import NOTHING, Code, join, string
from docweir.sphinxext.adoc import elements

CODE_SCALE = 0.82  # The size of code, against that of the text around it.
CODE_ADVANCE = 0.6021  # The width of a character of DejaVu Sans Mono, in ems.
_SPACES = re.compile(r"[ \t\n\r]+")
_PIECE = re.compile(r"[^-_./:=,;&?|]*[-_./:=,;&?|]+|.+")
# The widths of Libertinus Serif in ems, rounded up so that they also hold in bold.
_ADVANCES = dict.fromkeys("fijlrt.,:;!'|()[]/-I ", 0.36) | dict.fromkeys("mwMW@%", 0.92)


def advance(character: str, in_code: bool) -> float:
    """Return the width of a character, in ems of the font in use."""
    if character > "~":
        if combining(character):
            return 0
        if east_asian_width(character) in "WF":
            return 1
    if in_code:
        return CODE_ADVANCE
    return _ADVANCES.get(character, 0.74 if character.isupper() else 0.54)


def width_of(text: str, size: float, in_code: bool) -> float:
    ems = sum(advance(character, in_code) for character in text)
    return ems * size * (CODE_SCALE if in_code else 1)


@draw.register
def _(node: nodes.Text, place: Place) -> Code:
    text = node.astext()
    # `index` would find the first equal text.
    if text.startswith("\n") and any(
        this is node and isinstance(before, elements.line_break)
        for before, this in pairwise(node.parent.children)
    ):
        text = text.lstrip()
    return words(text, node, place)


def words(text: str, node: nodes.Node, place: Place) -> Code:
    place.document.note_characters(text, node)
    text = _SPACES.sub(" ", text)
    safe = int(place.width / place.size)
    if len(text) <= safe:
        return string(text) if text else NOTHING
    parts, start = list[Code](), 0
    for word in re.finditer(f"[!-\u2e7f]{{{safe},}}", text):
        if width_of(word[0], place.size, place.in_code) > place.width:
            end = word.start()
            for piece in list(_pieces(word[0], place))[:-1]:
                end += len(piece)
                # Unlike a zero-width space, `gap` is not copied along with the text.
                parts += string(text[start:end]), "gap"
                start = end
    return join((*parts, string(text[start:])))


def _pieces(word: str, place: Place) -> Iterator[str]:
    """Cut after punctuation, and elsewhere only where that is not enough."""
    for piece in _PIECE.findall(word):
        start, used = 0, 0.0
        for index, character in enumerate(piece):
            width = width_of(character, place.size, place.in_code)
            if used + width > place.width and index > start:
                yield piece[start:index]
                start, used = index, 0
            used += width
        yield piece[start:]
