"""One page as it would be published, mistakes and all, before it meets the rest of its site."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from docweir.comparison.nodes import Node, describe, message_of
from docweir.model import Anchor, Block, Inclusion, Reading, Reference
from docweir.project import Page, Project
from docweir.settings import Variant
from docweir.source import Facts, Span


class Use(NamedTuple):
    """A reference, and the stretch of its node's text that readers click."""

    reference: Reference
    start: int = 0
    end: int = 0
    is_blank: bool = False  # The stretch stands for the title of the target.
    file: str = ""  # If it leads to one.


class Unlinked(NamedTuple):
    nodes: list[Node]
    uses: dict[int, list[Use]]  # By the index of the node, one for each of its links.
    messages: dict[int, str]  # Likewise.
    title: str | None
    permalink: str | None
    anchors: Sequence[Anchor]
    labels: list[str]
    names: list[str]
    media: list[Inclusion]
    facts: Facts  # About the files that it was read from.


def read_page(project: Project, page: Page, variant: Variant) -> Unlinked:
    with project.sources.recording() as facts:
        # Lint reads past a broken `endif` as it was meant. Readers lose the text after it.
        reading = project.read(page, variant, recover=False)
        nodes, files = describe(reading.tree), _Files(project, page, reading)
        uses, messages = {}, {}
        for index, block in enumerate(reading.blocks):
            if block.kind == "image":
                nodes[index] = nodes[index]._replace(file=files.shown_by(block))
            if block.references:
                uses[index] = list(_uses(block, files))
            if block.text:
                messages[index] = message_of(block)
    labels = list(reading.labels())
    words = [text.string for text, is_name in labels if not is_name]
    if not reading.find("heading"):
        words += filter(None, [reading.title])
    names = [*filter(None, [reading.permalink]), *(t.string for t, is_name in labels if is_name)]
    about = reading.title, reading.permalink, reading.anchors
    return Unlinked(nodes, uses, messages, *about, words, names, reading.media, facts)


def _uses(block: Block, files: "_Files") -> Iterator[Use]:
    blanks = {id(link): (start, end) for start, end, link in block.links_without_text()}
    texts = deque(_link_texts(block))
    for reference in block.references:
        stretch = blanks.get(id(reference))
        own = next((t for t in texts if any(map(reference.span.contains, t[0]))), None)
        if own:
            texts.remove(own)
        start, end = stretch or (own[1] if own else (0, 0))
        yield Use(reference, start, end, stretch is not None, files.linked_by(reference))


def _link_texts(block: Block) -> Iterator[tuple[list[Span], tuple[int, int]]]:
    """List each stretch of a link's text, after the places where it may be typed."""
    if prose := block.prose:
        for kind, start, end in prose.marks:
            if kind == "link" and start < end:
                through = next(prose.text.pieces(start, end)).references
                yield [*filter(None, [prose.text.span(start, end)]), *through], (start, end)


class _Files:
    """Tells which file an image or a link of one page stands for."""

    def __init__(self, project: Project, page: Page, reading: Reading) -> None:
        self._project, self._page = project, page
        self._images = {block.span for block in reading.find("image")}
        self._by_place: dict[Span | None, deque[str]] = defaultdict(deque)
        for use in reading.media:
            self._by_place[use.directive].append(use.path)

    def shown_by(self, image: Block) -> str:
        return self._next(image.span)

    def linked_by(self, reference: Reference) -> str:
        # The link around an image is typed at the same place as the image.
        if reference.span not in self._images and (path := self._next(reference.span)):
            return path
        layout, page = self._project.layout, self._page.path
        is_local = reference.kind == "link" and "//" not in reference.target
        if not (is_local and layout.conventions(page).resource_ids):
            return ""
        typed = unquote(re.split("[?#]", reference.target)[0])
        found = layout.linked_file(typed, page) or layout.xref_file(typed, page)
        located = self._project.sources.locate(found) if isinstance(found, str) else None
        return located.path if located and located.state == "file" else ""

    def _next(self, place: Span | None) -> str:
        """Return the next file used at a place. A module included twice may get two."""
        paths = self._by_place.get(place)
        return "" if not paths else paths.popleft() if len(paths) > 1 else paths[0]
