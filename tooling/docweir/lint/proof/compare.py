"""Comparing two readings of one page: what readers get before an edit, and after it."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from docweir.model import Anchor, Block, Mark, Reading
from docweir.source import Span, Text

_WORD = re.compile(r"[^\W\d_]{2,}")
_MADE_FROM_A_TITLE = ("generated", "fragment")


class Rewording(NamedTuple):
    """Readers are meant to get `new` wherever prose has the characters `old`, typed at `span`."""

    span: Span
    old: str
    new: str


class Difference(NamedTuple):
    """Something that changed for readers, and was not meant to."""

    places: tuple[Span, ...]  # Where it is typed, before the edit.
    # What it is, if it may be acceptable: the ID that is made from the title of a "section" or a
    # "page", or "code", an address or an ID that a mending of markup alters.
    doubt: Literal["section", "page", "code"] | None = None


class Rewordings:
    def __init__(self, rewordings: Iterable[Rewording] = ()) -> None:
        """They do not overlap."""
        self._by_path: dict[str, list[Rewording]] = defaultdict(list)
        for rewording in sorted(rewordings):
            self._by_path[rewording.span.path].append(rewording)

    def in_text(self, text: Text) -> list[tuple[int, Rewording]]:
        """Those that the text holds, in order, each with its offset."""
        near = {rewording for span in _places(text) for rewording in self._overlapping(span)}
        return sorted(
            (found.start(), rewording)
            for rewording in near
            for found in re.finditer(f"(?={re.escape(rewording.old)})", text.string)
            if text.typed_span(found.start(), found.start() + len(rewording.old)) == rewording.span
        )

    def _overlapping(self, span: Span) -> Sequence[Rewording]:
        own = self._by_path.get(span.path, ())
        first = bisect_left(own, span.start + 1, key=lambda rewording: rewording.span.end)
        return own[first : bisect_left(own, span.end, key=lambda rewording: rewording.span.start)]


def differences(old: Reading, new: Reading, meant: Rewordings) -> Iterator[Difference]:
    """All that differs in the blocks, text, code, links and anchors, apart from `meant`."""
    before, after = _flattened(old.tree), _flattened(new.tree)
    for olds, news in _aligned(before, after):
        if len(olds) != len(news):
            yield Difference(tuple(place for line in olds for place in line.places()))
            continue
        for one, other in zip(olds, news, strict=True):
            own = meant.in_text(one.block.text) if one.block.text else []
            if in_code := [rewording for at, rewording in own if _is_code(one, at, rewording)]:
                yield from (Difference((rewording.span,)) for rewording in in_code)
            elif one.shape != other.shape or not _reads_as_meant(one, other, own):
                yield Difference(one.places())
            elif one.links != other.links:
                links = zip(one.block.references, one.links, strict=True)
                yield Difference(tuple(r.span for r, link in links if link not in other.links))
    yield from _anchor_differences(old, new)


def lost_words(old: Reading, new: Reading, expendable: Iterable[str]) -> Iterator[Difference]:
    """The blocks whose words readers lose. Those in `expendable` may have been markup."""
    lost = _words(old) - _words(new)
    if lost:  # Marks that vanish join the words on their two sides.
        letters = "".join(filter(str.isalpha, "".join(expendable)))
        lost = Counter(word for word in lost if word not in letters)
    if not lost:
        return
    before, after = ({block.string for block in r.tree.walk()} for r in (old, new))
    # A word that a changed block still has may be lost from another block.
    telling = lost.keys() - _WORD.findall(" ".join(after - before)) or lost.keys()
    changed = (b.text for b in old.tree.walk() if b.text and b.string not in after)
    losers = [text for text in changed if telling & {*_WORD.findall(text.string)}]
    yield from [Difference(_places(text)) for text in losers] or [Difference(())]


def altered_literals(old: Reading, new: Reading) -> Iterator[Difference]:
    """The code, addresses and IDs that readers no longer get as they were."""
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
    for block in reading.tree.walk():
        if block.kind == "code" and block.text:
            yield block.string, block.text, ()
        elif block.kind == "image" and (span := block.span):
            yield block.name, span, ()
        elif block.prose:
            for kind, start, end in block.prose.marks:
                # Broken markup is marked as code too, and its mending takes the marks away.
                if kind == "code" and (code := block.string[start:end].strip("`*")):
                    yield code, block.prose.text, (start, end)


def _is_serial(anchor: Anchor) -> bool:
    return anchor.kind == "fragment" and re.fullmatch("id[0-9]+", anchor.name) is not None


def _words(reading: Reading) -> Counter[str]:
    strings = (block.string for block in reading.tree.walk())
    return Counter(_WORD.findall(" ".join(strings)))


class _Line(NamedTuple):
    """One block, without its children."""

    shape: tuple[int, str, str, int]  # Its depth, kind, name and number.
    string: str
    marks: tuple[Mark, ...]
    links: tuple[tuple[str, str, str | None], ...]
    block: Block

    def places(self) -> tuple[Span, ...]:
        if self.block.text:
            return _places(self.block.text)
        return (span,) if (span := self.block.span) else ()


def _flattened(page: Block) -> list[_Line]:
    lines = []
    pending = [(0, page)]
    while pending:
        depth, block = pending.pop()
        pending += [(depth + 1, child) for child in reversed(block.children)]
        if block.kind == "anchor":
            continue
        marks = tuple(block.prose.marks) if block.prose else ()
        links = tuple([(link.kind, link.target, link.page) for link in block.references])
        shape = depth, block.kind, block.name, block.number
        lines.append(_Line(shape, block.string, marks, links, block))
    return lines


def _aligned(old: list[_Line], new: list[_Line]) -> Iterator[tuple[list[_Line], list[_Line]]]:
    """The runs of blocks that differ. No run of `old` is empty."""
    if [line.shape[:2] for line in old] == [line.shape[:2] for line in new]:
        yield from (([a], [b]) for a, b in zip(old, new, strict=True) if a[:-1] != b[:-1])
        return
    from difflib import SequenceMatcher  # Every lint imports this module, and few get here.

    matcher = SequenceMatcher(None, [line[:-1] for line in old], [line[:-1] for line in new])
    for tag, old_start, old_end, start, end in matcher.get_opcodes():
        if tag == "insert":
            yield old[max(old_start - 1, 0) : old_end + 1], []
        elif tag != "equal":
            yield old[old_start:old_end], new[start:end]


def _is_code(line: _Line, start: int, rewording: Rewording) -> bool:
    prose = line.block.prose
    return prose is None or prose.code_in(start, start + len(rewording.old)) > 0


def _reads_as_meant(old: _Line, new: _Line, meant: Sequence[tuple[int, Rewording]]) -> bool:
    string, marks = old.string, old.marks
    for start, rewording in reversed(meant):
        end, growth = start + len(rewording.old), len(rewording.new) - len(rewording.old)
        string = string[:start] + rewording.new + string[end:]
        marks = tuple(
            Mark(kind, low + growth * (low >= end), high + growth * (high >= end))
            for kind, low, high in marks
        )
    return (string, marks) == (new.string, new.marks)


def _anchor_differences(old: Reading, new: Reading) -> Iterator[Difference]:
    def names(anchors: Iterable[Anchor]) -> Counter[tuple[str, str]]:
        return Counter((anchor.name, anchor.kind) for anchor in anchors)

    gone = names(old.anchors) - names(new.anchors)
    if not gone and len(old.anchors) != len(new.anchors):
        yield Difference(())
    title = next(old.tree.find("heading"), None) if gone else None
    top = title.span if title and title.prose and title.prose.level == 1 else None
    for anchor in (anchor for anchor in old.anchors if (anchor.name, anchor.kind) in gone):
        if anchor.kind not in _MADE_FROM_A_TITLE:
            yield Difference((anchor.span,))
        else:
            yield Difference(
                (anchor.span,), "page" if top and anchor.span.contains(top) else "section"
            )


def _places(text: Text) -> tuple[Span, ...]:
    pieces = text.pieces(0, len(text.string)) if text.string else ()
    return tuple({span for piece in pieces for span in (piece.span, *piece.references) if span})
