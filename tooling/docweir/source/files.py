"""Reading a project's files, and never anything outside its root."""

import copy
import hashlib
import os
import posixpath
import shutil
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from itertools import filterfalse
from pathlib import Path

from docweir import limits
from docweir.errors import DocweirError, FileError, Place, UnreadableError
from docweir.source.decoding import decode
from docweir.source.disk import Disk
from docweir.source.facts import Facts, Located, Question
from docweir.source.ignore_rules import IgnoreRules
from docweir.source.positions import SourceFile, Span
from docweir.source.tree import Overlay, Tree

_TEXT_LINK = (
    "'{}' is a symbolic link that git checked out as a text file. Run `git config core.symlinks "
    "true` (on Windows, turn on Developer Mode first), delete the file, and `git restore` it."
)
GENERATED = (
    "'{}' is not there, and git ignores it, so it seems generated. Run what writes it first."
)


def digest_of(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=16).hexdigest()


class Sources:
    """The files of a tree or a folder, each read once. Paths are relative to the root."""

    def __init__(
        self,
        base: Tree | Path,
        unsaved: Mapping[str, bytes] | None = None,
        moves: Mapping[str, str] | None = None,
        untracked: Set[str] = frozenset(),
    ) -> None:
        """Take `unsaved` text for files, `moves` as made, and `untracked` files as missing."""
        self.base = Disk(base) if isinstance(base, Path) else base
        self.root, self.stamps = self.base.root, self.base.stamps
        self.unsaved, self.moves, self.untracked = unsaved or {}, moves or {}, untracked
        self.tree = self._with_changes()
        self._located: dict[str, Located] = {}
        self._files: dict[str, SourceFile] = {}
        self._recoded: dict[str, SourceFile] = {}  # In the encoding that an include names.
        self._known = Facts(self._located)
        self._recordings: list[Facts] = []
        self._ignore_rules: IgnoreRules | None = None

    def _with_changes(self) -> Tree:
        changes = self.unsaved, self.moves, self.untracked
        return Overlay(self.base, *changes) if any(changes) else self.base

    def with_unsaved(
        self, unsaved: Mapping[str, bytes], saved: Set[str] = frozenset()
    ) -> "Sources | None":
        """Return these files with other unsaved text, or None if that adds or removes a file."""
        changed = {path for path, _ in self.unsaved.items() ^ unsaved.items()} | saved
        comes_or_goes = self.unsaved.keys() ^ unsaved.keys()
        if any(self.base.locate(path).state != "file" for path in comes_or_goes):
            return None
        edited = copy.copy(self)
        edited.unsaved, edited._recordings = unsaved, []
        edited.tree = edited._with_changes()
        edited._files, edited._recoded = dict(self._files), dict(self._recoded)
        edited._known = known = copy.copy(self._known)
        known.texts, known.others = dict(known.texts), dict(known.others)
        for path in changed:
            for by_path in (edited._files, edited._recoded, known.texts):
                by_path.pop(path, None)
            known.others.pop(("bytes", path), None)
        return edited

    def locate(self, path: str) -> Located:
        """Follow a path. It may hold "..", be absolute, or pass through symbolic links."""
        located = self._located.get(path)
        if located is None:
            located = self._located[path] = self.tree.locate(path)
        for facts in self._recordings:
            facts.places[path] = located
        return located

    def is_file(self, path: str) -> bool:
        return self.locate(path).state == "file"

    def files_among(self, paths: Iterable[str]) -> Iterator[str]:
        """Yield the real path of each of these that leads to a file."""
        return (real for state, real in map(self.locate, paths) if state == "file")

    def read(self, path: str) -> SourceFile:
        """Return the file at `path`. One that cannot be read is blank, and has an `error`."""
        state, real = self.locate(path)
        if state != "file":
            cause = "leads outside the project root" if state == "outside" else "no such file"
            raise FileError(path, cause)
        file = self._files.get(real)
        if file is None:
            file = self._files[real] = self._load(real)
        for facts in self._recordings:
            facts.texts[real] = self._known.texts[real]
        return self._recoded.get(real, file)

    def _load(self, path: str) -> SourceFile:
        data = b""
        try:
            data = self.raw(path)
            file = SourceFile(path, decode(path, data))
        except UnreadableError as error:
            # Blank lines, so that the error has a position as any finding does.
            file = SourceFile(path, "\n" * error.line, error)
            data += os.fsencode(error.cause)
        self._known.texts[path] = digest_of(data)
        return file

    def read_strictly(self, path: str) -> SourceFile:
        """Return the file at `path`, or raise the reason why it cannot be read."""
        file = self.read(path)
        if file.error:
            raise file.error.with_traceback(None)
        return file

    def require_readable(self, paths: Iterable[str]) -> None:
        """Raise the error of the first of these files that cannot be read."""
        for path in list(paths):
            self.read_strictly(path)

    def utf8_error(self, path: str) -> UnreadableError | None:
        """Return why a file cannot be read as UTF-8, even if an include names its encoding."""
        return self._files[self.read(path).path].error

    def read_as(self, path: str, encoding: str) -> SourceFile:
        """Return the file in a named encoding. From now on, positions in it count in that text."""
        real = self.locate(path).path
        file = SourceFile(real, decode(real, self.read_bytes(real), encoding))
        if self.utf8_error(real):
            self._recoded[real] = file
        return file

    def read_bytes(self, real: str) -> bytes:
        """Return what `raw` does, and record that a result rests on it."""
        data = self.raw(real)
        self._note("bytes", real, digest_of(data))
        return data

    def raw(self, real: str) -> bytes:
        """Return the bytes of a file, by the path that `locate` or `read` gave."""
        try:
            with self.tree.open(real) as stream:
                if stream.seek(0, os.SEEK_END) > limits.FILE_BYTES:
                    raise limits.exceeded(real, "bytes in one file", limits.FILE_BYTES)
                stream.seek(0)
                return stream.read()
        except OSError as error:
            raise UnreadableError(real, f"cannot be opened: {error.strerror}") from None

    def text_link(self, path: str) -> str | None:
        """Return the target, if the file is a symbolic link that git wrote as text."""
        state, real = self.locate(path)
        if state == "file" and self.tree.is_text_link(real):
            return os.fsdecode(self.read_bytes(real))
        return None

    def why_missing(self, path: str) -> str | None:
        """Give the cause, where a path fails on some systems only and looks right to its writer."""
        reached = ""
        for name in posixpath.normpath(path).split("/"):
            folder, reached = reached or ".", posixpath.join(reached, name)
            if self.text_link(reached):
                return _TEXT_LINK.format(self.locate(reached).path)
            if self.locate(reached).state == "missing":
                names = self.names_in(folder)
                if name in names:
                    is_untracked = self.locate(reached).path in self.untracked
                    return f"'{reached}' is not in the commit. Add it." if is_untracked else None
                other = next((n for n in names if n.casefold() == name.casefold()), None)
                cause = f"'{path}' does not exist: the case of '{name}' is not as on disk."
                return other and f"{cause} Did you mean '{other}'?"
        return None

    def seems_generated(self, path: str) -> bool:
        """Tell whether a file is missing where git ignores it, so that a build may write it."""
        self._ignore_rules = self._ignore_rules or IgnoreRules(self.base)
        answer = (
            self.locate(path).state == "missing"
            and self._ignore_rules.matches(path)
            and not self.why_missing(path)
        )
        self._note("generated", path, answer)
        return answer

    def names_in(self, folder: str) -> list[str]:
        """List the names in a folder in order, or none if it is not there."""
        state, real = self.locate(folder)
        names = []
        if state == "folder":
            with suppress(OSError):
                names = sorted(n for n in self.tree.entries(real) if not n.startswith("."))
        self._note("names", folder, digest_of(os.fsencode("/".join(names))))
        return names

    def has_tool(self, name: str) -> bool:
        """Say whether a program or a Python package of this name is installed."""
        answer = self._known.others.get(("tool", name))
        if answer is None:
            answer = bool(shutil.which(name) or find_spec(name))
        self._note("tool", name, answer)
        return bool(answer)

    def _note(self, question: Question, subject: str, answer: str | bool) -> None:
        for facts in (self._known, *self._recordings):
            facts.others[question, subject] = answer

    def digest(self, path: str) -> str:
        """Return a hash of the file's bytes."""
        return self._known.texts[self.read(path).path]

    def where(self, span: Span) -> Place:
        """Return the path and line of a span, for messages."""
        return Place(span.path, self.read(span.path).position(span.start)[0])

    @contextmanager
    def recording(self) -> Iterator[Facts]:
        """Collect every fact about files that is asked for meanwhile, for `are_current`."""
        self._recordings.append(Facts())
        try:
            yield self._recordings[-1]
        finally:
            self._recordings.pop()

    def recall(self, facts: Facts) -> None:
        """Record these facts, as when a result that rests on them is reused."""
        for recording in self._recordings:
            recording.update(facts)

    def are_current(self, facts: Facts) -> bool:
        """Say whether the files are as they were when `recording` collected these facts."""
        known = self._known
        if facts <= known:
            return True
        ask = {
            "bytes": self._reread_bytes,
            "names": self.names_in,
            "tool": self.has_tool,
            "generated": self.seems_generated,
        }
        with suppress(DocweirError):  # Without an answer, a fact does not hold.
            for path in filterfalse(known.places.__contains__, facts.places):
                self.locate(path)
            for path in filterfalse(known.texts.__contains__, facts.texts):
                self.read(path)
            for question, subject in filterfalse(known.others.__contains__, facts.others):
                ask[question](subject)
        return facts <= known

    def _reread_bytes(self, path: str) -> None:
        if self.locate(path) == ("file", path):  # A cache may name any path.
            self.read_bytes(path)
