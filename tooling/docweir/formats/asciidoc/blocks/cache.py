"""The blocks and list items of one page, kept from one variant for the next.

A block reads the same wherever it has the same lines, and the same values for the attributes that
it looks up. It is kept only if all that it did to the page is in `_Kept`. One that sets an
attribute, or has an ID or a fault, is read again in each variant.
"""

from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from docweir.formats.asciidoc.attributes.store import Values
from docweir.formats.asciidoc.cursor import Cursor
from docweir.formats.asciidoc.inline import Undefined, Value
from docweir.formats.asciidoc.inline.elements import Xref
from docweir.formats.asciidoc.lines import ATTRIBUTES, BLANK, Line
from docweir.formats.asciidoc.tree import Block
from docweir.model import Prose, Reference
from docweir.source import Span, Text

if TYPE_CHECKING:
    from docweir.formats.asciidoc.blocks.parser import Parser

_MOST_READINGS = 6  # Of one block.
_NO_COUNTERS: Mapping[str, Value] = {}


class _Kept(Struct, gc=False):
    block: Block
    length: int  # In lines.
    lines: list[Line]  # With those after it that told where it ends.
    values: Values
    counters: Mapping[str, Value]  # Those that it steps, as it leaves them.
    prose: list[Prose]
    code: list[Text]
    links: list[Reference]
    xrefs: list[tuple[Xref, Span]]
    undefined: list[Undefined]
    characters: int
    starts_as: Literal["list", "sample"] | None  # For the prose before it.
    lead: Prose | None  # For the block after it.


class Start(Struct, gc=False):
    """How far the reading was when a block began."""

    key: Hashable
    index: int
    lookups: int
    steps: int
    prose: int
    code: int
    links: int
    xrefs: int
    undefined: int
    characters: int
    effects: int
    lead: Prose | None


KeptBlocks = dict[Hashable, tuple[_Kept, ...]]


class BlockCache:
    """One reading's use of `kept`. It changes the prose that it takes from earlier readings.

    `context` is whatever else the reading of a block depends on.
    """

    def __init__(self, parser: "Parser", cursor: Cursor, kept: KeptBlocks) -> None:
        self.cursor = cursor  # The page's own. Blocks inside others are kept as parts of those.
        self._parser = parser
        self._kept = kept

    def take(self, context: Hashable) -> Block | Start | None:
        """The block at the cursor, which is then read. Or else what `keep` needs, if it can be."""
        parser, cursor = self._parser, self.cursor
        if parser.comments.waiting or parser.callouts.are_waiting or not (line := cursor.peek()):
            return None
        key = line, context, parser.lead is None
        for kept in self._kept.get(key, ()):
            if self._fits(kept):
                return self._repeat(kept)
        reading = parser.reading
        return Start(
            key,
            cursor.index,
            len(parser.store.used),
            len(parser.store.steps),
            len(reading.prose),
            len(reading.code),
            len(reading.references),
            len(parser.references.found_xrefs),
            len(parser.undefined),
            parser.characters,
            parser.count_effects(),
            parser.lead,
        )

    def keep(self, start: Start, block: Block) -> None:
        """Call it when the block has been read."""
        parser, cursor = self._parser, self.cursor
        if parser.count_effects() != start.effects or parser.missing_includes:
            return
        if parser.callouts.are_waiting or (start.lead and start.lead is parser.lead):
            return
        lines, seen = cursor.lines, cursor.index
        while seen < len(lines) and lines[seen].kind in (BLANK, ATTRIBUTES):
            seen += 1
        if seen == len(lines) and cursor.is_at_end:
            return
        reading, store = parser.reading, parser.store
        values, counters = store.used_since(start.lookups), _NO_COUNTERS
        if len(store.steps) > start.steps:
            before = dict(reversed(store.steps[start.steps :]))
            values = list((dict(values) | before).items())
            counters = {name: store.values[name] for name in before}
        kept = _Kept(
            block,
            cursor.index - start.index,
            lines[start.index : seen + 1],
            values,
            counters,
            reading.prose[start.prose :],
            reading.code[start.code :],
            reading.references[start.links :],
            parser.references.found_xrefs[start.xrefs :],
            parser.undefined[start.undefined :],
            parser.characters - start.characters,
            start.lead.before if start.lead else None,
            parser.lead,
        )
        self._kept[start.key] = (kept, *self._kept.get(start.key, ()))[:_MOST_READINGS]

    def _fits(self, kept: _Kept) -> bool:
        """The values come first: only with those would a real reading obey the same directives."""
        parser = self._parser
        if kept.values and not parser.store.has_same(kept.values):
            return False
        if not self.cursor.continues_with(kept.lines) or parser.missing_includes:
            return False
        # One block cannot stand in two places.
        repeated = parser.repeated_files
        return not repeated or repeated.isdisjoint([line.path for line in kept.lines])

    def _repeat(self, kept: _Kept) -> Block:
        parser, reading = self._parser, self._parser.reading
        self.cursor.index += kept.length
        for prose in kept.prose:
            prose.attributes = parser.store.written
        reading.prose += kept.prose
        reading.code += kept.code
        reading.references += kept.links
        parser.references.found_xrefs += kept.xrefs
        parser.undefined += kept.undefined
        for name, value in kept.counters.items():
            parser.store.step_to(name, value)
        if kept.characters:
            parser.count_characters(kept.characters)
        if parser.lead:
            parser.lead.before = kept.starts_as
        if kept.lead:
            kept.lead.before = None
        parser.lead = kept.lead
        return kept.block
