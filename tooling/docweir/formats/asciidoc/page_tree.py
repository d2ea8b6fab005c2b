"""An AsciiDoc document as the tree of blocks that every format shares."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from docweir.formats.asciidoc import details, labels, tree
from docweir.formats.asciidoc.inline import Inline
from docweir.formats.asciidoc.inline import elements as e
from docweir.formats.asciidoc.inline.details import of_attributes
from docweir.formats.asciidoc.numerals import integer
from docweir.model import Block, BlockKind, Detail, Label, Reference, prose_block
from docweir.source import Span, StandIn

_LISTS = {"ulist": "bullets", "olist": "numbers", "dlist": "definitions", "colist": "callouts"}
# These have details only if they have metadata.
_PLAIN = frozenset({tree.Paragraph, tree.ListBlock, tree.Verbatim})
_STATES: dict[bool | None, str] = {True: "checked", False: "unchecked"}


class PageTree:
    """Converts a document when it is first asked to, and collects its labels on the way."""

    def __init__(self, document: tree.Document) -> None:
        self._document = document
        self._root: Block | None = None
        self._described: list[tree.Block] = []
        self._labelled: list[Inline] = []

    def root(self) -> Block:
        if self._root is None:
            own = details.given(details.of_document(self._document))
            self._root = Block("page", children=self._body(), details=own)
        return self._root

    def labels(self) -> Iterator[Label]:
        self.root()
        yield from labels.of_document(self._document)
        for block in self._described:
            yield from labels.of_block(block)
        for inline in self._labelled:
            yield from labels.of_inline(inline, self._document.span)

    def _blocks(self, blocks: Iterable[tree.Block]) -> list[Block]:
        made: list[Block] = []
        for block in blocks:
            count = len(made)
            if block.id:
                made.append(Block("anchor", block.id, at=block.span))
            self._add(block, made)
            if block.above is not None or type(block) not in _PLAIN:
                self._described.append(block)
                if len(made) > count:
                    made[-1].details += details.given(details.of_block(block))
        return made

    def _body(self) -> list[Block]:
        document = self._document
        if document.title is None:
            return self._blocks(document.blocks)
        children = [Block("anchor", document.id, at=document.span)] if document.id else []
        children += self._text(document.title), *self._blocks(document.blocks)
        return [Block("section", "", 1, at=document.span, children=children)]

    def _add(self, block: tree.Block, made: list[Block]) -> None:
        """Add what a block gives, after the anchor that `made` ends in if it has an ID."""
        title = [self._text(block.title)] if block.title else []
        match block:
            case tree.Paragraph():
                made += *title, self._text(block.text)
            case tree.ListBlock():
                made += *title, self._list(block)
            case tree.Verbatim():
                made += *title, self._verbatim(block)
            case tree.Section(context="section"):
                children = [made.pop(), *title] if block.id else title
                children += self._blocks(block.blocks)
                made.append(Block("section", "", block.level + 1, at=block.span, children=children))
            case tree.Table():
                made.append(_parent("table", "", block, [*title, *self._rows(block)]))
            case tree.Media():
                alt = [prose_block(block.typed_alt)] if block.typed_alt else []
                made.append(image := _parent("image", block.uri, block, [*alt, *title]))
                image.references = self._image_links(block.attributes, block.span)
            case tree.Container() if block.context != "preamble":
                made.append(self._container(block, title))
            case tree.Marker():
                made += *title, Block("break", block.context, at=block.span)
            case _:
                made += *title, *self._blocks(block.blocks)

    def _verbatim(self, block: tree.Verbatim) -> Block:
        if block.context == "verse":
            texts = self._texts(block.text, block.attribution, block.citetitle)
            return _parent("quote", "verse", block, texts)
        kind: BlockKind = "code" if block.context in ("listing", "literal") else "raw"
        made = self._text(block.text, kind)
        made.name, made.at = block.language or "", block.span
        return made

    def _container(self, block: tree.Container, title: list[Block]) -> Block:
        children = [*title, *self._texts(block.text), *self._blocks(block.blocks)]
        if block.context == "admonition":
            return _parent("admonition", (block.style or "").lower(), block, children)
        if block.context == "quote":
            credit = self._texts(block.attribution, block.citetitle)
            return _parent("quote", "", block, [*children, *credit])
        return _parent("group", block.context, block, children)

    def _list(self, block: tree.ListBlock) -> Block:
        start = integer(block.attributes.get("start", "1")) if block.context == "olist" else 0
        items = [self._item(item) for item in block.items]
        return Block("list", _LISTS[block.context], start, at=block.span, children=items)

    def _item(self, item: tree.ListItem) -> Block:
        children = self._texts(*item.terms) if item.terms else []
        if item.text:
            children.append(self._text(item.text))
        if item.blocks:
            children += self._blocks(item.blocks)
        name = _STATES.get(item.checked, item.numbering)
        return Block("item", name, 0, None, None, (), item.span, children)

    def _rows(self, table: tree.Table) -> Iterator[Block]:
        first_of_foot = len(table.head) + len(table.body)
        taken_until: dict[int, int] = {}  # By column: the last row of a cell that spans rows.
        for number, row in enumerate((*table.head, *table.body, *table.foot)):
            cells, column, is_head = [], 0, number < len(table.head)
            for cell in row:
                while taken_until.get(column, -1) >= number:
                    column += 1
                children = self._texts(*cell.paragraphs, other="code") + self._blocks(cell.blocks)
                own = details.given(details.of_cell(cell, is_head))
                cells.append(Block("cell", "", column, None, None, (), cell.span, children, own))
                if cell.rowspan > 1:
                    columns = range(column, column + cell.colspan)
                    taken_until |= dict.fromkeys(columns, number + cell.rowspan - 1)
                column += cell.colspan
            name = "header" if is_head else "footer" if number >= first_of_foot else ""
            yield Block("row", name, children=cells)

    def _texts(self, *inlines: Inline | None, other: BlockKind = "label") -> list[Block]:
        return [self._text(inline, other) for inline in inlines if inline]

    def _text(self, inline: Inline, other: BlockKind = "label") -> Block:
        """Return the block for a text, which is of the kind `other` unless it is prose."""
        if inline.recorded:
            block = prose_block(inline.recorded[0])
        else:
            block = Block(other, "attribution" * (other == "label"), text=inline.prose)
            if inline.marks:
                block.details = tuple([Detail(m.kind, "", m[1:]) for m in inline.marks])
        if digest := inline.digest:
            block.details += digest.main.details
            if digest.labels:
                self._labelled.append(inline)
        if "\\" in inline.source.string and inline.recorded:
            block.details += (Detail("straight apostrophe"),) * inline.source.string.count("\\'")
        if inline.uses:
            block.references = list(self._references(inline))
            block.children = list(self._in_line(inline, _asides(inline) if inline.asides else ()))
        return block

    def _image_links(self, attributes: Mapping[str, str], span: Span) -> Sequence[Reference]:
        if link := attributes.get("link"):
            return [Reference("link", span, link)]
        document, typed = self._document, attributes.get("xref")
        if not (typed and document.layout.conventions(document.path).resource_ids):
            return ()
        xref = document.image_xref(typed)
        return [document.reference(xref, span) if xref else Reference("link", span, typed)]

    def _references(self, inline: Inline) -> Iterator[Reference]:
        for element, span in inline.uses:
            if isinstance(element, e.Link):
                yield Reference("link", span, element.url, None, not element.bare)
            elif isinstance(element, e.Image | e.Icon):
                yield from self._image_links(element.attributes, span)
            elif isinstance(element, e.Xref):
                yield self._document.reference(element, span)

    def _in_line(self, inline: Inline, asides: Sequence[Block]) -> Iterator[Block]:
        """Yield the anchors, images and footnotes in a line. `asides` are the texts of those."""
        alts = (aside for aside in asides if _is_alt(aside))
        for element, span in inline.uses:
            if isinstance(element, e.Target | e.Styled | e.Link) and element.id:
                yield Block("anchor", element.id, at=span)
            elif isinstance(element, e.Html):
                yield Block("raw", text=StandIn(element.markup, span))
            elif isinstance(element, e.Image):
                if "id" in element.attributes:
                    yield Block("anchor", element.attributes["id"], at=span)
                alt = next(alts, None) if element.alt_is_typed else None
                own = tuple(Detail(*pair) for pair in of_attributes(element.attributes))
                yield Block(
                    "image", element.uri, at=span, children=[alt] if alt else [], details=own
                )
        yield from (Block("footnote", children=[note]) for note in asides if not _is_alt(note))


def _asides(inline: Inline) -> list[Block]:
    """Return the texts of a line's footnotes and images. In code, they are not prose."""
    blocks = [prose_block(aside) for aside in inline.recorded[1:]] or [
        Block("label", aside.kind, text=aside.text) for aside in inline.asides
    ]
    for block, aside in zip(blocks, inline.asides, strict=True):
        block.details = aside.details
    return blocks


def _is_alt(aside: Block) -> bool:
    return "alt" in (aside.kind, aside.name)


def _parent(kind: BlockKind, name: str, block: tree.Block, children: list[Block]) -> Block:
    return Block(kind, name, at=block.span, children=children)
