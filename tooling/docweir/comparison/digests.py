"""Telling whether two files hold the same, however git has checked them out."""

import hashlib
import re

from docweir.errors import DocweirError, LimitError
from docweir.source import Sources
from docweir.source.tree import Tree

_LFS_POINTER = re.compile(rb"version https://git-lfs\S+\s+oid sha256:([0-9a-f]{64})")


class Digests:
    """Hashes files, and reads each one on disk only once."""

    def __init__(self) -> None:
        self._known: dict[tuple[Tree, str], str] = {}

    def of(self, sources: Sources, path: str) -> str:
        if sources.unsaved.get(path):
            return digest(sources.unsaved[path])
        if path in sources.unsaved:  # A moved file that is too large to hold in memory is empty.
            origin = next((old for old, new in sources.moves.items() if new == path), None)
            if origin is None:
                return digest(b"")
            path = origin
        if (sources.base, path) not in self._known:
            self._known[sources.base, path] = _on_disk(sources, path)
        return self._known[sources.base, path]


def digest(data: bytes) -> str:
    """Return a file's SHA-256, which is also how a pointer of Git LFS names its content."""
    if pointer := _LFS_POINTER.match(data):
        return pointer[1].decode()
    # git may give a text file other line ends than the commit has.
    return hashlib.sha256(data if b"\0" in data else data.replace(b"\r\n", b"\n")).hexdigest()


def _on_disk(sources: Sources, path: str) -> str:
    try:
        try:
            return digest(sources.raw(path))
        except LimitError:
            with sources.tree.open(path) as stream:
                whole = hashlib.sha256()
                while chunk := stream.read(1 << 20):
                    whole.update(chunk)
                return whole.hexdigest()
    except (OSError, DocweirError):
        return "unreadable"
