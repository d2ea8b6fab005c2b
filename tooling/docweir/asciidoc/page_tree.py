"""An AsciiDoc document as the tree of blocks that every format shares."""

from collections.abc import Iterable, Iterator, Sequence

from docweir.asciidoc import tree
from docweir.asciidoc.blocks.numerals import integer
from docweir.asciidoc.inline import Inline
from docweir.asciidoc.inline import elements as e
from docweir.model import Block, BlockKind, Reference, prose_block
from docweir.source import StandIn

_LISTS = {"ulist": "bullets", "olist": "numbers", "dlist": "definitions", "colist": "callouts"}
_STATES: dict[bool | None, str] = {True: "checked", False: "unchecked"}


def page_tree(document: tree.Document) -> Block:
    return Block("page", children=_Converter(document).document())


class _Converter:
    def __init__(self, document: tree.Document) -> None:
        self._document = document
        self._xrefs = 0  # Where one leads depends on the rest of the page.

    def blocks(self, blocks: Iterable[tree.Block]) -> list[Block]:
        made: list[Block] = []
        for block in blocks:
            if (own := block.converted) is None:
                xrefs = self._xrefs
                own = [self._item(block)] if type(block) is tree.ListItem else self._block(block)
                block.converted = own if self._xrefs == xrefs else None
            made += own
        return made

    def document(self) -> list[Block]:
        document = self._document
        if document.title is None:
            return self.blocks(document.blocks)
        children = [*_anchor(document), self._text(document.title), *self.blocks(document.blocks)]
        return [Block("section", "", 1, at=document.span, children=children)]

    def _block(self, block: tree.Block) -> list[Block]:
        anchor = _anchor(block)
        title = [self._text(block.title)] if block.title else []
        match block:
            case tree.Paragraph():
                return [*anchor, *title, self._text(block.text)]
            case tree.Section(context="section"):
                children = [*anchor, *title, *self.blocks(block.blocks)]
                return [Block("section", "", block.level + 1, at=block.span, children=children)]
            case tree.Verbatim():
                return [*anchor, *title, self._verbatim(block)]
            case tree.ListBlock():
                return [*anchor, *title, self._list(block)]
            case tree.Table():
                return [*anchor, _parent("table", "", block, [*title, *self._rows(block)])]
            case tree.Media():
                alt = [prose_block(block.typed_alt)] if block.typed_alt else []
                image = _parent("image", block.uri, block, [*alt, *title])
                if link := block.attributes.get("link"):
                    image.references = [Reference("link", block.span, link)]
                return [*anchor, image]
            case tree.Container() if block.context != "preamble":
                return [*anchor, self._container(block, title)]
            case tree.Marker():
                return [*anchor, *title, Block("break", block.context, at=block.span)]
        return [*anchor, *title, *self.blocks(block.blocks)]

    def _verbatim(self, block: tree.Verbatim) -> Block:
        if block.context == "verse":
            texts = self._texts(block.text, block.attribution, block.citetitle)
            return _parent("quote", "verse", block, texts)
        kind: BlockKind = "code" if block.context in ("listing", "literal") else "raw"
        made = self._text(block.text, kind)
        made.name, made.at = block.language or "", block.span
        return made

    def _container(self, block: tree.Container, title: list[Block]) -> Block:
        children = [*title, *self._texts(block.text), *self.blocks(block.blocks)]
        if block.context == "admonition":
            return _parent("admonition", (block.style or "").lower(), block, children)
        if block.context == "quote":
            credit = self._texts(block.attribution, block.citetitle)
            return _parent("quote", "", block, [*children, *credit])
        return _parent("group", block.context, block, children)

    def _list(self, block: tree.ListBlock) -> Block:
        start = integer(block.attributes.get("start", "1")) if block.context == "olist" else 0
        items = self.blocks(block.items)
        return Block("list", _LISTS[block.context], start, at=block.span, children=items)

    def _item(self, item: tree.ListItem) -> Block:
        children = self._texts(*item.terms) if item.terms else []
        if item.text:
            children.append(self._text(item.text))
        if item.blocks:
            children += self.blocks(item.blocks)
        name = _STATES.get(item.checked, item.numbering)
        return Block("item", name, at=item.span, children=children)

    def _rows(self, table: tree.Table) -> Iterator[Block]:
        taken_until: dict[int, int] = {}  # By column: the last row of a cell that spans rows.
        for number, row in enumerate((*table.head, *table.body, *table.foot)):
            cells, column = [], 0
            for cell in row:
                while taken_until.get(column, -1) >= number:
                    column += 1
                children = [*self._texts(*cell.paragraphs, other="code"), *self.blocks(cell.blocks)]
                cells.append(Block("cell", "", column, at=cell.span, children=children))
                if cell.rowspan > 1:
                    columns = range(column, column + cell.colspan)
                    taken_until |= dict.fromkeys(columns, number + cell.rowspan - 1)
                column += cell.colspan
            yield Block("row", "header" if number < len(table.head) else "", children=cells)

    def _texts(self, *inlines: Inline | None, other: BlockKind = "label") -> list[Block]:
        return [self._text(inline, other) for inline in inlines if inline]

    def _text(self, inline: Inline, other: BlockKind = "label") -> Block:
        """`other` is its kind unless it is prose."""
        if inline.recorded:
            block = prose_block(inline.recorded[0])
        else:
            block = Block(other, "attribution" * (other == "label"), text=inline.prose)
        if inline.uses:
            block.references = list(self._references(inline))
            asides = [prose_block(aside) for aside in inline.recorded[1:]]
            block.children = list(self._in_line(inline, asides))
        return block

    def _references(self, inline: Inline) -> Iterator[Reference]:
        for element, span in inline.uses:
            if isinstance(element, e.Link):
                yield Reference("link", span, element.url, None, not element.bare)
            elif isinstance(element, e.Image) and (link := element.attributes.get("link")):
                yield Reference("link", span, link)
            elif isinstance(element, e.Xref):
                self._xrefs += 1
                yield self._document.reference(element, span)

    def _in_line(self, inline: Inline, asides: Sequence[Block]) -> Iterator[Block]:
        """The anchors, images and footnotes in a line. `asides` are the texts of those."""
        alts = (aside for aside in asides if aside.kind == "alt")
        for element, span in inline.uses:
            if isinstance(element, e.Target | e.Styled | e.Link) and element.id:
                yield Block("anchor", element.id, at=span)
            elif isinstance(element, e.Html):
                yield Block("raw", text=StandIn(element.markup, span))
            elif isinstance(element, e.Image):
                if "id" in element.attributes:
                    yield Block("anchor", element.attributes["id"], at=span)
                alt = next(alts, None) if element.alt_is_typed else None
                yield Block("image", element.uri, at=span, children=[alt] if alt else [])
        yield from (Block("footnote", children=[note]) for note in asides if note.kind != "alt")


def _anchor(block: tree.Block) -> list[Block]:
    return [Block("anchor", block.id, at=block.span)] if block.id else []


def _parent(kind: BlockKind, name: str, block: tree.Block, children: list[Block]) -> Block:
    return Block(kind, name, at=block.span, children=children)
