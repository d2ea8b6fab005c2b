"""What a fix did to a page besides its purpose, and where in the sources that is typed."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

from docweir.comparison.allowed import Allowed, Replacement
from docweir.comparison.nodes import describe, message_of
from docweir.comparison.pages import anchor_differences, node_differences
from docweir.lint.verdicts import Difference, Fix
from docweir.model import Anchor, Block, Reading
from docweir.source import Sources, Span, Text

_WORD = re.compile(r"[^\W\d_]{2,}")
_MADE_FROM_A_TITLE = ("generated", "fragment")


class Rewording(NamedTuple):
    """Readers are meant to get `new` wherever prose has the characters `old`, typed at `span`."""

    span: Span
    old: str
    new: str
    typed: str  # How `new` is spelled in the fixed file.


def rewordings_in(fixes: Iterable[Fix], sources: Sources) -> Iterator[Rewording]:
    """Yield what compatible fixes are meant to change for readers, in the order of the files."""
    for change in sorted((c for fix in fixes for c in fix), key=lambda change: change.span):
        if change.reads_as is not None:
            span, text = change.span, sources.read(change.span.path).text
            # An insertion has no characters of its own to be found by.
            start = max(span.start - 1, 0) if span.start == span.end else span.start
            lead, found_by = text[start : span.start], Span(span.path, start, span.end)
            words = text[start : span.end], lead + change.reads_as, lead + change.text
            yield Rewording(found_by, *words)


def located(rewordings: Iterable[Rewording], text: Text) -> list[tuple[int, Rewording]]:
    """Return the rewordings that the text holds, in order, each with its offset."""
    found = []
    for rewording in rewordings:
        start = -1
        while (start := text.string.find(rewording.old, start + 1)) >= 0:
            if text.typed_span(start, start + len(rewording.old)) == rewording.span:
                found.append((start, rewording))
    return sorted(found)


class Rewordings:
    """The rewordings of a batch, by their places."""

    def __init__(self, fixes: Iterable[Fix], sources: Sources) -> None:
        by_path = groupby(rewordings_in(fixes, sources), lambda rewording: rewording.span.path)
        self._by_path = {path: list(own) for path, own in by_path}

    def in_text(self, text: Text) -> list[tuple[int, Rewording]]:
        near: set[Rewording] = set()
        for span in _places(text):
            own = self._by_path.get(span.path, ())
            first = bisect_left(own, span.start + 1, key=lambda rewording: rewording.span.end)
            near.update(own[first : bisect_left(own, span.end, key=lambda r: r.span.start)])
        return located(near, text)


def differences(old: Reading, new: Reading, meant: Rewordings) -> Iterator[Difference]:
    """List all that differs in the blocks, text, code, links and anchors, apart from `meant`."""
    blocks, before, after = old.blocks, describe(old.tree), describe(new.tree)
    in_code: list[Span] = []

    @cache
    def rewordings(index: int) -> list[Replacement]:
        text, prose = blocks[index].text, blocks[index].prose
        replacements = []
        for start, rewording in meant.in_text(text) if text else ():
            end = start + len(rewording.old)
            if prose is None or prose.code_in(start, end):
                in_code.append(rewording.span)
            replacements.append(Replacement(start, end, rewording.new))
        return replacements

    for aspect, olds, news in node_differences(before, after, Allowed(rewordings)):
        if aspect == "link":
            links = zip(blocks[olds[0]].references, before[olds[0]].links, strict=True)
            yield Difference(tuple(r.span for r, own in links if own not in after[news[0]].links))
        elif aspect != "anchor":
            near = olds or range(max(olds.start - 1, 0), min(olds.start + 1, len(blocks)))
            yield Difference(tuple(place for index in near for place in _places_of(blocks[index])))
    yield from (Difference((span,)) for span in in_code)
    yield from _anchor_differences(old, new)


def lost_translations(
    old: Block, new: Block, is_translated: Callable[[str], bool]
) -> Iterator[Difference]:
    """List the blocks whose translations no longer fit, since a catalogue knows them as typed."""
    kept = set(map(message_of, new.walk()))
    for block in old.walk():
        if block.text and (message := message_of(block)) not in kept and is_translated(message):
            source = (block.prose and block.prose.source) or block.text
            yield Difference(_places(source), "translation")


def lost_words(old: Reading, new: Reading, expendable: Iterable[str]) -> Iterator[Difference]:
    """List the blocks whose words readers lose. Those in `expendable` may have been markup."""
    before, after = (Counter(block.string for block in own.blocks) for own in (old, new))
    lost = _words(before - after) - _words(after - before)
    if lost:  # Marks that vanish join the words on their two sides.
        letters = "".join(filter(str.isalpha, "".join(expendable)))
        lost = Counter(word for word in lost if word not in letters)
    if not lost:
        return
    # A word that a changed block still has may be lost from another block.
    telling = lost.keys() - _WORD.findall(" ".join(after.keys() - before.keys())) or lost.keys()
    changed = (b.text for b in old.blocks if b.text and b.string not in after)
    losers = [text for text in changed if telling & {*_WORD.findall(text.string)}]
    yield from [Difference(_places(text)) for text in losers] or [Difference(())]


def altered_literals(old: Reading, new: Reading) -> Iterator[Difference]:
    """List the code, addresses and IDs that readers no longer get as they were."""
    kept = {literal for literal, _, _ in _literals(new)}
    for literal, where, stretch in _literals(old):
        if literal not in kept:
            span = where if isinstance(where, Span) else where.span(*stretch)
            yield Difference((span,) if span else (), "code")


def _literals(reading: Reading) -> Iterator[tuple[str, Span | Text, tuple[int, ...]]]:
    yield from (
        (anchor.name, anchor.span, ()) for anchor in reading.anchors if not _is_serial(anchor)
    )
    yield from ((link.target, link.span, ()) for link in reading.references)
    for block in reading.blocks:
        if block.kind == "code" and block.text:
            yield block.string, block.text, ()
        elif block.kind == "image" and (span := block.span):
            yield block.name, span, ()
        elif block.prose:
            for kind, start, end in block.prose.marks:
                # Broken markup is marked as code too, and its fix takes the marks away.
                if kind == "code" and (code := block.string[start:end].strip("`*")):
                    yield code, block.prose.text, (start, end)


def _is_serial(anchor: Anchor) -> bool:
    return anchor.kind == "fragment" and re.fullmatch("id[0-9]+", anchor.name) is not None


def _words(strings: Counter[str]) -> Counter[str]:
    return Counter(_WORD.findall(" ".join(strings.elements())))


def _anchor_differences(old: Reading, new: Reading) -> Iterator[Difference]:
    gone, added = anchor_differences(old.anchors, new.anchors, Allowed())
    if added and not gone:
        yield Difference(())
    title = next(old.tree.find("heading"), None) if gone else None
    top = title.span if title and title.prose and title.prose.level == 1 else None
    for anchor in gone:
        if anchor.kind not in _MADE_FROM_A_TITLE:
            yield Difference((anchor.span,))
        else:
            yield Difference(
                (anchor.span,), "page" if top and anchor.span.contains(top) else "section"
            )


def _places_of(block: Block) -> tuple[Span, ...]:
    if block.text:
        return _places(block.text)
    return (span,) if (span := block.span) else ()


def _places(text: Text) -> tuple[Span, ...]:
    pieces = text.pieces(0, len(text.string)) if text.string else ()
    return tuple({span for piece in pieces for span in (piece.span, *piece.references) if span})
