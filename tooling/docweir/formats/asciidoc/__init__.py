"""The AsciiDoc parser, for Asciidoctor's dialect.

The `lexer` makes each file's tokens once for all books and variants. `preprocess` resolves
directives as the parser reaches them, `blocks` fills both the `tree` and the `Reading` that lint
checks, and `inline` reads the text inside a block.
"""

from docweir.formats.asciidoc.options import Options
from docweir.formats.asciidoc.reading import parse, read_attributes, read_page
from docweir.formats.asciidoc.show.source import resolve
from docweir.formats.asciidoc.tree import Document

__all__ = ["Document", "Options", "parse", "read_attributes", "read_page", "resolve"]
