"""A second ID for a block. Asciidoctor takes one from the lines above it, so this goes inline."""

import re

from docweir.formats.asciidoc.lines import ID
from docweir.model import Anchor, Change
from docweir.source import SourceFile, Span

_TYPED_ID = re.compile(r"""(?:\[\[|anchor:|\bid=["']?|(?<=[\w\[])#)((?:[\w:-]|\{[\w-]+\})+)""")
_ABOVE_A_BLOCK = re.compile(r"(?:(?:\[.*\]|//.*|:[\w!-]+:.*|)[ \t]*\n)*")
# A heading, a block's title, a list item, or a paragraph that starts with a word.
_BEFORE_TEXT = re.compile(r"(?:={1,6}|#{1,6}|\*+|\.+|-) +|\.(?=[^\s.])|(?=[^\W\d]\w* |\{)")


def extra_anchor(old: SourceFile, anchor: Anchor, file: SourceFile, at: int) -> Change | None:
    name, typed = anchor.name, _TYPED_ID.search(old.text, anchor.span.start, anchor.span.end)
    if not re.fullmatch(ID, name):
        return None
    if typed and "{" in typed[1]:  # Such as "{context}", which differs from book to book.
        name = typed[1]
    place = _ABOVE_A_BLOCK.match(file.text, at) if file.position(at)[1] == 1 else None
    if place and not (place := _BEFORE_TEXT.match(file.text, place.end())):
        return None
    offset = place.end() if place else at
    if re.search(rf"(?<![\w-]){re.escape(name)}[\]\"',]", file.text[at:offset]):
        return None  # It is typed as before, and an attribute in it has changed.
    return Change(Span(file.path, offset, offset), f"[[{name}]]")
