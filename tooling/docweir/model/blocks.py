"""A page as one ordered tree of blocks, whatever markup it was written in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from docweir.model.prose import Prose
from docweir.model.targets import Reference
from docweir.source import Span, Text

BlockKind = Literal[
    # These hold other blocks.
    "page",
    "section",  # Its heading comes first, after any anchors. `number` is the heading's level.
    # `name` is "bullets", "numbers", "definitions", "callouts" and so on, and `number` the first
    # of its numbers. The caption of a list, a paragraph or a sample stands just before it.
    "list",
    "item",  # In a numbered list, `name` is the numbering, such as "arabic" or "loweralpha".
    "table",  # Holds rows, after any caption.
    "row",  # Holds cells. `name` is "header" in the table's head.
    "cell",  # `number` is its first column, from 0.
    "admonition",  # `name` is "note", "warning" and so on.
    "quote",
    "footnote",
    "image",  # Or a recording. `name` is its address. Holds its caption and alternative text.
    "group",  # Any other box, such as a sidebar, an example or a tab. `name` says which.
    "unread",  # What an extension makes, which lint cannot see. `name` is the directive.
    # These have `prose`.
    "heading",
    "paragraph",
    "term",
    "caption",
    "alt",
    # These have `text` that is not prose.
    "code",  # `name` is its language, if it has one.
    "raw",  # Passed through to the output, or a formula.
    "label",  # Any other string that readers get, such as an attribution.
    # These have neither.
    "anchor",  # `name` is the ID or label. It stands just before what it names, or first in it.
    "link",  # Has `references` only, as an entry of a toctree does.
    "break",
    "markup",  # Has `details`, and what stands in a line without words. `name` is any directive.
]


@dataclass(frozen=True, slots=True)
class Detail:
    """Something that readers get with a block, and that its other fields do not hold.

    Most are named as the writer's option, role or attribute is, such as "width". Code looks for:

    - "rows" and "columns", which a cell spans;
    - "image", where the block's next child of that kind stands in the line;
    - "file", a download or the source of a diagram, by its path from the project's root;
    - "numbered", the "1.2." or "Table 3." before a title;
    - "definition", on an image or a link that readers meet only where it is used.
    """

    name: str
    value: str = ""
    # The stretch of the block's text that it is about. A rewording may move it, so it is not
    # compared. It is empty for what stands between two characters, such as a callout.
    at: tuple[int, int] | None = field(default=None, compare=False)


class Block(Struct, eq=False, gc=False):
    """A node of a page's tree. A footnote or an image in a line of prose is that line's child."""

    kind: BlockKind
    name: str = ""
    number: int = 0
    text: Text | None = None
    prose: Prose | None = None
    references: Sequence[Reference] = ()  # The links in its own text.
    at: Span | Text | None = None  # Where it starts, if neither its text nor its children say.
    children: list["Block"] = []
    details: tuple[Detail, ...] = ()

    @property
    def string(self) -> str:
        """Return its own text, without that of its children."""
        return self.text.string if self.text else ""

    @property
    def span(self) -> Span | None:
        """Return where it is typed: all of its text, or else its first line."""
        place = self.at or self.text
        own = place.span() if isinstance(place, Text) else place
        return own or next(filter(None, (child.span for child in self.children)), None)

    def links_without_text(self) -> list[tuple[int, int, Reference]]:
        """Return each link whose target stands in `string`, where readers get a title."""
        links = [link for link in self.references if not link.has_text and link.kind != "link"]
        if not (links and self.prose):
            return []
        found: list[tuple[int, int, Reference]] = []
        for kind, start, end in self.prose.marks:
            if kind == "code" and (not found or found[-1][1] <= start):
                span = self.prose.text.span(start, end)
                places = [span] if span else []
                # A target that is all one attribute's value is typed at the reference to that.
                places += next(self.prose.text.pieces(start, end)).references
                inside = (link for link in links for place in places if link.span.contains(place))
                if link := next(inside, None):
                    found.append((start, end, link))
        return found

    def walk(self) -> list["Block"]:
        """Return this block and all the blocks inside it, in reading order."""
        found, pending = [], [self]
        while pending:
            found.append(block := pending.pop())
            if block.children:
                pending += block.children[::-1]
        return found

    def find(self, *kinds: BlockKind) -> Iterator["Block"]:
        return (block for block in self.walk() if block.kind in kinds)


_KINDS: dict[str, BlockKind] = {
    "heading": "heading",
    "term": "term",
    "caption": "caption",
    "alt": "alt",
}


def prose_block(prose: Prose, references: Sequence[Reference] = ()) -> Block:
    """Return the block of some prose. That of an item or a cell is a paragraph inside it."""
    return Block(_KINDS.get(prose.kind, "paragraph"), "", 0, prose.text, prose, references)
