"""Running git, and finding its files. No other module starts git."""

import os
from pathlib import Path

from docweir.errors import DocweirError

LINK_MODE = "120000"
SUBMODULE_MODE = "160000"
# Hooks get these, sometimes relative to the top folder. They would misdirect git from any other.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")


class GitError(DocweirError):
    """A failure of git. `status` is its exit status, or None if it could not be started."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


def run(folder: Path, *arguments: str, data: str = "", index: Path | None = None) -> bytes:
    """Run git in a folder with `data` as its input, and return its output."""
    import subprocess

    environment = {name: value for name, value in os.environ.items() if name not in _HOOK_VARIABLES}
    if index:
        environment["GIT_INDEX_FILE"] = str(index)
    # A repository's settings can name any program as its file system monitor.
    command = ["git", "-C", str(folder), "-c", "core.fsmonitor=", *arguments]
    try:
        done = subprocess.run(
            command, env=environment, input=os.fsencode(data), capture_output=True, check=False
        )
    except OSError:
        raise GitError("git is not on PATH.") from None
    if done.returncode:
        said = " ".join(os.fsdecode(done.stderr).split()).removeprefix("fatal: ")
        raise GitError(f"git says: {said}", done.returncode)
    return done.stdout


def rows(folder: Path, *arguments: str, data: str = "", index: Path | None = None) -> list[str]:
    """Return the rows that git prints with `-z`."""
    return os.fsdecode(run(folder, *arguments, data=data, index=index)).split("\0")[:-1]


def ask(folder: Path, *arguments: str, data: str = "") -> str | None:
    """Return what git prints, or None if it fails or is not installed."""
    try:
        return os.fsdecode(run(folder, *arguments, data=data)).strip()
    except GitError:
        return None


def commit_of(folder: Path, ref: str) -> str | None:
    """Return the commit that `ref` names, if git knows it."""
    if ref.startswith(("-", "^")):
        return None
    return ask(folder, "rev-parse", "--verify", "--quiet", f"{ref}^{{commit}}")


def top_of(folder: Path) -> Path | None:
    """Return the top folder of the working tree that holds `folder`."""
    return next((f for f in (folder, *folder.parents) if (f / ".git").exists()), None)


def git_file(top: Path, name: str, *, shared: bool = False) -> Path:
    """Find a file of git's. Linked worktrees keep most elsewhere, and some are `shared`."""
    folder = top / ".git"
    if folder.is_file():
        folder = top / _first_line(folder).removeprefix("gitdir: ")
    if shared and (folder / "commondir").is_file():
        folder /= _first_line(folder / "commondir")
    return folder / name


def _first_line(file: Path) -> str:
    return os.fsdecode(file.read_bytes()).partition("\n")[0].strip()
