"""Reading a page: assemble its blocks for the variant, then walk them."""

from docweir.formats.markdown.assemble import MarkdownAssembly
from docweir.formats.markdown.state import MarkdownPage
from docweir.formats.markdown.walk import MarkdownWalk
from docweir.formats.rst_myst.hooks import without_hooks
from docweir.formats.rst_myst.options import Options
from docweir.source import Span


def read(path: str, options: Options, forced: frozenset[Span] = frozenset()) -> MarkdownPage:
    page = MarkdownPage(path, options)
    blocks = MarkdownAssembly(page, forced).whole_page()
    MarkdownWalk(page).run(blocks)
    page.note_title("\norphan:" in page.file.text)
    return page


def replacements(path: str, options: Options) -> dict[Span, str]:
    """Return the Markdown for each attribute that MyST-Parser would not expand by itself."""
    page = read(path, without_hooks(options))
    return {span: page.replacements[span] for span in page.beyond_myst}
