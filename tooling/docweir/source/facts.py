"""What a result learned about files. A cached result is reused while all of it still holds."""

from typing import Literal, NamedTuple

from msgspec import Struct

# The digest of a file's bytes or of the names in a folder, or whether a tool is installed.
Question = Literal["bytes", "names", "tool", "generated"]


class Located(NamedTuple):
    """Where a path leads. `path` has its symbolic links resolved."""

    state: Literal["file", "folder", "missing", "outside"]
    path: str


class Facts(Struct, array_like=True, gc=False):
    """The answers that `Sources` gave."""

    places: dict[str, Located] = {}  # By the path as it was typed.
    texts: dict[str, str] = {}  # The digests of the files that were read as text.
    others: dict[tuple[Question, str], str | bool] = {}  # By the question and its subject.

    def update(self, other: "Facts") -> None:
        self.places.update(other.places)
        self.texts.update(other.texts)
        self.others.update(other.others)

    def __or__(self, other: "Facts") -> "Facts":
        both = Facts()
        both.update(self)
        both.update(other)
        return both

    def __le__(self, other: "Facts") -> bool:
        return (
            self.texts.items() <= other.texts.items()
            and self.places.items() <= other.places.items()
            and self.others.items() <= other.others.items()
        )

    def files(self) -> dict[str, str]:
        """Return the file that each typed path led to, for those that led to one."""
        return {typed: real for typed, (state, real) in self.places.items() if state == "file"}

    def paths(self) -> list[str]:
        """List every path that was asked about."""
        as_bytes = (path for question, path in self.others if question == "bytes")
        return list(dict.fromkeys((*self.places, *self.texts, *as_bytes)))
