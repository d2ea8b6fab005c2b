"""Snapshots of the attributes that writers set, at any point of a page."""

from bisect import bisect_right
from collections.abc import ItemsView, Iterator, Mapping

from docweir.source import Text

# By name: the numbers of the changes to it, and its value after each.
_Changes = dict[str, tuple[list[int], list[Text | None]]]


class Snapshot(Mapping[str, Text]):
    """The values at one point. All points share one record, so keeping one costs nothing."""

    __slots__ = ("_changes", "_count", "asked")

    def __init__(self, asked: list[str], changes: _Changes | None = None, count: int = 0) -> None:
        self.asked = asked  # It gets each name that is looked up.
        self._changes = {} if changes is None else changes
        self._count = count

    def changed(self, name: str, text: Text | None) -> "Snapshot":
        """Return the next point. Only the latest point can have one."""
        counts, texts = self._changes.setdefault(name, ([], []))
        counts.append(self._count + 1)
        texts.append(text)
        return Snapshot(self.asked, self._changes, self._count + 1)

    def value_of(self, name: str) -> Text | None:
        self.asked.append(name)
        if name not in self._changes:
            return None
        counts, texts = self._changes[name]
        index = bisect_right(counts, self._count)
        return texts[index - 1] if index else None

    def __getitem__(self, name: str) -> Text:
        if (text := self.value_of(name)) is None:
            raise KeyError(name)
        return text

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self.value_of(name) is not None

    def items(self) -> ItemsView[str, Text]:
        changes, count = self._changes.items(), self._count
        return {
            name: text
            for name, (counts, texts) in changes
            if counts[0] <= count and (text := texts[bisect_right(counts, count) - 1])
        }.items()

    def __iter__(self) -> Iterator[str]:
        return (name for name, _ in self.items())

    def __len__(self) -> int:
        return len(self.items())
