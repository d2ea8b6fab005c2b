"""Reading a project's files, and never anything outside its root."""

import copy
import hashlib
import os
import shutil
import stat
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from importlib.util import find_spec
from itertools import accumulate
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import Struct

from docweir import limits
from docweir.errors import DocweirError
from docweir.source.stamps import Stamps


class Span(Struct, frozen=True, order=True, array_like=True, gc=False):
    """Offsets into `SourceFile.text`; the end is exclusive."""

    path: str
    start: int
    end: int

    @classmethod
    def whole_file(cls, path: str) -> "Span":
        return cls(path, 0, limits.FILE_BYTES + 1)

    def contains(self, other: "Span") -> bool:
        """Whether `other` starts inside this span."""
        return self.path == other.path and self.start <= other.start < self.end


class SourceFile:
    """A file's text, without a byte order mark and with "\\n" for every line end."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path  # From the project root, with "/", and with symbolic links resolved.
        self.text = text

    @cached_property
    def lines(self) -> list[str]:
        """The lines without their ends. A last newline does not start another line."""
        return self.text.removesuffix("\n").split("\n") if self.text else []

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *accumulate([len(line) + 1 for line in self.text.split("\n")[:-1]])]

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, both counted from 1."""
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def offset(self, line: int, column: int) -> int:
        return self.line_starts[line - 1] + column - 1

    def line_span(self, index: int) -> Span:
        """The span of `lines[index]`."""
        start = self.line_starts[index]
        return Span(self.path, start, start + len(self.lines[index]))


class Located(NamedTuple):
    """Where a path leads. `path` has its symbolic links resolved."""

    state: Literal["file", "folder", "missing", "outside"]
    path: str


def decode(path: str, data: bytes) -> str:
    """The text of a UTF-8 file, as `SourceFile` holds it."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise DocweirError(
            f"{path}:{line}: not UTF-8 (byte 0x{error.object[error.start]:02X}). "
            "Save the file as UTF-8."
        ) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=16).hexdigest()


class Sources:
    """The files under one root, each read once. Paths are relative to the root."""

    def __init__(
        self,
        root: Path,
        unsaved: Mapping[str, bytes] | None = None,
        moves: Mapping[str, str] | None = None,
    ) -> None:
        """`moves` are files to take as moved: their new paths must be among the `unsaved`."""
        self.moves = moves or {}
        self.root = root.resolve()
        self.unsaved = unsaved or {}  # In the place of files on disk, or as new files.
        self.stamps = Stamps()  # Of all that the answers so far rest on.
        self._prefix = str(self.root).rstrip(os.sep) + os.sep
        self._folders: dict[str, str] = {}
        self._located: dict[str, Located] = {}
        self._files: dict[str, SourceFile] = {}
        self._digests: dict[str, str] = {}
        self._answers: dict[str, str] = {}
        self._recordings: list[dict[str, str]] = []

    def with_unsaved(self, unsaved: Mapping[str, bytes]) -> "Sources | None":
        """These files with other unsaved text, or None if that adds or removes a file."""
        changed = {path for path, _ in self.unsaved.items() ^ unsaved.items()}
        comes_or_goes = (
            path for path in changed if path not in self.unsaved or path not in unsaved
        )
        if not all((self.root / path).is_file() for path in comes_or_goes):
            return None
        edited = copy.copy(self)
        edited.unsaved, edited._recordings = unsaved, []
        edited._files, edited._digests = dict(self._files), dict(self._digests)
        edited._answers = dict(self._answers)
        for path in changed:
            edited._files.pop(path, None)
            for kind in "=#":
                edited._answers.pop(kind + path, None)
        return edited

    def unsaved_in(self, folder: str) -> set[str]:
        """The names in a folder that are unsaved files, or folders with such files."""
        prefix = "" if folder == "." else folder + "/"
        return {p[len(prefix) :].partition("/")[0] for p in self.unsaved if p.startswith(prefix)}

    def locate(self, path: str) -> Located:
        """Where `path` leads. It may hold "..", be absolute, or pass through symbolic links."""
        located = self._located.get(path)
        if located is None:
            located = self._located[path] = self._locate(path)
        for recording in self._recordings:
            recording["?" + path] = f"{located.state}:{located.path}"
        return located

    def read(self, path: str) -> SourceFile:
        """The file at `path`. Call `locate` first where a missing file is a finding."""
        state, real = self.locate(path)
        if state != "file":
            cause = "leads outside the project root" if state == "outside" else "no such file"
            raise DocweirError(f"{path}: {cause}")
        file = self._files.get(real)
        if file is None:
            data = self.raw(real)
            file = self._files[real] = SourceFile(real, decode(real, data))
            self._digests[real] = _digest(data)
        for recording in self._recordings:
            recording["=" + real] = self._digests[real]
        return file

    def read_bytes(self, path: str) -> bytes:
        """Like `raw`, for a file that a result rests on although it is not UTF-8."""
        data = self.raw(path)
        for recording in self._recordings:
            recording["#" + path] = _digest(data)
        return data

    def names_in(self, folder: str) -> list[str]:
        """The sorted names in a folder, for "did you mean"; none if it is not there."""
        state, real = self.locate(folder)
        found = self.unsaved_in(real)
        if state == "folder":
            self.stamps.add(self._prefix + real)
            with suppress(OSError):
                found.update(os.listdir(self._prefix + real))  # noqa: PTH208
        names = sorted(name for name in found if not name.startswith("."))
        for recording in self._recordings:
            recording["/" + folder] = _digest(os.fsencode("/".join(names)))
        return names

    def has_tool(self, name: str) -> bool:
        """Whether a program or a Python package of this name is installed."""
        answer = self._answers.get("!" + name)
        if answer is None:
            answer = self._answers["!" + name] = str(bool(shutil.which(name) or find_spec(name)))
        for recording in self._recordings:
            recording["!" + name] = answer
        return answer == "True"

    def digest(self, path: str) -> str:
        """A hash of the file's bytes."""
        return self._digests[self.read(path).path]

    def where(self, span: Span) -> str:
        """The "path:line" of a span, for messages."""
        return f"{span.path}:{self.read(span.path).position(span.start)[0]}"

    @contextmanager
    def recording(self) -> Iterator[dict[str, str]]:
        """Collect every fact about files that is asked for meanwhile, for `still_hold`."""
        self._recordings.append({})
        try:
            yield self._recordings[-1]
        finally:
            self._recordings.pop()

    def recall(self, facts: dict[str, str]) -> None:
        """Record these facts again, when a result that rests on them is reused."""
        for recording in self._recordings:
            recording.update(facts)

    def still_hold(self, facts: dict[str, str]) -> bool:
        """Whether the files are as they were when `recording` collected these facts."""
        for question in facts.keys() - self._answers.keys():
            self._ask(question)
        return facts.items() <= self._answers.items()

    def _ask(self, question: str) -> None:
        kind, path = question[:1], question[1:]
        with self.recording() as answers, suppress(DocweirError):
            if kind == "=":
                self.read(path)
            elif kind == "!":
                self.has_tool(path)
            elif kind == "/":
                self.names_in(path)
            elif self.locate(path) == ("file", path) and kind == "#":
                self.read_bytes(path)
        self._answers.update(answers)

    def _locate(self, path: str) -> Located:
        # Strings rather than pathlib: this runs for every file on every lint.
        folder, name = os.path.split(path)
        try:
            if folder not in self._folders:
                self.stamps.add(str(self.root / folder))
                self._folders[folder] = os.path.realpath(self.root / folder)
            real = self._folders[folder].rstrip(os.sep) + os.sep + name
            is_link = os.path.islink(real)  # noqa: PTH114
            if is_link or name in ("", ".", ".."):
                self.stamps.add(real)
                real = os.path.realpath(real)
            if not (real + os.sep).startswith(self._prefix):
                return Located("outside", path)
            path = real[len(self._prefix) :].replace(os.sep, "/") or "."
            if path in self.moves:  # A link to the file follows it.
                return Located("file", self.moves[path]) if is_link else Located("missing", path)
            if path in self.unsaved:
                return Located("file", path)
            mode = os.stat(real).st_mode  # noqa: PTH116
        except (OSError, ValueError):
            return Located("folder" if self.unsaved_in(path) else "missing", path)
        if stat.S_ISDIR(mode):
            return Located("folder", path)
        return Located("file" if stat.S_ISREG(mode) else "missing", path)

    def raw(self, path: str) -> bytes:
        """The bytes of a file, by the path that `locate` or `read` gave."""
        if path in self.unsaved:
            return self.unsaved[path]
        self.stamps.add(self._prefix + path)
        try:
            with open(self._prefix + path, "rb") as stream:  # noqa: PTH123
                if os.fstat(stream.fileno()).st_size > limits.FILE_BYTES:
                    raise limits.exceeded(path, "bytes in one file", limits.FILE_BYTES)
                return stream.read()
        except OSError as error:
            raise DocweirError(f"{path}: cannot be read: {error.strerror}") from None
