"""The named checks, each registered with the trigger without which it finds nothing."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec import Struct

from docweir.formats.asciidoc.inline.elements import Element
from docweir.formats.asciidoc.slips.output import Output
from docweir.formats.asciidoc.slips.page import PageSlips
from docweir.formats.asciidoc.slips.slip import BlockSlip, Slip
from docweir.formats.asciidoc.tree import Block

MOST_SLIPS = 20  # In one text.
_FindInText = Callable[[Output], Iterable[Slip]]
_FindInBlock = TypeVar("_FindInBlock", bound=Callable[[PageSlips, Any], Iterable[BlockSlip]])


class TextCheck(Struct, frozen=True):
    """A decorator that registers a check of texts. It runs where all its triggers are met.

    Start each alternative of a trigger with a plain character, so that `re` can skip ahead.
    """

    name: str
    shown: str = ""  # A pattern in what the substitutions leave.
    typed: str = ""  # A pattern in the text as it is typed.
    made: tuple[type[Element], ...] = ()  # The parser made one of these.
    most: int = MOST_SLIPS  # It is asked for no more than so many.
    is_exclusive: bool = False  # Of the slips of all such checks, a text gets only the first.
    needs_paired_code: bool = False  # After a stray backtick, its slips may be mere effects.

    def __call__(self, find: _FindInText) -> _FindInText:
        TEXT_CHECKS[find.__module__].append((self, find))
        return find


class BlockCheck(Struct, frozen=True):
    """A decorator that registers a check of the blocks of one type, or of some of its contexts."""

    name: str
    kind: type[Block]
    contexts: str = ""  # Parted by spaces.
    needs_metadata: bool = False  # A title or an attribute line stands above the block.
    is_final: bool = False  # What it finds explains all else in the block.

    def __call__(self, find: _FindInBlock) -> _FindInBlock:
        BLOCK_CHECKS[find.__module__].append((self, find))
        return find


RegisteredBlockCheck = tuple[BlockCheck, Callable[[PageSlips, Any], Iterable[BlockSlip]]]
# By module, in the order of their definitions.
TEXT_CHECKS: dict[str, list[tuple[TextCheck, _FindInText]]] = defaultdict(list)
BLOCK_CHECKS: dict[str, list[RegisteredBlockCheck]] = defaultdict(list)
