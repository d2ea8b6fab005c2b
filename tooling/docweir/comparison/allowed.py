"""The changes that an edit is meant to make."""

import posixpath
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from docweir.comparison.nodes import Details, Link, Node, replaced


class Replacement(NamedTuple):
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Allowed:
    """The changes that a comparison passes. By default there are none."""

    # Gives the replacements in the text of an old node, by its index, in order.
    rewordings: Callable[[int], Sequence[Replacement]] = lambda _: ()
    # Undoes in a new text what may show, such as the new name of an undefined attribute.
    restore: Callable[[str], str] = str
    files: Mapping[str, str] = field(default_factory=dict)  # The new path of each moved file.
    pages: Mapping[str, str] = field(default_factory=dict)  # The new names, of chapters too.
    ids: Mapping[tuple[str, str], str] = field(default_factory=dict)  # By old page and old ID.
    # By old page and old ID: the address that a renamed label's title keeps for the same place.
    kept_by_titles: Mapping[tuple[str, str], str] = field(default_factory=dict)
    # Names may change wherever they are typed: in redirects, in translations, in dead links.
    is_renaming: bool = False

    def file(self, path: str) -> str:
        return self.files.get(path, path)

    def page(self, name: str) -> str:
        return self.pages.get(name, name)

    def id(self, page: str, name: str) -> str:
        return self.ids.get((page, name), name)

    def reworded(self, index: int, node: Node) -> Node:
        """Return what an old node should become."""
        for replacement in reversed(self.rewordings(index)):
            node = replaced(node, *replacement)
        return node

    def keeps_link(self, old: Link, new: Link) -> bool:
        """Say whether a link leads where it led. Its text is a part of its block's."""
        if old.leads_to == "page" and old.page:
            is_kept = self.kept_by_titles.get((old.page, old.target)) == new.target
            target = new.target if is_kept else self.id(old.page, old.target)
            old = old._replace(page=self.page(old.page), target=target)
        elif old.leads_to == "file":
            old = old._replace(target=self.file(old.target))
        elif self.is_renaming and old.leads_to == new.leads_to == "nothing":
            return True
        restored = new._replace(target=self.restore(new.target), text=self.restore(new.text))
        return old in (new, restored) if self.is_renaming else old == new

    def keeps_value(self, old: object, new: object) -> bool:
        """Say whether a setting is the same, but for the paths in it that follow their files."""
        if old == new or not self.is_renaming:
            return old == new
        if isinstance(old, list | tuple) and isinstance(new, list | tuple):
            return len(old) == len(new) and all(map(self.keeps_value, old, new))
        if isinstance(old, dict) and isinstance(new, dict):
            return self.keeps_value([*old.items()], [*new.items()])
        return isinstance(old, str) and isinstance(new, str) and self._follows(old, new)

    def keeps_details(self, old: Details, new: Details) -> bool:
        """Say whether two blocks have the same details, wherever those are in their texts."""
        return len(old) == len(new) and all(
            a.name == b.name
            and (
                self.keeps_label(str(a.value), str(b.value))
                or (a.name == "ref" and (a.value, b.value) in self._renamed_labels)
            )
            for a, b in zip(old, new, strict=True)
        )

    @cached_property
    def _renamed_labels(self) -> set[tuple[object, object]]:
        return {(old.lower(), new.lower()) for (_, old), new in self.ids.items()}

    def keeps_label(self, old: str, new: str) -> bool:
        """Say whether a string in a page is the same, or follows what it is made from."""
        return (
            old == new
            or self.keeps_value(old, self.restore(new))
            # An image that has no alternative text gets one from the name of its file.
            or any((old, new) == (_in_words(a), _in_words(b)) for a, b in self.files.items())
        )

    def _follows(self, old: str, new: str) -> bool:
        """Tell whether a path follows a move. It may start anywhere, so only its end counts."""
        if self.files.get(old) == new:
            return True
        was, now = (_between_slashes(text) for text in (old, new))
        while (end := was[was.rfind("/", 0, -1) :]) != was and now.endswith(end) and "*" in end:
            was, now = was[: 1 - len(end)], now[: 1 - len(end)]
        moves = (*self.files.items(), *self.pages.items())
        return was != now and any(f"/{a}/".replace(was, now, 1) == f"/{b}/" for a, b in moves)


def _between_slashes(path: str) -> str:
    return posixpath.normpath("/" + path.lstrip("/")) + "/"


def _in_words(path: str) -> str:
    return re.sub("[_-]", " ", posixpath.splitext(posixpath.basename(path))[0])
