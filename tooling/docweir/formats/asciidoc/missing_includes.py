"""The includes that failed. Nothing that spans one can be judged."""

from bisect import bisect_left, insort

from docweir.source import Span


class MissingIncludes(list[tuple[str, int]]):
    """The path and offset of each, in order."""

    def add(self, directive: Span) -> None:
        insort(self, (directive.path, directive.start))

    def any_between(self, first: Span, last: Span | None) -> bool:
        """Tell whether one is after `first` in its file, and before `last` if that is there too."""
        index = bisect_left(self, (first.path, first.start))
        if index == len(self) or self[index][0] != first.path:
            return False
        return last is None or last.path != first.path or self[index][1] < last.start
