"""A stretch of a file's decoded text."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

# "prose" marks its code, and "flat" cannot: it is a PDF, an index or the text of a link. "code" is
# a script, a name or an address. "stems" are the lower-case words of a search index.
Kind = Literal["prose", "flat", "code", "stems"]


class Passage(NamedTuple):
    text: str
    kind: Kind
    code: Sequence[tuple[int, int]] = ()  # In "prose".
    flat: Sequence[tuple[int, int]] = ()  # In "prose".
    is_block: bool = False  # All of one paragraph, cell or title, and no more.
