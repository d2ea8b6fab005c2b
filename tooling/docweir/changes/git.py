"""Reading history and the index. Neither is changed, and no hook is run."""

import os
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from docweir import limits
from docweir.errors import DocweirError
from docweir.source.git import LINK_MODE

SUBMODULE_MODE = "160000"
# With these, a file in the working tree is not what the repository holds.
_CONVERSIONS = ("filter", "ident", "working-tree-encoding")
_UNSHALLOW = (
    "This clone is shallow. Fetch its history with `git fetch --unshallow`, or check out with "
    "`fetch-depth: 0` on GitHub or `GIT_DEPTH: 0` on GitLab."
)


class Entry(NamedTuple):
    mode: str
    name: str  # Of the object.
    path: str


class Repository:
    """The git repository that holds `folder`."""

    def __init__(self, folder: Path, option: str = "--since") -> None:
        self._option = option  # For messages.
        self._environment = {
            n: v
            for n, v in os.environ.items()
            if n not in ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
        }
        self.top = folder
        found = self._run("rev-parse", "--show-toplevel")
        if found.returncode:
            raise DocweirError(f"{option} needs a git repository at {folder}. {_complaint(found)}")
        self.top = Path(os.fsdecode(found.stdout.removesuffix(b"\n"))).resolve()

    def merge_base(self, ref: str) -> str:
        """The last commit that HEAD shares with `ref`."""
        commit, head = self.commit(ref), self.commit("HEAD")
        if head is None and ref == "HEAD":  # As in a hook, before the first commit.
            return self._rows("hash-object", "-t", "tree", os.devnull, end="\n")[0]
        if head is None:
            raise DocweirError("--since: this branch has no commit yet. Commit first.")
        if commit is None:
            raise DocweirError(f"--since: git does not know '{ref}'. {self._how_to_get(ref)}")
        # During a merge, the working tree already holds what the other side brings.
        heads = filter(None, (head, self.commit("MERGE_HEAD")))
        if base := self._answer("merge-base", commit, *heads):
            return base
        advice = f" {_UNSHALLOW}" if self._is_shallow() else ""
        raise DocweirError(f"--since: '{ref}' and HEAD have no commit in common.{advice}")

    def commit(self, ref: str) -> str | None:
        if ref.startswith(("-", "^")):
            return None
        return self._answer("rev-parse", "--verify", "--quiet", f"{ref}^{{commit}}")

    def entries(self, commit: str) -> list[Entry]:
        """Every file, symbolic link and submodule of a commit."""
        rows = (row.split("\t", 1) for row in self._rows("ls-tree", "-r", "-z", commit))
        return [Entry(facts.split()[0], facts.split()[2], path) for facts, path in rows]

    def ignored(self, folder: str) -> list[str]:
        """The ignored paths under `folder`. One that ends in "/" stands for all that it holds."""
        options = ("-z", "--others", "--ignored", "--exclude-standard", "--directory")
        return self._rows("--literal-pathspecs", "ls-files", *options, "--", folder)

    def changed_files(self, commit: str) -> set[str]:
        """Return the files that a later commit, the index or the working tree has changed."""
        staged = self._rows("diff-index", "--cached", "-z", "--name-only", commit)
        options = "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=none"
        rows = self._rows("--no-optional-locks", "status", "--porcelain", *options)
        return {*staged, *(row[3:] for row in rows)}

    def unstaged(self, folder: Path) -> tuple[list[Entry], set[str]]:
        """What the index has in place of the changed files, and the files that it lacks.

        Paths are from `folder`.
        """
        if index := os.environ.get("GIT_INDEX_FILE"):  # As for `git commit --all`.
            self._environment["GIT_INDEX_FILE"] = str(self.top / index)
        here = "-C", str(folder)
        untracked = set(self._rows(*here, "ls-files", "-z", "--others", "--exclude-standard"))
        rows = self._rows(*here, "diff-files", "-z", "--relative", "--no-abbrev")
        changed = []
        for facts, path in zip(rows[::2], rows[1::2], strict=True):
            mode, _, name, _, status = facts[1:].split()
            if status == "A":  # After `git add --intent-to-add`.
                untracked.add(path)
            elif status != "U" and mode not in (LINK_MODE, SUBMODULE_MODE):
                changed.append(Entry(mode, name, path))
        return changed, untracked

    def left_out(self, folder: Path) -> dict[str, str]:
        """Return the objects of the files that a sparse checkout lacks, by path from `folder`."""
        rows = self._rows("-C", str(folder), "ls-files", "-z", "-t", "--stage")
        skipped = (row.split("\t", 1) for row in rows if row[0] == "S")
        return {
            path: facts.split()[2] for facts, path in skipped if not os.path.lexists(folder / path)
        }

    def checked_out(self, entries: Sequence[Entry], folder: Path) -> Iterator[tuple[Entry, bytes]]:
        """Yield each file's content as a checkout has it, filters and all. Paths are from `folder`.

        A file that has not changed is taken from the working tree: a filter may put in the date,
        or fetch from a server. That of Git LFS does, so it is never run.
        """
        here = "-C", str(folder)
        paths = "".join(f"{entry.path}\0" for entry in entries if entry.mode != LINK_MODE)
        rows = self._rows(*here, "check-attr", "-z", "--stdin", *_CONVERSIONS, data=paths)
        pairs = zip(rows[::3], rows[2::3], strict=True)
        converted = [(path, how) for path, how in pairs if how not in ("unspecified", "unset")]
        in_lfs = {path for path, how in converted if how == "lfs"}
        today = self._objects_in(folder, {path for path, _ in converted}) if converted else {}
        for entry, content in self.contents(entries):
            if today.get(entry.path) == entry.name:
                with (folder / entry.path).open("rb") as stream:
                    content = stream.read(limits.FILE_BYTES + 1)
            elif entry.path in today and entry.path not in in_lfs:
                path = (folder / entry.path).relative_to(self.top).as_posix()
                done = self._run("cat-file", "--filters", f"--path={path}", entry.name)
                content = content if done.returncode else done.stdout
            yield entry, content

    def _objects_in(self, folder: Path, paths: set[str]) -> dict[str, str | None]:
        """Return the object that git would make of each of these files, if it is there."""
        here = "-C", str(folder)
        rows = (row.split("\t", 1) for row in self._rows(*here, "ls-files", "-z", "--stage"))
        known = {path: facts.split()[1] for facts, path in rows}
        touched = set(self._rows(*here, "diff-files", "-z", "--relative", "--name-only"))

        def name(path: str) -> str | None:
            if (folder / path).is_symlink() or not (folder / path).is_file():
                return None
            is_known = path in known and path not in touched
            return known[path] if is_known else self._answer(*here, "hash-object", "--", path)

        return {path: name(path) for path in paths}

    def missing(self, commit: str) -> set[str]:
        """The objects of a commit that a partial clone has not fetched."""
        if not self._promisor():
            return set()
        options = "--objects", "--no-walk", "--missing=print", "--quiet"
        return {row[1:] for row in self._rows("rev-list", *options, commit, end="\n")}

    def fetch(self, entries: Iterable[Entry]) -> None:
        """Get missing content in one request. Left to itself, git makes one for each file."""
        if os.environ.get("GIT_NO_LAZY_FETCH"):
            return
        settings = "fetch.negotiationAlgorithm=noop", "gc.auto=0", "maintenance.auto=false"
        done = self._run(
            *(part for setting in settings for part in ("-c", setting)),
            *("fetch", "--no-tags", "--no-write-fetch-head", "--recurse-submodules=no"),
            *("--filter=blob:none", "--stdin", "--", self._promisor()),
            data="".join(f"{entry.name}\n" for entry in entries),
        )
        if done.returncode:
            raise DocweirError(
                "--since: this is a partial clone, and the earlier content cannot be fetched. "
                + _complaint(done)
            )

    def track(self, entries: Iterable[Entry], top: Path) -> None:
        """Make `top` a repository whose index lists these files, although it has no content."""
        rows = "".join(f"{entry.mode} {entry.name}\t{entry.path}\0" for entry in entries)
        hashes = self._answer("rev-parse", "--show-object-format")
        self._run("init", "--quiet", "--template=", f"--object-format={hashes}", str(top))
        index = f"--git-dir={top / '.git'}", "-c", f"core.hooksPath={os.devnull}", "update-index"
        self._run(*index, "-z", "--index-info", data=rows)

    def _promisor(self) -> str:
        """The remote from which a partial clone gets what it lacks."""
        row = self._answer("config", "--get-regexp", r"^remote\..*\.promisor$", "true") or ""
        remote = row.partition(".promisor ")[0].removeprefix("remote.")
        return remote or self._answer("config", "extensions.partialClone") or ""

    def contents(self, entries: Iterable[Entry]) -> Iterator[tuple[Entry, bytes]]:
        pipe = subprocess.PIPE
        command = ["git", "cat-file", "--batch"]
        with subprocess.Popen(
            command, cwd=self.top, env=self._environment, stdin=pipe, stdout=pipe
        ) as git:
            assert git.stdin and git.stdout
            for entry in entries:
                os.write(git.stdin.fileno(), f"{entry.name}\n".encode())
                header = git.stdout.readline().split()
                if len(header) != 3:
                    raise DocweirError(
                        f"--since: git lacks the earlier content of {entry.path}. "
                        "Fetch it with `git fetch --refetch --no-filter`."
                    )
                yield entry, git.stdout.read(int(header[2]) + 1)[:-1]

    def _how_to_get(self, ref: str) -> str:
        remotes = (self._answer("remote") or "").split()
        remote, _, branch = ref.partition("/")
        if remote not in remotes:
            remote, branch = "origin" if "origin" in remotes or not remotes else remotes[0], ref
        if self.commit(f"{remote}/{branch}"):
            return f"Did you mean '{remote}/{branch}'?"
        shallow = self._is_shallow()
        if "~" in ref or "^" in ref:
            return _UNSHALLOW if shallow else "Check its spelling with `git log`."
        if not remotes:
            return "Check its spelling with `git branch`, or add a remote and `git fetch` it."
        fetch = f"git fetch {'--unshallow ' if shallow else ''}{remote} {branch}"
        if len(ref) >= 7 and not ref.strip("0123456789abcdef"):
            advice = f"Fetch it with `{fetch}`."
        else:
            advice = f"Fetch it with `{fetch}:refs/remotes/{remote}/{branch}`"
            advice += "." if branch != ref else f", and use --since {remote}/{branch}."
        if shallow:
            advice += " This clone is shallow: in CI, set `fetch-depth: 0` or `GIT_DEPTH: 0`."
        return advice

    def _is_shallow(self) -> bool:
        return self._answer("rev-parse", "--is-shallow-repository") == "true"

    def _answer(self, *arguments: str) -> str | None:
        done = self._run(*arguments)
        return None if done.returncode else os.fsdecode(done.stdout).strip()

    def _rows(self, *arguments: str, end: str = "\0", data: str = "") -> list[str]:
        done = self._run(*arguments, data=data)
        if done.returncode:
            raise DocweirError(f"{self._option}: the history cannot be read. {_complaint(done)}")
        return os.fsdecode(done.stdout).split(end)[:-1]

    def _run(self, *arguments: str, data: str = "") -> subprocess.CompletedProcess[bytes]:
        command = ["git", "-c", "core.fsmonitor=", *arguments]
        try:
            return subprocess.run(
                command,
                cwd=self.top,
                env=self._environment,
                input=os.fsencode(data),
                capture_output=True,
                check=False,
            )
        except FileNotFoundError:
            raise DocweirError(f"{self._option} needs git, which is not on PATH.") from None


def _complaint(done: subprocess.CompletedProcess[bytes]) -> str:
    return "git says: " + " ".join(os.fsdecode(done.stderr).split()).removeprefix("fatal: ")
