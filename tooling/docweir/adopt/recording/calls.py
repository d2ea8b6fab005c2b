"""One call that a build made, as the recorder wrote it down."""

import os
from pathlib import Path

from msgspec import Struct


class Call(Struct):
    """One source that a program was to convert. Paths are absolute, and in the real tree."""

    id: str
    program: str  # "asciidoctor", "antora" or "sphinx".
    source: str  # A book, a playbook, or Sphinx's source folder.
    digest: str  # Of the book, the playbook or conf.py.
    format: str  # "html" for every kind of site.
    attributes: dict[str, str]  # As typed. Sphinx's tags have empty values.
    output: str = ""
    copies: list[str] = []  # Where a book's page is after the build, the newest last.
    extensions: list[str] = []  # Asciidoctor's.
    base: str = ""  # Where the includes in the book's own file start.
    text: str = ""  # The playbook's, which the build may have written.
    conf: str = ""
    overrides: list[str] = []  # Sphinx's -D.
    python: str = ""  # A program in the environment that Sphinx would have run in.


def from_root(path: str, root: Path) -> str | None:
    """Return an absolute path as one from the root, or None if it is not in there."""
    normal = Path(os.path.normpath(path))
    return normal.relative_to(root).as_posix() if normal.is_relative_to(root) else None
