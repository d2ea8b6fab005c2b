"""Which files of a commit to fetch, where a partial clone lacks their content."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import PurePosixPath

from docweir.changes.git import Entry
from docweir.source.git import LINK_MODE

_SETTINGS = ("docweir.toml", "pyproject.toml", "conf.py", "antora.yml", ".gitignore")
# Pages name these, but only a build reads them.
_MEDIA = re.compile(r"(?i)\.(?:png|jpe?g|gif|svg|webp|avif|ico|pdf|mp[34]|webm|ogg|zip|gz)$")
_WORD = re.compile(r"[\w-]+")


def files_read(
    entries: Sequence[Entry],
    suffixes: tuple[str, ...],
    named: Collection[str],
    text: Callable[[str], str],
) -> set[Entry]:
    """The sources and settings, the `named` paths, and every file whose name any of those holds.

    What a page includes is known only once it is read, too late to fetch it all in one request.
    """
    new = {
        entry
        for entry in entries
        if entry.mode == LINK_MODE
        or entry.path in named
        or entry.path.endswith(suffixes)
        or PurePosixPath(entry.path).name in _SETTINGS
    }
    read: set[Entry] = set()
    others = {entry for entry in entries if not _MEDIA.search(entry.path)}
    while new:
        read |= new
        names = {name for entry in new for name in _names_in(entry.path, text(entry.path))}
        new = {entry for entry in others - read if not names.isdisjoint(_names_of(entry.path))}
    return read


def _names_in(path: str, text: str) -> Iterator[str]:
    yield from (name.strip(".") for name in re.findall(r"[\w.-]+", text))
    # An attribute may stand for the suffix, and Python leaves it out.
    yield from (f"{stem}.*" for stem in re.findall(r"([\w-]+)\.[{|]", text))
    if path.endswith(".py"):
        imports = " ".join(re.findall(r"(?m)^\s*(?:from|import) .*", text))
        yield from (f"{module}.py" for module in _WORD.findall(imports))


def _names_of(path: str) -> tuple[str, ...]:
    file = PurePosixPath(path)
    name = f"{file.parent.name}.py" if file.name == "__init__.py" else file.name
    last = re.split(r"[^\w.-]", name)[-1].strip(".")
    return last, f"{last.partition('.')[0]}.*"
