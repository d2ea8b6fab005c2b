"""What readers gain and lose between two versions of one page."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Literal, NamedTuple

from docweir.changes.blocks import Block

State = Literal["same", "lost", "gained", "changed", "reformatted", "moved"]

_LEAST_ALIKE = 0.5
_LEAST_ALIKE_LETTERS = 0.75
_SHORT = 60  # Characters. Below this, a corrected word is still much the same block.
_LOOKAHEAD = 30  # How far on a block's rewording is sought.
_LONGEST_COMPARED = 4_000  # Tokens. Comparing is quadratic.


class Row(NamedTuple):
    """One line of a side-by-side view."""

    state: State
    old: Block | None
    new: Block | None

    @property
    def block(self) -> Block:
        block = self.new or self.old
        assert block
        return block


def compare_blocks(old: Sequence[Block], new: Sequence[Block]) -> list[Row]:
    old_counts, new_counts = Counter(old), Counter(new)
    # A block that leaves one place and turns up in another is neither lost nor gained.
    lost, gained = old_counts - new_counts, new_counts - old_counts
    rows: list[Row] = []
    for tag, old_start, old_end, start, end in SequenceMatcher(None, old, new).get_opcodes():
        if tag == "equal":
            rows += map(_same, old[old_start:old_end], new[start:end])
            continue
        before = [Row(_use_up(lost, b, "lost"), b, None) for b in old[old_start:old_end]]
        after = [Row(_use_up(gained, b, "gained"), None, b) for b in new[start:end]]
        rows += _paired(before, after)
    return rows


def _same(old: Block, new: Block) -> Row:
    """Pair two blocks that say the same. If they are set otherwise, each shows in what."""
    if old.form == new.form:
        return Row("same", new, new)

    def contrasted(own: Block, other: Block) -> Block:
        form = "; ".join((Counter(own.form) - Counter(other.form)).elements())
        first, _, more = own.shown.partition("\n")  # One line is enough to know a sample by.
        shown = f"{first} ..." if more else first
        return replace(own, described=f"{shown} [{form}]" if form else shown)

    return Row("reformatted", contrasted(old, new), contrasted(new, old))


def _use_up(surplus: Counter[Block], block: Block, state: State) -> State:
    surplus[block] -= 1
    return state if surplus[block] >= 0 else "moved"


def _paired(before: list[Row], after: list[Row]) -> Iterator[Row]:
    """Yield the rows in order, with each reworded block beside what it was."""
    start = 0
    for row in before:
        window = range(start, min(start + _LOOKAHEAD, len(after)))
        score, index = max(((_likeness(row, after[i]), -i) for i in window), default=(0, 0))
        if score:
            yield from after[start:-index]
            old, new = row.block, after[-index].block
            yield _same(old, new) if _reads_alike(old, new) else Row("changed", old, new)
            start = 1 - index
        else:
            yield row
    yield from after[start:]


def _reads_alike(old: Block, new: Block) -> bool:
    """Tell whether blocks read alike, as a link does that follows a renamed ID."""
    return old == new or (old.kind == new.kind == "link" and old.shown == new.shown)


def _likeness(before: Row, after: Row) -> float:
    old, new = before.block, after.block
    if _reads_alike(old, new):
        return 2
    if old.kind != new.kind or old.kind == "anchor" or "moved" in (before.state, after.state):
        return 0
    if old.kind == "admonition" and old.text.partition(":")[0] != new.text.partition(":")[0]:
        return 0  # A warning that becomes a tip is a warning lost.
    if (
        old.kind == "link"
        and "\n" in old.text
        and old.text.split("\n")[0] == new.text.split("\n")[0]
    ):
        return 3  # Its text names a link.
    old_words, new_words = (set(re.findall(r"\w+", block.text.lower())) for block in (old, new))
    shared = 2 * len(old_words & new_words) / (len(old_words) + len(new_words) or 1)
    if old.kind == "row" and old.text.partition(" |")[0] == new.text.partition(" |")[0]:
        return max(shared, _LEAST_ALIKE) + _LEAST_ALIKE  # Its first cell names a row.
    if shared >= _LEAST_ALIKE:
        return shared
    if max(len(old.text), len(new.text)) < _SHORT:
        letters = SequenceMatcher(None, old.text, new.text)
        if (
            letters.quick_ratio() >= _LEAST_ALIKE_LETTERS
            and letters.ratio() >= _LEAST_ALIKE_LETTERS
        ):
            return _LEAST_ALIKE
    return 0


Parts = list[tuple[bool, str]]  # Runs of a text, each with whether the other text lacks it.


def differing_words(old: str, new: str) -> tuple[Parts, Parts]:
    tokens = [re.findall(r"\w+\s*|[^\w\s]\s*|\s+", text) for text in (old, new)]
    if max(map(len, tokens)) > _LONGEST_COMPARED:
        return [(True, old)], [(True, new)]
    # Spaces after a word do not make it another word, but those that indent a line of code count.
    keys = [[t if "\n" in t else t.rstrip() for t in side] for side in tokens]
    old_parts: Parts = []
    new_parts: Parts = []
    for tag, a, b, c, d in SequenceMatcher(None, keys[0], keys[1], autojunk=False).get_opcodes():
        old_parts.append((tag != "equal", "".join(tokens[0][a:b])))
        new_parts.append((tag != "equal", "".join(tokens[1][c:d])))
    return [p for p in old_parts if p[1]], [p for p in new_parts if p[1]]


def differing_lines(old: str, new: str) -> Iterator[tuple[str | None, str | None]]:
    """Yield the lines of a code sample that are not in both versions, side by side."""
    old_lines, new_lines = old.split("\n"), new.split("\n")
    for tag, a, b, c, d in SequenceMatcher(None, old_lines, new_lines).get_opcodes():
        if tag != "equal":
            yield from zip_longest(old_lines[a:b], new_lines[c:d])
