"""The files of a commit, read without checking it out."""

import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from docweir.source import git
from docweir.source.facts import Located
from docweir.source.stamps import Stamps
from docweir.source.tree import Kind, Tree, prefix_of

# With these, a file in the working tree is not what the repository holds.
_CONVERSIONS = ("filter", "ident", "working-tree-encoding")
_NOT_ON_WINDOWS = re.compile(r'[\\:*?"<>|\x00-\x1f]|[. ](?:/|$)')


class Blob(NamedTuple):
    """What git holds for a file, a symbolic link or a submodule."""

    mode: str
    name: str  # Of the object.


Blobs = Mapping[str, Blob]  # By path from a folder of the working tree.


class GitTree(Tree):
    """A folder as a commit has it. A file that has not changed is read from the working tree.

    That saves memory, and a filter may put in the date or fetch from a server. The `generated`
    files are in no commit, and are read there too. An `unfetched` object reads as empty.
    """

    def __init__(
        self,
        root: Path,
        blobs: Blobs,
        generated: Iterable[str] = (),
        unfetched: Set[str] = frozenset(),
    ) -> None:
        self.root = self.home = root
        self.stamps = Stamps()
        self.blobs: dict[str, Blob] = {}  # With those of submodules.
        self.kinds: dict[str, Kind] = {".": "folder"}
        self._prefix = str(root).rstrip(os.sep) + os.sep
        self._entries: dict[str, dict[str, Kind]] = {".": {}}
        self._contents: dict[str, bytes] = {}
        self._links: dict[str, str] = {}
        self._resolved: dict[str, str] = {}
        self._add_repository(".", blobs, unfetched)
        self._tracked = set(self.kinds)
        for path in generated:
            is_link = (root / path).is_symlink()
            if self._add(path, "link" if is_link else "file") and is_link:
                self._links[path] = str((root / path).readlink())

    def _add_repository(self, folder: str, blobs: Blobs, unfetched: Set[str]) -> None:
        prefix, home = prefix_of(folder), self.root / folder
        today = _unmodified(home)
        files = {path: blob for path, blob in blobs.items() if blob.mode != git.SUBMODULE_MODE}
        links = {path: blob for path, blob in files.items() if blob.mode == git.LINK_MODE}
        doubtful = {path: blob for path, blob in files.items() if blob != today.get(path)}
        changed = differing(home, doubtful) | links
        fetched = {path: blob for path, blob in changed.items() if blob.name not in unfetched}
        contents = dict.fromkeys(changed.keys() - fetched.keys(), b"") | checked_out(home, fetched)
        for own, blob in blobs.items():
            path = prefix + own
            if blob.mode == git.SUBMODULE_MODE:
                if self._add(path, "folder") and (home / own / ".git").exists():
                    commit = git.commit_of(home / own, blob.name) or "HEAD"
                    self._add_repository(path, blobs_in(home / own, commit), frozenset())
                continue
            is_link = blob.mode == git.LINK_MODE and not _is_text(home / own, contents[own])
            if self._add(path, "link" if is_link else "file"):
                self.blobs[path] = blob
                if is_link:
                    self._links[path] = os.fsdecode(contents[own])
                elif own in contents:
                    self._contents[path] = contents[own]

    def _add(self, path: str, kind: Kind) -> bool:
        """Enter a path and its folders, unless something else is in its way."""
        folder, _, name = path.rpartition("/")
        folder = folder or "."
        if path in self.kinds or not (folder in self._entries or self._add(folder, "folder")):
            return False
        self.kinds[path] = self._entries[folder][name] = kind
        if kind == "folder":
            self._entries[path] = {}
        return True

    def locate(self, path: str) -> Located:
        try:
            real = self._own(self._resolve(os.path.join(self._prefix, path)))  # noqa: PTH118
        except RecursionError:
            return Located("missing", path)
        if real is None:
            return Located("outside", path)
        kind = self.kinds.get(real, "link")
        return Located("missing" if kind == "link" else kind, real)

    def _resolve(self, absolute: str) -> str:
        """Resolve the links in a path, as `os.path.realpath` would in a checkout."""
        folder, name = os.path.split(absolute)
        if absolute not in self._resolved and folder != absolute:
            self._resolved[absolute] = absolute  # This ends a loop of links.
            folder = self._resolve(folder)
            real = os.path.join(folder, name)  # noqa: PTH118
            if name in ("", ".", "..") and (self._own(folder) or ".") in self._entries:
                real = os.path.normpath(real)
            elif target := self._links.get(self._own(real) or ""):
                real = self._resolve(os.path.join(folder, target))  # noqa: PTH118
            self._resolved[absolute] = real
        return self._resolved.get(absolute, absolute)

    def _own(self, absolute: str) -> str | None:
        """Return the path from the root, or None if it is outside."""
        if not (absolute + os.sep).startswith(self._prefix):
            return None
        return absolute[len(self._prefix) :].replace(os.sep, "/") or "."

    def open(self, real: str) -> BinaryIO:
        if self.kinds.get(real) != "file":
            raise FileNotFoundError(0, "Not in the commit")
        if real in self._contents:
            return io.BytesIO(self._contents[real])
        return (self.root / real).open("rb")

    def entries(self, real: str) -> dict[str, Kind]:
        return self._entries.get(real, {})

    def files_below(self, folder: str, above: Set[str] = frozenset()) -> Iterator[str]:
        real = self.locate(folder).path
        names = sorted(self.entries(real)) if real not in above else []
        yield from (name for name in names if self.locate(f"{real}/{name}").state == "file")
        for name in names:
            inner = self.files_below(f"{real}/{name}", {*above, real})
            yield from (f"{name}/{path}" for path in inner)

    def link_target(self, path: str) -> str | None:
        folder, name = os.path.split(path)
        return self._links.get(prefix_of(self.locate(folder).path) + name)

    def is_text_link(self, real: str) -> bool:
        return real in self.blobs and self.blobs[real].mode == git.LINK_MODE

    def is_tracked(self, path: str) -> bool:
        return path in self._tracked


def blobs_in(folder: Path, commit: str) -> dict[str, Blob]:
    """List all that a commit has, by path from the top, except for paths that cannot be here."""
    rows = (row.split("\t", 1) for row in git.rows(folder, "ls-tree", "-rz", "--full-tree", commit))
    return {
        path: Blob(*about.split()[::2])
        for about, path in rows
        if not {"", ".", "..", ".git"} & set(path.lower().split("/"))
        and not (os.name == "nt" and _NOT_ON_WINDOWS.search(path))
    }


def indexed(folder: Path, tag: str) -> dict[str, Blob]:
    """List the files in the index that `git ls-files -v` marks with `tag`."""
    rows = (row.split("\t", 1) for row in git.rows(folder, "ls-files", "-zv", "--stage"))
    return {path: Blob(*about.split()[1:3]) for about, path in rows if about[0] == tag}


def _unmodified(folder: Path) -> dict[str, Blob]:
    """List the files that git knows to be in the working tree as they are in the index."""
    touched = set(git.rows(folder, "diff-files", "-z", "--relative", "--name-only"))
    return {path: blob for path, blob in indexed(folder, "H").items() if path not in touched}


def differing(folder: Path, blobs: Blobs) -> dict[str, Blob]:
    """Leave out the files of the working tree of which git would make the same object."""
    top = git.top_of(folder) or folder
    paths = [path for path in blobs if path.isprintable() and _is_file(folder / path)]
    lines = "".join(f"./{(folder / path).relative_to(top).as_posix()}\n" for path in paths)
    names = git.ask(top, "hash-object", "--stdin-paths", data=lines) or ""
    today = dict(zip(paths, names.split(), strict=False))
    return {path: blob for path, blob in blobs.items() if blob.name != today.get(path)}


def read_blobs(folder: Path, blobs: Blobs) -> dict[str, bytes]:
    """Return each file's content as the repository holds it."""
    names = "".join(f"{blob.name}\n" for blob in blobs.values())
    stream = io.BytesIO(git.run(folder, "cat-file", "--batch", data=names))
    contents = {}
    for path in blobs:
        header = stream.readline().split()
        if len(header) != 3:
            advice = "Fetch it with `git fetch --refetch --no-filter`."
            raise git.GitError(f"git lacks the earlier content of {path}. {advice}")
        contents[path] = stream.read(int(header[2]) + 1)[:-1]
    return contents


def checked_out(folder: Path, blobs: Blobs) -> dict[str, bytes]:
    """Return each file's content after its filter. That of Git LFS would fetch, so is not run."""
    contents = read_blobs(folder, blobs)
    paths = "".join(f"{path}\0" for path, blob in blobs.items() if blob.mode != git.LINK_MODE)
    rows = git.rows(folder, "check-attr", "-z", "--stdin", *_CONVERSIONS, data=paths)
    pairs = list(zip(rows[::3], rows[2::3], strict=True))
    converted = {path for path, how in pairs if how not in ("unspecified", "unset")}
    top = git.top_of(folder) or folder
    for path in converted - {path for path, how in pairs if how == "lfs"}:
        option = f"--path={(folder / path).relative_to(top).as_posix()}"
        with suppress(git.GitError):
            contents[path] = git.run(top, "cat-file", "--filters", option, blobs[path].name)
    return contents


def _is_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def _is_text(link: Path, target: bytes) -> bool:
    """Say whether the working tree has this link as a file, as with `core.symlinks=false`."""
    return _is_file(link) and link.read_bytes() == target
