"""Paths as messages and reports print them."""

import os


def relative(path: str | os.PathLike[str], start: str | os.PathLike[str] = ".") -> str:
    """Return a relative path with "/". On Windows, one on another drive stays absolute."""
    try:
        path = os.path.relpath(path, start)
    except ValueError:
        path = os.path.normpath(path)
    return path.replace(os.sep, "/")
