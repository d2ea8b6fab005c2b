"""What the converters of lists, tables and tabs need of the converter of the whole book."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from docutils import nodes

from docweir.formats.asciidoc import tree
from docweir.formats.asciidoc.inline import Inline
from docweir.formats.asciidoc.inline.elements import Node
from docweir.sphinxext.adoc.conversion import Conversion
from docweir.sphinxext.adoc.footnotes import Footnotes
from docweir.sphinxext.adoc.inlines import Inlines


class Converter(ABC):
    def __init__(self, page: Conversion) -> None:
        self.page = page
        self.footnotes = Footnotes(page)

    @abstractmethod
    def blocks(self, blocks: Iterable[tree.Block]) -> list[nodes.Node]: ...

    def inline(self, text: Inline, parts: list[Node | str] | None = None) -> list[nodes.Node]:
        """Convert a text, or only these `parts` of it."""
        parts = text.nodes() if parts is None else parts
        return Inlines(self.page, self.footnotes, text).convert(parts)
