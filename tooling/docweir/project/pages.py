"""Pages, and the ways from one to another."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from docweir.model import Reference
from docweir.settings import Patterns

_Node = TypeVar("_Node")


class Page(NamedTuple):
    name: str  # Sphinx's document name: the path from `source`, without the suffix.
    path: str  # From the root; it may be a symbolic link.
    format: str  # A key of `FORMATS`; "" if only an extension of Sphinx can read it.


def expand_glob(reference: Reference, names: Iterable[str]) -> list[str]:
    """Return the page names that a toctree entry stands for."""
    if reference.kind == "glob":
        return list(filter(Patterns([reference.page or ""]).match, names))
    return [reference.page or ""]


def reachable(starts: Iterable[_Node], following: Callable[[_Node], Iterable[_Node]]) -> set[_Node]:
    seen = set(starts)
    pending = list(seen)
    while pending:
        new = set(following(pending.pop())) - seen
        seen |= new
        pending += new
    return seen
