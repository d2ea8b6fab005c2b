"""The inline level of AsciiDoc, with a source position for every character.

Substitutions run in Asciidoctor's order over a `Run`: characters that each know their origin, in
which markup that has been recognised shrinks to a token. `pipeline` has the order.
"""

from docweir.formats.asciidoc.inline.attrlist import split_attributes
from docweir.formats.asciidoc.inline.parse import define_value, parse_inline, substitute_attributes
from docweir.formats.asciidoc.inline.result import Inline
from docweir.formats.asciidoc.inline.simple import parse_simple
from docweir.formats.asciidoc.inline.state import TextTooLarge
from docweir.formats.asciidoc.inline.subs import (
    BASIC,
    HEADER,
    NONE,
    NORMAL,
    REFTEXT,
    VERBATIM,
    Subs,
    resolve_subs,
)
from docweir.formats.asciidoc.inline.values import (
    INTRINSIC,
    Attributes,
    Undefined,
    Value,
    plain_value,
)
from docweir.formats.asciidoc.inline.written import written_out

__all__ = [
    "BASIC",
    "HEADER",
    "INTRINSIC",
    "NONE",
    "NORMAL",
    "REFTEXT",
    "VERBATIM",
    "Attributes",
    "Inline",
    "Subs",
    "TextTooLarge",
    "Undefined",
    "Value",
    "define_value",
    "parse_inline",
    "parse_simple",
    "plain_value",
    "resolve_subs",
    "split_attributes",
    "substitute_attributes",
    "written_out",
]
