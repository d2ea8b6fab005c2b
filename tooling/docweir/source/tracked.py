"""What git's index says of the files under a root. git is asked only when it matters."""

import os
from pathlib import Path

from docweir.source.stamps import Stamps

LINK_MODE = "120000"
# Hooks get these, sometimes relative to the top folder. They would misdirect git from any other.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")


def git_environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name not in _HOOK_VARIABLES}


def top_of(folder: Path) -> Path | None:
    """The top folder of the working tree that holds `folder`."""
    return next((f for f in (folder, *folder.parents) if (f / ".git").exists()), None)


def git_file(top: Path, name: str, *, shared: bool = False) -> Path:
    """A file of git's. Linked worktrees keep most elsewhere, and some are `shared` among them."""
    folder = top / ".git"
    if folder.is_file():
        folder = top / _first_line(folder).removeprefix("gitdir: ")
    if shared and (folder / "commondir").is_file():
        folder /= _first_line(folder / "commondir")
    return folder / name


def _first_line(file: Path) -> str:
    return os.fsdecode(file.read_bytes()).partition("\n")[0].strip()


class Tracked:
    """Paths are from the root. Without git, or outside a repository, nothing is tracked."""

    def __init__(self, root: Path, stamps: Stamps) -> None:
        self._root = root
        self._stamps = stamps
        self._modes: dict[Path, dict[str, str]] = {}  # By repository: submodules have their own.

    def holds(self, path: str) -> bool:
        """Whether the file is tracked, or any file in the folder."""
        return self._mode(path) is not None

    def is_link(self, path: str) -> bool:
        return self._mode(path) == LINK_MODE

    def _mode(self, path: str) -> str | None:
        file = self._root / path
        top = top_of(file.parent)
        if top is None:
            return None
        folder = top if top.is_relative_to(self._root) else self._root
        if folder not in self._modes:
            self._stamps.add(str(git_file(top, "index")))
            self._modes[folder] = _modes_in(folder)
        return self._modes[folder].get(file.relative_to(folder).as_posix())


def _modes_in(folder: Path) -> dict[str, str]:
    import subprocess

    # A repository's settings can name any program as its file system monitor.
    command = ["git", "-c", "core.fsmonitor=", "ls-files", "--stage", "-z"]
    try:
        run = subprocess.run(
            command, cwd=folder, env=git_environment(), capture_output=True, check=False
        )
    except OSError:
        return {}
    modes = {}
    for row in os.fsdecode(run.stdout).split("\0")[:-1]:
        path = row.partition("\t")[2]
        modes[path] = row[:6]
        while (path := path.rpartition("/")[0]) and path not in modes:
            modes[path] = "folder"
    return modes
