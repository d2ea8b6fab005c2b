"""Reading history and the index. Neither is changed, and no hook is run."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from docweir.errors import DocweirError
from docweir.source import git
from docweir.source.git_tree import Blob, blobs_in, indexed
from docweir.source.tree import prefix_of

_UNSHALLOW = (
    "This clone is shallow. Fetch its history with `git fetch --unshallow`, or check out with "
    "`fetch-depth: 0` on GitHub or `GIT_DEPTH: 0` on GitLab."
)


class Repository:
    """The git repository that holds `folder`. Paths are from that folder."""

    def __init__(self, folder: Path, option: str = "--since") -> None:
        self.folder = folder
        try:
            top = git.run(folder, "rev-parse", "--show-toplevel")
        except git.GitError as error:
            raise DocweirError(f"{option} needs a git repository at {folder}. {error}") from None
        self.top = Path(os.fsdecode(top.removesuffix(b"\n"))).resolve()

    def merge_base(self, ref: str) -> str:
        """Return the last commit that HEAD shares with `ref`."""
        commit, head = git.commit_of(self.top, ref), git.commit_of(self.top, "HEAD")
        if head is None and ref == "HEAD":  # As in a hook, before the first commit.
            return git.run(self.top, "hash-object", "-t", "tree", "--stdin").decode().strip()
        if head is None:
            raise DocweirError("--since: this branch has no commit yet. Commit first.")
        if commit is None:
            raise DocweirError(f"--since: git does not know '{ref}'. {self._how_to_get(ref)}")
        # During a merge, the working tree already holds what the other side brings.
        heads = filter(None, (head, git.commit_of(self.top, "MERGE_HEAD")))
        if base := git.ask(self.top, "merge-base", commit, *heads):
            return base
        advice = f" {_UNSHALLOW}" if self._is_shallow() else ""
        raise DocweirError(f"--since: '{ref}' and HEAD have no commit in common.{advice}")

    def blobs(self, commit: str, folder: str | None = None) -> dict[str, Blob]:
        """List what a commit has in the folder, or in another one that is named from the top."""
        prefix = prefix_of(folder or self.folder.relative_to(self.top).as_posix())
        blobs = blobs_in(self.top, commit).items()
        return {path[len(prefix) :]: blob for path, blob in blobs if path.startswith(prefix)}

    def ignored(self) -> list[str]:
        """List the ignored paths. One that ends in "/" stands for all that it holds."""
        options = "-z", "--others", "--ignored", "--exclude-standard", "--directory"
        return git.rows(self.folder, "ls-files", *options)

    def left_out(self) -> dict[str, Blob]:
        """List the files that a sparse checkout lacks."""
        skipped = indexed(self.folder, "S").items()
        return {path: blob for path, blob in skipped if not os.path.lexists(self.folder / path)}

    def changed_outside(self, commit: str) -> list[str]:
        """List the files that a sparse checkout lacks, and that have changed since the commit."""
        left_out = self.left_out()
        earlier = self.blobs(commit) if left_out else {}
        return [path for path, blob in left_out.items() if earlier.get(path) != blob]

    def is_unchanged(self, commit: str) -> bool:
        """Say whether every file of the repository is as the commit has it, apart from output."""
        staged = git.rows(self.top, "diff-index", "--cached", "-z", "--name-only", commit)
        options = "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=none"
        rows = git.rows(self.top, "--no-optional-locks", "status", "--porcelain", *options)
        return all(map(self._is_output, {*staged, *(row[3:] for row in rows)}))

    def _is_output(self, path: str) -> bool:
        """Say whether a file is one that a run leaves behind, or the report being written."""
        with suppress(OSError):
            if os.path.samestat((self.top / path).stat(), os.fstat(1)):
                return True
        return not {"__pycache__", "_build"}.isdisjoint(path.split("/"))

    def unstaged(self) -> tuple[dict[str, Blob], set[str]]:
        """Return what the index has in place of the changed files, and the files that it lacks."""
        named = os.environ.get("GIT_INDEX_FILE")  # As for `git commit --all`.
        index = self.top / named if named else None
        others = "ls-files", "-z", "--others", "--exclude-standard"
        untracked = set(git.rows(self.folder, *others, index=index))
        rows = git.rows(self.folder, "diff-files", "-z", "--relative", "--no-abbrev", index=index)
        changed = {}
        for about, path in zip(rows[::2], rows[1::2], strict=True):
            mode, _, name, _, status = about[1:].split()
            if status == "A":  # After `git add --intent-to-add`.
                untracked.add(path)
            elif status != "U" and mode not in (git.LINK_MODE, git.SUBMODULE_MODE):
                changed[path] = Blob(mode, name)
        return changed, untracked

    def missing(self, commit: str) -> set[str]:
        """List the objects of a commit that a partial clone has not fetched."""
        if not self._promisor():
            return set()
        options = "--objects", "--no-walk", "--missing=print", "--quiet"
        rows = git.run(self.top, "rev-list", *options, commit).decode().split()
        return {row.removeprefix("?") for row in rows}

    def fetch(self, blobs: Iterable[Blob]) -> None:
        """Get missing content in one request. Left to itself, git makes one for each file."""
        if os.environ.get("GIT_NO_LAZY_FETCH"):
            return
        settings = "fetch.negotiationAlgorithm=noop", "gc.auto=0", "maintenance.auto=false"
        try:
            git.run(
                self.top,
                *(part for setting in settings for part in ("-c", setting)),
                *("fetch", "--no-tags", "--no-write-fetch-head", "--recurse-submodules=no"),
                *("--filter=blob:none", "--stdin", "--", self._promisor()),
                data="".join(f"{blob.name}\n" for blob in blobs),
            )
        except git.GitError as error:
            cause = "this is a partial clone, and the earlier content cannot be fetched"
            raise DocweirError(f"--since: {cause}. {error}") from None

    def _promisor(self) -> str:
        """Return the remote from which a partial clone gets what it lacks."""
        row = git.ask(self.top, "config", "--get-regexp", r"^remote\..*\.promisor$", "true") or ""
        remote = row.partition(".promisor ")[0].removeprefix("remote.")
        return remote or git.ask(self.top, "config", "extensions.partialClone") or ""

    def _how_to_get(self, ref: str) -> str:
        remotes = (git.ask(self.top, "remote") or "").split()
        remote, _, branch = ref.partition("/")
        if remote not in remotes:
            remote, branch = "origin" if "origin" in remotes or not remotes else remotes[0], ref
        if git.commit_of(self.top, f"{remote}/{branch}"):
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
        return git.ask(self.top, "rev-parse", "--is-shallow-repository") == "true"
