"""What an answer of the agent rests on, and whether that still holds."""

import os
import stat
import time
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from docweir import limits
from docweir.source.files import digest_of

# Tools make these beside the sources.
_NOT_LISTED = ("__pycache__", "_build")


class Basis(Struct):
    """The state of each input, by its absolute path or its name."""

    contents: dict[str, str]  # Of files, and of folders.
    kinds: dict[str, str]  # Of paths that were only looked for.
    variables: dict[str, str]
    day: int  # conf.py often puts the date into a value.

    @classmethod
    def of(cls, read: Iterable[str], sought: Iterable[str], variables: Iterable[str]) -> "Basis":
        """Return the state that these inputs have now."""
        return cls(
            {path: _content(path) for path in read},
            {path: _kind(path) for path in sought},
            {name: digest_of(ascii(os.environ.get(name)).encode()) for name in variables},
            time.localtime().tm_yday,
        )

    @property
    def paths(self) -> list[str]:
        return [*self.contents, *self.kinds]

    def holds(self) -> bool:
        return self == Basis.of(self.contents, self.kinds, self.variables)


def _content(path: str) -> str:
    """Digest a file, or the names in a folder. For installed and huge files, the time will do."""
    try:
        status = Path(path).stat()
        if "-packages" in path or status.st_size > limits.FILE_BYTES:
            return f"{status.st_size} {status.st_mtime_ns}"
        if stat.S_ISDIR(status.st_mode):
            names = (n for n in os.listdir(path) if n[0] != "." and n not in _NOT_LISTED)  # noqa: PTH208
            return digest_of(os.fsencode("/".join(sorted(names))))
        # A device or a file of /proc has no size.
        return digest_of(Path(path).read_bytes() if status.st_size else b"")
    except (OSError, ValueError):
        return ""


def _kind(path: str) -> str:
    try:
        return str(stat.S_IFMT(Path(path).stat().st_mode))
    except (OSError, ValueError):
        return ""
