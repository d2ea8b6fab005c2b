"""Pages, and which of them a variant's toctrees hide."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from docweir.model import Reference
from docweir.settings import Patterns

Format = Literal["asciidoc", "rst"]
ASCIIDOC_SUFFIXES = (".adoc", ".asciidoc")
# Other kinds of file use these too, so they are discovered only where `books` names them.
RARE_ASCIIDOC_SUFFIXES = (".asc", ".ad")
_INCLUDED_SUFFIXES = {
    "asciidoc": (*ASCIIDOC_SUFFIXES, *RARE_ASCIIDOC_SUFFIXES, ".txt"),
    "rst": (".rst", ".rest", ".rsti", ".inc", ".txt"),
}


class Page(NamedTuple):
    name: str  # Sphinx's document name: the path from `source`, without the suffix.
    path: str  # From the root; it may be a symbolic link.
    format: Format


class Linking(Protocol):
    @property
    def references(self) -> Sequence[Reference]: ...
    @property
    def hidden_references(self) -> Sequence[Reference]: ...


def format_of(path: str) -> Format:
    return "asciidoc" if path.endswith(ASCIIDOC_SUFFIXES + RARE_ASCIIDOC_SUFFIXES) else "rst"


def reference_to(attribute: str, format: Format) -> str:
    return f"{{{attribute}}}" if format == "asciidoc" else f"|{attribute}|"


def is_markup(path: str, format: Format) -> bool:
    """Whether a file that a page of this format includes is in that format too, and no sample."""
    return path.endswith(_INCLUDED_SUFFIXES[format])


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
