"""Git's ignore rules. Their files are read directly, so git need not be there."""

import posixpath
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from docweir.source.git import git_file, top_of
from docweir.source.paths import relative
from docweir.source.tree import Tree

# Says of a path from the top (with a last "/" for a folder): ignored, re-included, or no opinion.
_IgnoreFile = Callable[[str], bool | None]


class IgnoreRules:
    """The ignore rules of the repository that holds a project. Paths are from the project root."""

    def __init__(self, tree: Tree, source: str = ".") -> None:
        self._stamps = tree.stamps
        root = tree.home
        top = top_of(root / source)
        self._repository = top
        self._top = top if top and root.is_relative_to(top) else root
        self._root = relative(root, self._top)
        self._source = self._from_top(source)
        self._rules: dict[str, list[_IgnoreFile]] = {}  # By folder, nearest first.
        self._folders = {"": False}  # Whether each is ignored.

    def matches(self, path: str, *, is_folder: bool = False) -> bool:
        """Tell whether a rule covers the path, or a folder above it. It need not exist."""
        own = self._from_top(path)
        if own.partition("/")[0] in ("", ".", ".."):
            return False
        return self._covers(own, "/" if is_folder else "")

    def _from_top(self, path: str) -> str:
        return posixpath.normpath(posixpath.join(self._root, path))

    def _covers(self, path: str, end: str) -> bool:
        """Tell whether the path's folder is ignored, or else the nearest rule ignores the path."""
        folder = posixpath.dirname(path)
        if folder not in self._folders:
            self._folders[folder] = self._covers(folder, "/")
        if self._folders[folder]:
            return True
        for rules in self._rules_in(folder):
            if (verdict := rules(path + end)) is not None:
                return verdict
        return False

    def _rules_in(self, folder: str) -> list[_IgnoreFile]:
        if folder not in self._rules:
            files = [self._top / folder / ".gitignore"]
            above = self._rules_in(posixpath.dirname(folder)) if folder else []
            if self._top / folder == self._repository:
                files.append(git_file(self._repository, "info/exclude", shared=True))
                above = []
            own = [rules for file in files if (rules := self._read(file, folder))]
            self._rules[folder] = [*own, *above]
        return self._rules[folder]

    def _read(self, file: Path, folder: str) -> _IgnoreFile | None:
        prefix = folder and folder + "/"
        is_above = self._source.startswith(prefix) and self._source != "."
        self._stamps.add(str(file))
        rules = _ignore_file(file, prefix)
        # Whoever runs docweir on an ignored folder wants it read.
        return None if is_above and rules and rules(self._source + "/") else rules


def _ignore_file(file: Path, prefix: str) -> _IgnoreFile | None:
    try:
        lines = file.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    except OSError:
        lines = []
    lines = [line for line in lines if line.strip() and not line.startswith("#")]
    if not lines:
        return None

    from pathspec import GitIgnoreSpec

    patterns: list[Any] = []
    for line in lines:
        with suppress(ValueError):  # git passes over such a line too.
            patterns += GitIgnoreSpec.from_lines([line], backend="simple").patterns
    spec = GitIgnoreSpec(patterns, backend="simple")
    return lambda path: spec.check_file(path[len(prefix) :]).include
