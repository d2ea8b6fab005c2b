"""Reading history. Only plumbing that writes nothing is run, so no hook or filter is either."""

import os
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from docweir.errors import DocweirError

# Hooks get these, sometimes relative to the top folder. They would misdirect git from any other.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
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

    def __init__(self, folder: Path) -> None:
        self._environment = {k: v for k, v in os.environ.items() if k not in _HOOK_VARIABLES}
        self.top = folder
        found = self._run("rev-parse", "--show-toplevel")
        if found.returncode:
            raise DocweirError(f"--since needs a git repository at {folder}. {_complaint(found)}")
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

    def _rows(self, *arguments: str, end: str = "\0") -> list[str]:
        done = self._run(*arguments)
        if done.returncode:
            raise DocweirError(f"--since: the history cannot be read. {_complaint(done)}")
        return os.fsdecode(done.stdout).split(end)[:-1]

    def _run(self, *arguments: str) -> subprocess.CompletedProcess[bytes]:
        command = ["git", *arguments]
        try:
            return subprocess.run(
                command, cwd=self.top, env=self._environment, capture_output=True, check=False
            )
        except FileNotFoundError:
            raise DocweirError("--since needs git, which is not on PATH.") from None


def _complaint(done: subprocess.CompletedProcess[bytes]) -> str:
    return "git says: " + " ".join(os.fsdecode(done.stderr).split()).removeprefix("fatal: ")
