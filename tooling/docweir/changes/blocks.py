"""A page as the run of headings, paragraphs, rows, samples and links that its readers meet."""

import posixpath
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

from docweir.changes.spelled import LINKS, form_of, with_signs
from docweir.comparison.nodes import Link, Node, replaced
from docweir.comparison.site import Site

OfAPage = Literal["heading", "text", "admonition", "row", "code", "image", "anchor", "link"]
Kind = OfAPage | Literal["markup", "translation", "detail", "entry", "file", "setting", "redirect"]
_TICKS = {"checked": "[x] ", "unchecked": "[ ] "}
_PICTURE_TYPES = {
    **{f".{name}": f"image/{name}" for name in ("apng", "avif", "gif", "jpeg", "png", "webp")},
    **{".jpg": "image/jpeg", ".svg": "image/svg+xml", ".ico": "image/x-icon"},
}
_WIDEST_SPAN = 100  # A writer can type any number.


@dataclass(frozen=True, slots=True)
class Picture:
    path: str = field(compare=False)  # Readers do not see where its source is kept.
    digest: str

    @property
    def media_type(self) -> str | None:
        return _PICTURE_TYPES.get(posixpath.splitext(self.path)[1].lower())


@dataclass(frozen=True, slots=True)
class Block:
    """A unit of a page. Two are equal when their kinds, texts, levels and pictures are."""

    kind: Kind
    text: str
    level: int = 0  # Of a heading.
    picture: Picture | None = None
    # What to show, where that is more than `text`: a row with its headers, or where a link leads.
    described: str = field(default="", compare=False)
    chapter: str = field(default="", compare=False)  # In a split book, that of a heading.
    # How it is set, such as "in bullets" or "strong 'now'".
    form: tuple[str, ...] = field(default=(), compare=False)

    @property
    def shown(self) -> str:
        return self.described or self.text


class _Tree(NamedTuple):
    node: Node
    children: list["_Tree"]


class _Around(NamedTuple):
    label: str = ""  # Names the admonition around a block, as in "NOTE: ".
    form: tuple[str, ...] = ()


class SiteBlocks:
    """The blocks of one site's pages."""

    def __init__(self, site: Site) -> None:
        self.site = site

    def by_chapter(self, name: str) -> dict[str, list[Block]]:
        """Return the pages that a book becomes. A chapter runs to the heading of the next."""
        pages: dict[str, list[Block]] = {name: []}
        page, content = pages[name], self.site.pages[name]
        for block in _PageBlocks(self, name).blocks():
            if block.chapter:
                page = pages.setdefault(content.chapters[block.chapter], [])
            is_entry = content.is_navigation and block.kind == "text"
            page.append(replace(block, kind="entry") if is_entry else block)
        return pages

    def link(self, link: Link, origin: str) -> Block:
        """Make the block of a link, which shows its text and where it leads."""
        address = place = str(link)
        if link.leads_to == "nothing":
            address, place = f"?{link}", f"{link}, which does not exist"
        elif link.leads_to == "page" and not link.target:
            place = f"the page {link.page}"
        elif link.leads_to == "page":
            address = place = f"{'' if link.page == origin else link.page}#{link.target}"
            if title := self._titles.get((link.page or "", link.target)):
                place = title + f" in {link.page}" * (link.page != origin)
        # A text that is its target's title changes with that, and shows in its paragraph.
        if link.text in ("", link.target, self._title_of(link)):
            return Block("link", address, described=f"to {place}" if link.leads_to else place)
        return Block("link", f"{link.text}\n{address}", described=f'"{link.text}" to {place}')

    def _title_of(self, link: Link) -> str:
        if link.target:
            title = self._titles.get((link.page or "", link.target), "")
            return title[1 : title.rfind('"')] or f"[{link.target}]"
        page = self.site.pages.get(link.page or "")
        return next((n.text for n in page.nodes if n.kind == "heading"), "") if page else ""

    @cached_property
    def _titles(self) -> dict[tuple[str, str], str]:
        """Return each anchor's title, with its number among the page's places of that title."""
        titles = {}
        for name, page in self.site.pages.items():
            counts = Counter[str]()
            for anchor in (anchor for anchor in page.anchors if anchor.title):
                counts[title := " ".join(str(anchor.title).split())] += 1
                number = f" ({counts[title]})" if counts[title] > 1 else ""
                titles[name, anchor.name] = f'"{title}"{number}'
        return titles


class _PageBlocks:
    def __init__(self, site: SiteBlocks, name: str) -> None:
        self._site, self._name = site, name
        self._page = page = site.site.pages[name]
        self._generated = {anchor.name for anchor in page.anchors if anchor.kind == "generated"}
        self._chapters: dict[str, deque[str]] = defaultdict(deque)  # By ID, which may repeat.
        for anchor in page.anchors:
            self._chapters[anchor.name].extend(anchor.chapters[-1:] or [""])
        self._chapter = ""

    def blocks(self) -> list[Block]:
        tree = _nested(with_signs(self._page.nodes))
        return [block for block in self._blocks(tree, _Around()) if block.text]

    def _blocks(self, tree: _Tree, around: _Around) -> Iterator[Block]:
        node, children = tree
        if any(detail.name == "definition" for detail in node.details):
            return
        form = around.form + form_of(node)
        if node.kind == "anchor" and self._chapters[node.name]:
            self._chapters[node.name].popleft()
        match node.kind:
            case "section":  # Its anchors belong under its heading.
                start = next((i for i, c in enumerate(children) if c.node.kind != "anchor"), 0)
                children = [*children[start : start + 1], *children[:start], *children[start + 1 :]]
                if start and (chapters := self._chapters[children[start].node.name]):
                    self._chapter = chapters[0]
                if node.details and children:  # They show with its heading.
                    title = children[0].node
                    title = title._replace(details=title.details + node.details)
                    children[0] = children[0]._replace(node=title)
            case "item" if node.name in _TICKS:
                children = _ticked(tree)
            case "page":
                yield from (Block("markup", each) for each in form_of(node))
            case "markup" if not node.text:
                if own := "; ".join(form_of(node)):
                    yield Block("markup", f"{node.name}: {own}" if node.name else own)
            case "break":
                yield Block("markup", (node.name or "thematic break").replace("_", " "))
            case "admonition":
                yield from self._admonition(tree, form)
                return
            case "table":
                yield from self._table(tree, around._replace(form=form))
                return
            case "image":
                alts = [child.node for child in children if child.node.kind == "alt"]
                yield self._image(node, " ".join(alt.text for alt in alts), form)
                yield from (block for alt in alts for block in _translations(alt))
                children = [child for child in children if child.node.kind != "alt"]
            case "anchor" if node.name not in self._generated:
                yield Block("anchor", node.name)
            case "code" | "raw":
                yield Block("code", node.text, form=form)
            case "heading":
                yield Block("heading", node.text, node.level, chapter=self._chapter, form=form)
            case "link":  # An entry of a toctree shows the title of its page.
                entries = (link for link in node.links if link.kind == "toctree")
                yield from (Block("text", entry.text, form=form) for entry in entries)
            case _ if node.text:
                yield Block("text", around.label + node.text, form=form)
        yield from (self._site.link(link, self._name) for link in node.links)
        yield from _downloads(node)
        yield from _translations(node)
        around = _inside(node, around)
        for child in children:
            yield from self._blocks(child, around)

    def _image(self, node: Node, alt: str, form: tuple[str, ...]) -> Block:
        digest = self._site.site.files.get(node.file)
        picture = Picture(node.file, digest) if digest else None
        return Block("image", f"{node.name} ({alt})" if alt else node.name, 0, picture, form=form)

    def _admonition(self, tree: _Tree, form: tuple[str, ...]) -> list[Block]:
        """Make an admonition's blocks: its first paragraph stands for it; all carry its label."""
        around = _Around(f"{tree.node.name.upper()}: ", form)
        blocks = [made for child in tree.children for made in self._blocks(child, around)]
        if blocks and blocks[0].kind == "text":
            return [replace(blocks[0], kind="admonition"), *blocks[1:]]
        return [Block("admonition", around.label.rstrip(), form=form), *blocks]

    def _table(self, table: _Tree, around: _Around) -> Iterator[Block]:
        """Yield a table's rows. A cell's value stands in every row and column that it spans."""
        headers: dict[int, str] = {}
        later: dict[int, dict[int, str]] = defaultdict(dict)  # By row and column.
        for number, row in enumerate(table.children):
            if row.node.kind != "row":
                yield from self._blocks(row, around)
                continue
            values, others = later.pop(number, {}), []
            form = around.form + (row.node.name,) * bool(row.node.name)
            for cell in row.children:
                value, own, inside = self._cell(cell)
                first, spans = cell.node.number, {d.name: d.value for d in cell.node.details}
                height, width = (int(str(spans.get(name, 1))) for name in ("rows", "columns"))
                covered = dict.fromkeys(range(first, first + min(width, _WIDEST_SPAN)), value)
                values |= covered
                for below in range(number + 1, min(number + height, len(table.children))):
                    later[below] |= covered
                form += tuple(f"{each} in column {first + 1}" for each in own)
                others += inside
            cells = {
                column: values.get(column, "") for column in range(max(values, default=-1) + 1)
            }
            text = " | ".join(cells.values()).rstrip()
            if row.node.name == "header":
                headers |= {column: name for column, name in cells.items() if name}
                yield Block("row", text, form=form)
            else:
                named = (f"{headers[c]}: {s}" if c in headers else s for c, s in cells.items())
                yield Block("row", text, described=" | ".join(named).rstrip(), form=form)
            yield from others

    def _cell(self, cell: _Tree) -> tuple[str, tuple[str, ...], list[Block]]:
        """Return a cell's value, the form of that, and the blocks that are shown after its row."""
        inside = list(self._blocks(cell, _Around()))
        texts = [block for block in inside if block.kind in ("text", "markup")]
        words = [b.text for b in texts] or [f"[{b.text}]" for b in inside if b.kind == "image"]
        form = (*form_of(cell.node), *(each for block in texts for each in block.form))
        return " ".join(words), form, [b for b in inside if b.kind not in ("text", "markup")]


def _inside(node: Node, around: _Around) -> _Around:
    """Return what a node means for the blocks in it."""
    if node.kind == "item":
        is_numbering = node.name not in (*_TICKS, "", "arabic")
        return around._replace(form=around.form + (node.name,) * is_numbering + form_of(node))
    if node.kind not in ("list", "quote", "footnote", "group", "unread"):
        return around
    start = f" from {node.number}" if node.name == "numbers" and node.number != 1 else ""
    place = f"in {node.name or node.kind}{start}"
    return around._replace(form=(*around.form, place, *form_of(node)))


def _ticked(item: _Tree) -> list[_Tree]:
    """Return the children of a checklist's item, with its box before the first text."""
    box, children = _TICKS[item.node.name], item.children
    if children and children[0].node.kind == "paragraph":
        return [children[0]._replace(node=replaced(children[0].node, 0, 0, box)), *children[1:]]
    return [_Tree(item.node._replace(kind="paragraph", text=box.strip()), []), *children]


def _downloads(node: Node) -> Iterator[Block]:
    """Make the blocks of the links that are details."""
    for name, value, at in node.details:
        if name in LINKS:
            text = node.text[slice(*at)] if at else ""
            if text in ("", value):
                yield Block("link", str(value))
            else:
                yield Block("link", f"{text}\n{value}", described=f'"{text}" to {value}')


def _nested(nodes: Iterable[Node]) -> _Tree:
    open_trees: list[_Tree] = []
    for node in nodes:
        open_trees[node.depth :] = [_Tree(node, [])]
        if node.depth:
            open_trees[-2].children.append(open_trees[-1])
    return open_trees[0]


def _translations(node: Node) -> list[Block]:
    return [Block("translation", f"{own.language}: {own.text}") for own in node.translations]
