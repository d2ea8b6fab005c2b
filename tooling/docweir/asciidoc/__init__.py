"""The AsciiDoc reader, for Asciidoctor's dialect.

`preprocessor` resolves directives as the parser reaches them, `grammar` chooses the rule for each
block, and the rules fill both the tree in `tree` and the `Reading` that lint checks. `inline` reads
the text inside a block. What does not depend on the page (classified lines, attribute lists, inline
markup) is worked out once, and shared by all books and variants.
"""

from docweir.asciidoc.options import Options
from docweir.asciidoc.reader import parse, read_attributes, read_page
from docweir.asciidoc.resolved import resolve
from docweir.asciidoc.tree import Document

__all__ = ["Document", "Options", "parse", "read_attributes", "read_page", "resolve"]
