"""The AsciiDoc reader, for Asciidoctor's dialect."""

from docweir.asciidoc.options import Options
from docweir.asciidoc.tree import Document
from docweir.model import Reading
from docweir.source import Span, Text

__all__ = ["Document", "Options", "parse", "read_attributes", "read_page", "resolve"]


def parse(path: str, options: Options) -> Document:
    """The page as Asciidoctor reads it."""
    raise NotImplementedError


def read_page(
    path: str, options: Options, *, alone: bool = False, forced: frozenset[Span] = frozenset()
) -> Reading:
    """What lint needs of a page."""
    raise NotImplementedError


def read_attributes(options: Options) -> dict[str, Text]:
    """The values that the settings and the attribute files give, as readers see them."""
    raise NotImplementedError


def resolve(path: str, options: Options) -> str:
    """The source with conditionals, includes and attributes resolved."""
    raise NotImplementedError
