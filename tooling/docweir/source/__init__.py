"""Files, positions, and derived text that maps back to them."""

from docweir.source.decoding import decode, forgiving, is_forgiving
from docweir.source.files import Located, Sources
from docweir.source.per_file import PerFile
from docweir.source.positions import SourceFile, Span
from docweir.source.text import Expansion, Joined, Piece, Rewritten, StandIn, Text, Typed

__all__ = [
    "Expansion",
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
    "forgiving",
    "is_forgiving",
]
