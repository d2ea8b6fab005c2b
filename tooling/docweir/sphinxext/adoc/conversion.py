"""What the parts of the converter share while they work on one book."""

import posixpath
from functools import cached_property
from typing import NamedTuple, TypeVar

from docutils import nodes
from sphinx import addnodes

from docweir.formats.asciidoc.inline.elements import Xref
from docweir.formats.asciidoc.tree import Block, Document
from docweir.model import Targets
from docweir.source import Sources, Span

_Element = TypeVar("_Element", bound=nodes.Element)


class Outward(NamedTuple):
    """A reference that only another page can answer."""

    kind: str  # "xref" or "ref".
    target: str
    page: str | None = None


class Conversion:
    def __init__(self, book: Document, name: str, sources: Sources) -> None:
        self.book = book
        self.name = name
        self.sources = sources
        self.conventions = book.layout.conventions(book.path)
        self.callouts_are_icons = self.conventions.callout_icons and "icons" in book.attributes
        self.targets = Targets({name: book.anchors})
        self.outward: list[Outward] = []
        self.identified: list[nodes.Element] = []
        self.published: dict[str, str] = {}  # By address: the files that it shows or links to.
        self._ids_made = 0

    def where(self, span: Span) -> tuple[str, int]:
        """Return the absolute path and the line."""
        file = self.sources.read(span.path)
        return str(self.sources.root / file.path), file.position(span.start)[0]

    def place(self, node: _Element, span: Span | None) -> _Element:
        if span:
            node.source, node.line = self.where(span)
        return node

    def identify(self, node: _Element, name: str | None = None) -> _Element:
        """Give the node this ID, or one made up for it."""
        if name is None:
            self._ids_made += 1
            name = f"_{self.name.replace('/', '-').replace(' ', '-')}-{self._ids_made}"
        node["ids"].append(name)
        self.identified.append(node)
        return node

    def finish(self, node: _Element, block: Block) -> _Element:
        """Give the node the block's place in the source, its roles and its ID."""
        node["classes"] += block.roles
        return self.place(self.identify(node, block.id) if block.id else node, block.span)

    def local_file(self, uri: str) -> str | None:
        """Return Sphinx's name for the file at `uri`, if it is there and in the project."""
        path = self.book.media.get(uri)
        return path and posixpath.relpath(f"/{path}", f"/{posixpath.dirname(self.book.path)}")

    def publish(self, path: str) -> str | None:
        """Publish a component's image or attachment, if it is there, and return its address."""
        if address := published_address(self.book, self.sources, path):
            self.published[address] = path
        return address

    def pending(self, xref: Xref, other: str | None, *content: nodes.Node) -> nodes.Element:
        """Make a reference that is resolved once all pages are read."""
        self.outward.append(Outward("xref", xref.target, other))
        return addnodes.pending_xref(
            "",
            nodes.inline("", "", *content),
            refdomain="adoc",
            reftype="xref",
            reftarget="#".join(filter(None, (other, xref.target))),
            refdoc=self.name,
            refexplicit=xref.has_text,
            refwarn=True,
            fragment=xref.target,
            page=other,
            roles=xref.roles,
        )

    @cached_property
    def blocks_by_id(self) -> dict[str, Block]:
        return {block.id: block for block in reversed(list(self.book.walk())) if block.id}


def published_address(page: Document, sources: Sources, path: str) -> str | None:
    """Return the address of a component's image or attachment, if the page can use that file."""
    address = page.layout.published_at(path)
    is_there = sources.locate(path).state == "file"
    return (
        address
        if address and is_there and not page.layout.admission.refusal(path, page.path)
        else None
    )
