"""The reStructuredText reader. docutils is loaded only when a page is read."""

from docweir.formats.rst.outlines import outline
from docweir.formats.rst_myst.options import Options
from docweir.formats.rst_myst.tags import is_builder_tag, tag_name
from docweir.model import Reading
from docweir.source import Span

__all__ = [
    "Options",
    "is_builder_tag",
    "outline",
    "read_page",
    "resolve",
    "tag_name",
]


def read_page(path: str, options: Options, *, forced: frozenset[Span] = frozenset()) -> Reading:
    """The page at `path` (from the project root) as one variant has it.

    `forced` holds the `Branch.directive` of each `only` to take as true.
    """
    from docweir.formats.rst import reader
    from docweir.formats.rst_myst.state import PageState

    page = PageState(path, options)
    reader.read(page, forced)
    return page.reading


def resolve(path: str, options: Options) -> str:
    """The source of a page with `only` decided, includes in place and attributes expanded."""
    from docweir.formats.rst.show import resolved

    return resolved(path, options)
