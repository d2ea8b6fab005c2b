"""The way back from the characters of a `Run` to the source.

Origins are numbers: first the characters of the parsed text, then those of each value in the order
in which they were brought in. They hold for any equal text with equal values, wherever it stands.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from docweir.formats.asciidoc.inline.run import Ends
from docweir.formats.asciidoc.inline.values import Value
from docweir.source import Expansion, Piece, Span, Text


class Splice(Struct, gc=False):
    """One use of a value."""

    first: int  # The origin of its first character.
    names: tuple[str, ...]  # The attribute, after those whose recipes led to it.
    reference: Ends


class Origins(Struct, eq=False, gc=False):
    """What the origins mean for one text, in one place, with the values in force there."""

    text: Text
    splices: Sequence[Splice]
    used: Mapping[str, Value | None]
    markup: bool = True  # Values came in by their recipes.

    def span(self, ends: Ends) -> Span | None:
        first, last = ends
        if first <= last < len(self.text.string):
            return self.text.span(first, last + 1)
        return Traced("..", ends, self).span()

    def value(self, splice: Splice) -> Value:
        value = self.used[splice.names[0]]
        for name in splice.names[1:]:
            assert value
            assert value.recipe
            value = value.recipe.used[name]
        assert value
        return value

    def holder(self, origin: int) -> tuple[Text, int]:
        """Return the text that has this origin, and the origin of that text's first character."""
        if origin < len(self.text.string):
            return self.text, 0
        splice = self.splices[bisect_right(self.splices, origin, key=lambda s: s.first) - 1]
        value = self.value(splice)
        inner = value.recipe.source if value.recipe and self.markup else value.text
        return Expansion(inner, Traced("{}", splice.reference, self)), splice.first


class Traced(Text, Struct, eq=False, gc=False):
    """A string with an origin for each character."""

    string: str
    origins: Sequence[int]
    meaning: Origins

    def may_have_typed(self, word: str) -> bool:
        return word in self.meaning.text.string

    def pieces(self, start: int, end: int) -> Iterator[Piece]:
        origins = self.origins
        while start < end:
            holder, first = self.meaning.holder(origins[start])
            low = origins[start] - first
            stop, limit = start + 1, min(end, start + len(holder.string) - low)
            while stop < limit and origins[stop] == origins[stop - 1] + 1:
                stop += 1
            high = low + stop - start
            same = self.string[start:stop] == holder.string[low:high]
            for piece in holder.pieces(low, high):
                yield piece if same else piece._replace(verbatim=False)
            start = stop
