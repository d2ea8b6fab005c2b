"""Files, positions, and derived text that maps back to them."""

from docweir.source.decoding import decode
from docweir.source.facts import Facts, Located
from docweir.source.files import Sources
from docweir.source.per_file import PerFile
from docweir.source.positions import SourceFile, Span
from docweir.source.text import Expansion, Joined, Piece, Rewritten, StandIn, Text, Typed

__all__ = [
    "Expansion",
    "Facts",
    "Joined",
    "Located",
    "PerFile",
    "Piece",
    "Rewritten",
    "SourceFile",
    "Sources",
    "Span",
    "StandIn",
    "Text",
    "Typed",
    "decode",
]
