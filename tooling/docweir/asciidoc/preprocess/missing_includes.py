"""The includes that failed. Nothing that spans one can be judged."""

from bisect import bisect_left, insort

from docweir.source import Span


class MissingIncludes:
    def __init__(self) -> None:
        self._places: list[tuple[str, int]] = []

    def add(self, directive: Span) -> None:
        insort(self._places, (directive.path, directive.start))

    def __len__(self) -> int:
        return len(self._places)

    def any_between(self, first: Span, last: Span | None) -> bool:
        """Whether one is after `first` in its file, and before `last` if that is there too."""
        index = bisect_left(self._places, (first.path, first.start))
        if index == len(self._places) or self._places[index][0] != first.path:
            return False
        return last is None or last.path != first.path or self._places[index][1] < last.start
