"""A page as the run of headings, paragraphs, rows, samples and links that its readers meet."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from docweir import model
from docweir.model import Reading, Reference

Kind = Literal["heading", "text", "admonition", "row", "code", "image", "anchor", "link"]
# Stands on both sides of the number of a reference whose text only the whole site can give.
BLANK = "\0"


@dataclass(frozen=True, slots=True)
class Block:
    """Two blocks are the same to readers when their kinds, texts and levels are."""

    kind: Kind
    text: str
    level: int = 0  # Of a heading.
    # What to show, where that is more than `text`: a row with its headers, or where a link leads.
    described: str = field(default="", compare=False)
    chapter: str = field(default="", compare=False)  # In a split book, that of a heading.

    @property
    def shown(self) -> str:
        return self.described or self.text


class PageBlocks:
    """A page's blocks, with a blank for each of `references`, which `links.fill_in` fills."""

    def __init__(self, reading: Reading) -> None:
        self.references: list[Reference] = []
        self.unread = {block.name for block in reading.tree.find("unread")}
        self._generated = {anchor.name for anchor in reading.anchors if anchor.kind == "generated"}
        self._chapters: dict[str, deque[str]] = defaultdict(deque)  # By ID, which may repeat.
        for anchor in reading.anchors:
            self._chapters[anchor.name].extend(anchor.chapters[-1:] or [""])
        self._chapter = ""
        self.blocks = [block for block in self._blocks(reading.tree, "") if block.text]

    def _blocks(self, block: model.Block, label: str) -> Iterator[Block]:
        """`label` names the admonition around it, as in "NOTE: "."""
        children = block.children
        if block.kind == "anchor" and self._chapters[block.name]:
            self._chapters[block.name].popleft()
        match block.kind:
            case "section":  # Its anchors belong under its heading.
                start = next((i for i, c in enumerate(children) if c.kind != "anchor"), 0)
                children = [*children[start : start + 1], *children[:start], *children[start + 1 :]]
                if start and (chapters := self._chapters[children[start].name]):
                    self._chapter = chapters[0]
            case "admonition":
                yield from self._admonition(block)
                return
            case "table":
                yield from self._table(block, label)
                return
            case "image":
                alt = " ".join(self._text(child) for child in children if child.kind == "alt")
                yield Block("image", f"{block.name} ({alt})" if alt else block.name)
                children = [child for child in children if child.kind != "alt"]
            case "anchor" if block.name not in self._generated:
                yield Block("anchor", block.name)
            case "code" | "raw":
                lines = [line.rstrip() for line in block.string.split("\n")]
                yield Block("code", "\n".join(lines).strip("\n"))
            case "heading":
                level = block.prose.level if block.prose else 0
                yield Block("heading", self._text(block), level, chapter=self._chapter)
            case "link":  # An entry of a toctree shows the title of its page.
                entries = (r for r in block.references if r.kind == "toctree")
                yield from (Block("text", self._blank(entry)) for entry in entries)
            case _ if text := self._text(block):
                yield Block("text", label + text)
        yield from self._links(block)
        for child in children:
            yield from self._blocks(child, label)

    def _admonition(self, block: model.Block) -> list[Block]:
        """Its first paragraph stands for it, and the others carry its label."""
        label = f"{block.name.upper()}: "
        blocks = [made for child in block.children for made in self._blocks(child, label)]
        if blocks and blocks[0].kind == "text":
            return [Block("admonition", blocks[0].text), *blocks[1:]]
        return [Block("admonition", label.rstrip()), *blocks]

    def _table(self, table: model.Block, label: str) -> Iterator[Block]:
        headers: dict[int, str] = {}
        for row in table.children:
            if row.kind != "row":
                yield from self._blocks(row, label)
                continue
            cells = dict.fromkeys(range(row.children[-1].number if row.children else 0), "")
            others: list[Block] = []
            for cell in row.children:
                inside = list(self._blocks(cell, ""))
                cells[cell.number] = " ".join(b.text for b in inside if b.kind == "text")
                others += (b for b in inside if b.kind != "text")
            text = " | ".join(cells.values()).rstrip()
            if row.name == "header":
                headers |= {column: name for column, name in cells.items() if name}
                yield Block("row", text)
            else:
                named = (f"{headers[c]}: {s}" if c in headers else s for c, s in cells.items())
                yield Block("row", text, described=" | ".join(named).rstrip())
            yield from others

    def _text(self, block: model.Block) -> str:
        text = block.string.replace(BLANK, "\ufffd")
        for start, end, reference in reversed(block.links_without_text()):
            text = text[:start] + self._blank(reference) + text[end:]
        return " ".join(text.split())  # Wrapping lines differently changes nothing for readers.

    def _links(self, block: model.Block) -> Sequence[Block]:
        return [
            Block("link", link.target if link.kind == "link" else self._blank(link))
            for link in block.references
        ]

    def _blank(self, reference: Reference) -> str:
        self.references.append(reference)
        return f"{BLANK}{len(self.references) - 1}{BLANK}"
