"""Finding what overlaps a span, in a time that does not grow with the file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from docweir.source import Span

_Value = TypeVar("_Value")
_BUCKET = 256  # Characters.


class Overlaps(Generic[_Value]):
    """Values, each at a span."""

    def __init__(self, entries: Iterable[tuple[Span, _Value]]) -> None:
        self._buckets: dict[tuple[str, int], list[tuple[Span, _Value]]] = defaultdict(list)
        for entry in entries:
            for bucket in _buckets(entry[0]):
                self._buckets[entry[0].path, bucket].append(entry)

    def at(self, span: Span) -> Iterator[_Value]:
        """Yield the values whose spans share a character with this one, each once."""
        for bucket in _buckets(span):
            for own, value in self._buckets.get((span.path, bucket), ()):
                start = max(own.start, span.start)
                if start < min(own.end, span.end) and start // _BUCKET == bucket:
                    yield value

    def __contains__(self, span: Span) -> bool:
        return any(True for _ in self.at(span))


def covering(spans: Iterable[Span]) -> Overlaps[Span]:
    return Overlaps((span, span) for span in spans)


def _buckets(span: Span) -> range:
    return range(span.start // _BUCKET, span.end // _BUCKET + 1)
