"""Pages, and which of them a variant's toctrees hide."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from docweir.model import Reference
from docweir.settings import Patterns


class Page(NamedTuple):
    name: str  # Sphinx's document name: the path from `source`, without the suffix.
    path: str  # From the root; it may be a symbolic link.
    format: str  # A key of `FORMATS`; "" if only an extension of Sphinx can read it.


class Linking(Protocol):
    @property
    def references(self) -> Sequence[Reference]: ...
    @property
    def hidden_references(self) -> Sequence[Reference]: ...


def expand_glob(reference: Reference, names: Iterable[str]) -> list[str]:
    """The page names that a toctree entry stands for."""
    if reference.kind == "glob":
        return list(filter(Patterns([reference.page or ""]).match, names))
    return [reference.page or ""]


def without_hidden(pages: Sequence[Page], readings: Mapping[str, Linking], root: str) -> list[Page]:
    """The pages, less those that only a toctree or include under a false `only` reaches."""
    names = [page.name for page in pages]

    def targets(references: Iterable[Reference]) -> list[str]:
        return [name for reference in references for name in expand_glob(reference, names)]

    hidden = targets(ref for reading in readings.values() for ref in reading.hidden_references)
    if not hidden:
        return list(pages)

    def listed(name: str) -> list[str]:
        references = readings[name].references if name in readings else ()
        return targets(ref for ref in references if ref.kind in ("toctree", "glob"))

    in_question = reachable(hidden, listed) - {root}
    visible = reachable((name for name in names if name not in in_question), listed)
    return [page for page in pages if page.name in visible]


def reachable(starts: Iterable[str], following: Callable[[str], Iterable[str]]) -> set[str]:
    seen = set(starts)
    pending = list(seen)
    while pending:
        new = set(following(pending.pop())) - seen
        seen |= new
        pending += new
    return seen
