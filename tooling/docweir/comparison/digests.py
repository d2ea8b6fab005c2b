"""Telling whether two files hold the same, however git has checked them out."""

import hashlib
import io
import re
from typing import cast

from docweir.errors import DocweirError, LimitError
from docweir.source import Sources

_LFS_POINTER = re.compile(rb"version https://git-lfs\S+\s+oid sha256:([0-9a-f]{64})")


def digest_of(sources: Sources, path: str) -> str:
    """Return a file's SHA-256, which is also how a pointer of Git LFS names its content."""
    if path in sources.unsaved:
        origin = next((old for old, new in sources.moves.items() if new == path), None)
        if sources.unsaved[path] or origin is None:
            return _digest(sources.unsaved[path])
        path = origin  # A moved file that is too large to hold in memory is empty.
    try:
        try:
            return _digest(sources.raw(path))
        except LimitError:
            with sources.tree.open(path) as stream:
                return hashlib.file_digest(cast(io.RawIOBase, stream), "sha256").hexdigest()
    except (OSError, DocweirError):
        return "unreadable"


def _digest(data: bytes) -> str:
    if pointer := _LFS_POINTER.match(data):
        return pointer[1].decode()
    # git may give a text file other line ends than the commit has.
    return hashlib.sha256(data if b"\0" in data else data.replace(b"\r\n", b"\n")).hexdigest()
