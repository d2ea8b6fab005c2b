"""What the team's own build said. The proposal prefers it to its guesses."""

from msgspec import Struct

_Attributes = dict[str, str | None]  # None keeps an attribute unset.


class Recorded(Struct):
    """The result of `init --from`. Paths are from the root, and an empty field says nothing."""

    books: list[str] = []  # The files that Asciidoctor converts.
    book_paths: dict[str, str] = {}  # The folder that a book is published in.
    playbooks: list[str] = []  # Antora's, in the order of the calls.
    source: str | None = None  # Sphinx's source folder.
    python: str | None = None  # The environment in the project that Sphinx ran in.
    attributes: _Attributes = {}  # What every call gives.
    variants: dict[str, _Attributes] = {}  # Empty if the build makes one edition.
    lacking: dict[str, list[str]] = {}  # For a variant, the books that only others have.
    # Names whose values differ by book or by run, so that no setting can hold them.
    varying: list[str] = []
    notes: list[str] = []
