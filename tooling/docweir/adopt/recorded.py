"""What the team's own build said. The proposal prefers it to its guesses."""

from typing import Any

from msgspec import Struct

_Attributes = dict[str, str | None]  # None keeps an attribute unset.


class Recorded(Struct):
    """The result of `init --from`. Paths are from the root, and an empty field says nothing."""

    books: list[str] = []  # The files that Asciidoctor converts.
    book_paths: dict[str, str] = {}  # The folder that a book is published in.
    other_addresses: dict[str, str] = {}  # The book behind each further page, without ".html".
    playbooks: list[Any] = []  # Antora's, as `adopt.antora` reads them.
    source: str | None = None  # Sphinx's source folder.
    conf: str | None = None  # Its conf.py, if docweir would not look there.
    python: str | None = None  # The environment in the project that Sphinx ran in.
    attributes: _Attributes = {}  # What every call gives.
    book_attributes: dict[str, _Attributes] = {}  # What only some books get.
    variants: dict[str, _Attributes] = {}  # Empty if the build makes one edition.
    lacking: dict[str, list[str]] = {}  # For a variant, the books or components of others only.
    notes: list[str] = []
