"""Reading a page: assemble its blocks for the variant, then walk them."""

from docweir.formats.rst_myst.assemble import Assembly
from docweir.formats.rst_myst.directives.handlers import read_directive
from docweir.formats.rst_myst.state import PageState
from docweir.formats.rst_myst.walk import Walk
from docweir.source import Span


def read(page: PageState, forced: frozenset[Span]) -> None:
    blocks = Assembly(page, forced).whole_page()
    Walk(page, read_directive).run(blocks)
    page.note_title(":orphan:" in page.options.sources.read(page.path).text)
