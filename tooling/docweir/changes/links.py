"""Cross-references as readers get them: with the titles of the places that they lead to."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from docweir.changes.blocks import BLANK, Block
from docweir.model import ENTRIES, Anchor, Reference, Targets

_BLANK = re.compile(f"{BLANK}([0-9]+){BLANK}")


class Unlinked(NamedTuple):
    """What one page says by itself."""

    title: str | None
    blocks: Sequence[Block]
    references: Sequence[Reference]  # For the blanks in `blocks`.
    anchors: Sequence[Anchor]


class _Destination(NamedTuple):
    address: str
    title: str  # The text of a link that has none.
    description: str


def fill_in(pages: Mapping[str, Unlinked]) -> dict[str, list[Block]]:
    """The blocks of one variant's pages, by name."""
    site = _Site(pages)
    return {name: site.blocks(name) for name in pages}


class _Site:
    def __init__(self, pages: Mapping[str, Unlinked]) -> None:
        self._pages = pages
        self._targets = Targets({name: page.anchors for name, page in pages.items()})
        self._ordinals: dict[tuple[str, str], int] = {}  # Among a page's places with one title.
        for name, page in pages.items():
            counts = Counter[str | None]()
            for anchor in page.anchors:
                counts[anchor.title] += 1
                self._ordinals[name, anchor.name] = counts[anchor.title]

    def blocks(self, name: str) -> list[Block]:
        page = self._pages[name]
        destinations = [self._destination(reference, name) for reference in page.references]

        def titled(text: str) -> str:
            return _BLANK.sub(lambda blank: destinations[int(blank[1])].title, text)

        def filled(block: Block) -> Block:
            if block.kind == "link" and (blank := _BLANK.fullmatch(block.text)):
                address, _, description = destinations[int(blank[1])]
                return Block("link", address, described=description)
            return replace(block, text=titled(block.text), described=titled(block.described))

        return [filled(b) if BLANK in b.shown and b.kind != "code" else b for b in page.blocks]

    def _destination(self, reference: Reference, origin: str) -> _Destination:
        kind, target, page = reference.kind, reference.target, reference.page
        typed = "#".join(filter(None, (page, target)))
        if page and not target and page in self._pages:
            title = " ".join((self._pages[page].title or page).split())
            return _Destination(page, title, f"to the page {page}")
        found = self._find(reference, origin) if kind in ("xref", "ref") else None
        if found is None and (reference.may_be_elsewhere or kind in (*ENTRIES, "glob")):
            return _Destination(typed, typed, typed)
        if found is None:
            return _Destination(f"?{typed}", f"[{typed}]", f"to {typed}, which does not exist")
        page, anchor = found
        address = f"{'' if page == origin else page}#{anchor.name}"
        if not anchor.title:
            return _Destination(address, f"[{anchor.name}]", f"to {address}")
        title, ordinal = " ".join(anchor.title.split()), self._ordinals[page, anchor.name]
        place = f" ({ordinal})" * (ordinal > 1) + f" in {page}" * (page != origin)
        return _Destination(address, title, f'to "{title}"{place}')

    def _find(self, reference: Reference, origin: str) -> tuple[str, Anchor] | None:
        if reference.kind == "ref":
            return self._targets.ref(reference.target)
        return self._targets.xref(reference.target, origin, reference.page)
