"""The name of an attribute as its writer spelled it."""

import re

from docweir.source import Sources, Text


def as_spelled(name: str, value: Text | None, sources: Sources) -> str:
    """Return an attribute's name with the capitals that its definition has."""
    pieces = value.pieces(0, 1) if value and value.string else ()
    for span in (place for piece in pieces for place in (*piece.references[:1], piece.span)):
        if span:
            text = sources.read(span.path).text
            line = text[text.rfind("\n", 0, span.start) + 1 : span.start]
            if typed := re.findall(rf"(?i)(?<![\w-]){re.escape(name)}(?![\w-])", line):
                return str(typed[-1])
    return name
