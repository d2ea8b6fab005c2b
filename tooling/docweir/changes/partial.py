"""Which files of a commit to fetch, where a partial clone lacks their content."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath

from docweir.changes.git import Repository
from docweir.errors import DocweirError
from docweir.formats import FORMATS
from docweir.project import Project
from docweir.source.git import LINK_MODE
from docweir.source.git_tree import Blobs, read_blobs

_SETTINGS = ("docweir.toml", "pyproject.toml", "conf.py", "antora.yml", ".gitignore")
# Pages name these, but only a build reads them.
_MEDIA = re.compile(r"(?i)\.(?:png|jpe?g|gif|svg|webp|avif|ico|pdf|mp[34]|webm|ogg|zip|gz)$")
_WORD = re.compile(r"[\w-]+")


def fetch_what_is_read(
    repository: Repository, commit: str, blobs: Blobs, project: Project
) -> set[str]:
    """Fetch the files that a partial clone lacks and lint reads. Return the objects still lacking.

    What a page includes is known only once it is read, too late to fetch it all in one request.
    """
    lacking = repository.missing(commit)
    fetched: dict[str, bytes] = {}
    while lacking:
        read = _files_read(blobs, project, fetched)
        batch = {path: blobs[path] for path in read if blobs[path].name in lacking}
        if not batch:
            break
        repository.fetch(batch.values())
        fetched |= read_blobs(repository.folder, batch)
        lacking -= {blob.name for blob in batch.values()}
    return lacking


def _files_read(blobs: Blobs, project: Project, fetched: dict[str, bytes]) -> set[str]:
    """List the sources and settings, and every file whose name any of those holds."""

    def text(path: str) -> str:
        # Until a file is fetched, today's version is the best guess at what it names.
        real = project.sources.locate(path).path
        with suppress(DocweirError):
            return (fetched.get(path) or project.sources.raw(real)).decode(errors="replace")
        return ""

    suffixes = tuple(suffix for format in FORMATS.values() for suffix in format.suffixes)
    named = {*project.files, project.settings.file}
    new = {
        path
        for path, blob in blobs.items()
        if blob.mode == LINK_MODE
        or path in named
        or path.endswith(suffixes)
        or PurePosixPath(path).name in _SETTINGS
    }
    read: set[str] = set()
    others = {path for path in blobs if not _MEDIA.search(path)}
    while new:
        read |= new
        names = {name for path in new for name in _names_in(path, text(path))}
        new = {path for path in others - read if not names.isdisjoint(_names_of(path))}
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
