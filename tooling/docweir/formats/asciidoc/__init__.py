"""The AsciiDoc parser, for Asciidoctor's dialect.

`preprocess` resolves directives as the parser reaches them, `blocks` and `tables` fill both the
`tree` and the `Reading` that lint checks, and `inline` reads the text inside a block. What does
not depend on the page (classified lines, attribute lists, inline markup) is worked out once, and
shared by all books and variants.
"""

from docweir.formats.asciidoc.options import Options
from docweir.formats.asciidoc.reading import parse, read_attributes, read_page
from docweir.formats.asciidoc.show.source import resolve
from docweir.formats.asciidoc.tree import Document

__all__ = ["Document", "Options", "parse", "read_attributes", "read_page", "resolve"]
