"""What the proof of fixes notes in the entry of a page."""

from typing import Literal, NamedTuple

from docweir.model import Change, Problem
from docweir.source import Span

Fix = tuple[Change, ...]  # In order, and all in one file.


class Difference(NamedTuple):
    """Something that changed for readers, and was not meant to."""

    places: tuple[Span, ...]  # Where it is typed, before the edit.
    # What it is, if it may be acceptable: the ID that is made from the title of a "section" or a
    # "page"; "code", an address or an ID that a fix of markup alters; or a lost "translation".
    doubt: Literal["section", "page", "code", "translation"] | None = None


class BlockVerdict(NamedTuple):
    """What some rewordings do, if they are all that is made in the block at `span`."""

    span: Span
    fixes: frozenset[Fix]
    # They change only their words, and bring these problems. None if only a reading can tell.
    problems: tuple[Problem, ...] | None = None
