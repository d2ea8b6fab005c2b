"""Reading a project's files, and never anything outside its root."""

import copy
import hashlib
import os
import posixpath
import shutil
import stat
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Literal, NamedTuple

from docweir import limits
from docweir.errors import DocweirError, UnreadableError
from docweir.source.decoding import (
    decode,
    forgiving,
    is_forgiving,
    legible_part,
    with_plain_line_ends,
)
from docweir.source.positions import SourceFile, Span
from docweir.source.spelling import Spellings
from docweir.source.stamps import Stamps
from docweir.source.tracked import Tracked

_LONGEST_LINK = 512
_TEXT_LINK = (
    "'{}' is a symbolic link that git checked out as a text file. Run `git config core.symlinks "
    "true` (on Windows, turn on Developer Mode first), delete the file, and `git restore` it."
)


class Located(NamedTuple):
    """Where a path leads. `path` has its symbolic links resolved."""

    state: Literal["file", "folder", "missing", "outside"]
    path: str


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
        self.tracked = Tracked(self.root, self.stamps)
        self._prefix = str(self.root).rstrip(os.sep) + os.sep
        self._spellings = Spellings(self._prefix)
        self._hidden: frozenset[str] = frozenset()
        self._short: set[str] = set()  # Files that are short enough to be links.
        self._folders: dict[str, str] = {}
        self._located: dict[str, tuple[Located, str, str]] = {}  # With that as a fact.
        self._files: dict[str, SourceFile] = {}
        self._faults: dict[str, UnreadableError] = {}  # `_files` has what is legible of these.
        self._recoded: dict[str, SourceFile] = {}  # In the encoding that an include names.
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
        edited._faults, edited._recoded = dict(self._faults), dict(self._recoded)
        for path in changed:
            for known in (edited._files, edited._faults, edited._recoded):
                known.pop(path, None)
            for kind in "=#":
                edited._answers.pop(kind + path, None)
        return edited

    def hide(self, paths: Iterable[str]) -> None:
        """Take these files for missing. Call it before anything is read."""
        self._hidden = frozenset(paths)

    def unsaved_in(self, folder: str) -> set[str]:
        """The names in a folder that are unsaved files, or folders with such files."""
        prefix = "" if folder == "." else folder + "/"
        return {p[len(prefix) :].partition("/")[0] for p in self.unsaved if p.startswith(prefix)}

    def locate(self, path: str) -> Located:
        """Where `path` leads. It may hold "..", be absolute, or pass through symbolic links."""
        if path not in self._located:
            located = self._locate(path)
            self._located[path] = located, "?" + path, f"{located.state}:{located.path}"
        located, question, answer = self._located[path]
        for recording in self._recordings:
            recording[question] = answer
        return located

    def read(self, path: str) -> SourceFile:
        """The file at `path`. Call `locate` first where a missing file is a finding."""
        state, real = self.locate(path)
        if state != "file":
            cause = "leads outside the project root" if state == "outside" else "no such file"
            raise DocweirError(f"{path}: {cause}")
        file = self._files.get(real)
        if file is None:
            file = self._files[real] = self._load(real)
        for recording in self._recordings:
            recording["=" + real] = self._digests[real]
        if real in self._faults and real not in self._recoded and not is_forgiving():
            raise self._faults[real].with_traceback(None)
        return self._recoded.get(real, file)

    def read_strictly(self, path: str) -> SourceFile:
        """As `read`, but even lint stops at a fault: settings and rules are no use in part."""
        if fault := self.fault(path):
            raise fault.with_traceback(None)
        return self.read(path)

    def _load(self, path: str) -> SourceFile:
        data = b""
        try:
            data = self.raw(path)
            text = decode(path, data)
        except UnreadableError as error:
            self._faults[path] = error
            text, data = legible_part(data), data + os.fsencode(str(error))
        self._digests[path] = _digest(data)
        return SourceFile(path, text)

    def fault(self, path: str) -> UnreadableError | None:
        """Why the file cannot be read as UTF-8, if it cannot."""
        if self._recordings or path not in self._files:
            with forgiving():
                path = self.read(path).path
        return self._faults.get(path)

    def read_as(self, path: str, encoding: str) -> SourceFile:
        """The file in a named encoding. From now on, positions in it count in that text."""
        real = self.locate(path).path
        try:
            text = self.read_bytes(real).decode(encoding).removeprefix("\ufeff")
            text.encode()  # A few encodings can give half a character.
        except UnicodeError:
            raise UnreadableError(
                f"{real}: not {encoding}, as its include says. Name its right encoding there."
            ) from None
        file = SourceFile(real, with_plain_line_ends(text))
        if self.fault(real):
            self._recoded[real] = file
        return file

    def beginning(self, path: str) -> str:
        """What is legible of a file, even of one that is too large."""
        with suppress(OSError), open(self._prefix + path, "rb") as stream:  # noqa: PTH123
            return legible_part(stream.read(2 * limits.FILE_BYTES))
        return ""

    def text_link(self, path: str) -> str | None:
        """The target, if the file is a symbolic link that git wrote as text (`core.symlinks`)."""
        state, real = self.locate(path)
        if state == "file" and real in self._short:
            with suppress(UnreadableError):
                data = self.raw(real)
                if data and b"\n" not in data and self.tracked.is_link(real):
                    return os.fsdecode(self.read_bytes(real))
        return None

    def why_missing(self, path: str) -> str | None:
        """The cause, where a path fails on some systems only, and so looks right to its writer."""
        reached = ""
        for name in posixpath.normpath(path).split("/"):
            folder, reached = reached or ".", posixpath.join(reached, name)
            if self.text_link(reached):
                return _TEXT_LINK.format(self.locate(reached).path)
            if self.locate(reached).state == "missing":
                names = self.names_in(folder)
                if name in names:
                    is_untracked = self.locate(reached).path in self._hidden
                    return f"'{reached}' is not in the commit. Add it." if is_untracked else None
                other = next((n for n in names if n.casefold() == name.casefold()), None)
                cause = f"'{path}' does not exist: the case of '{name}' is not as on disk."
                return other and f"{cause} Did you mean '{other}'?"
        return None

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
        with forgiving():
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
        if facts.items() <= self._answers.items():
            return True
        for question in facts:
            if question not in self._answers:
                self._ask(question)
        return facts.items() <= self._answers.items()

    def _ask(self, question: str) -> None:
        kind, path = question[:1], question[1:]
        self._recordings.append(self._answers)
        try:
            if kind == "=":
                self.read(path)
            elif kind == "!":
                self.has_tool(path)
            elif kind == "/":
                self.names_in(path)
            elif self.locate(path) == ("file", path) and kind == "#":
                self.read_bytes(path)
        except DocweirError:
            pass  # Without an answer, the fact does not hold.
        finally:
            self._recordings.pop()

    def _locate(self, path: str) -> Located:
        # Strings rather than pathlib: this runs for every file on every lint.
        typed = path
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
            status = os.stat(real)  # noqa: PTH116
        except (OSError, ValueError):
            return Located("folder" if self.unsaved_in(path) else "missing", path)
        if path in self._hidden:
            return Located("missing", path)
        # After a planned move, ".." may leave a folder that is not yet on disk.
        spelled = os.path.normpath(typed) if self.moves else typed
        if not self._spellings.are_exact(os.path.join(self._prefix, spelled)):  # noqa: PTH118
            return Located("missing", typed)
        if stat.S_ISDIR(status.st_mode):
            return Located("folder", path)
        if status.st_size <= _LONGEST_LINK:
            self._short.add(path)
        return Located("file" if stat.S_ISREG(status.st_mode) else "missing", path)

    def raw(self, path: str) -> bytes:
        """The bytes of a file, by the path that `locate` or `read` gave."""
        if path in self.unsaved:
            return self.unsaved[path]
        self.stamps.add(self._prefix + path)
        try:
            with open(self._prefix + path, "rb", buffering=0) as stream:  # noqa: PTH123
                if os.fstat(stream.fileno()).st_size > limits.FILE_BYTES:
                    raise limits.exceeded(path, "bytes in one file", limits.FILE_BYTES)
                return stream.read()
        except OSError as error:
            raise UnreadableError(f"{path}: cannot be read: {error.strerror}") from None
