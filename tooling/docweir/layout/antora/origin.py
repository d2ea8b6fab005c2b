"""What Antora takes from git."""

import re
from pathlib import Path
from typing import NamedTuple

_REMOTE = re.compile(r"(https?|ssh)://(?:[^/]*@)?(.+)|[^/:]+@([^/:]+):/?(.+)")


class Origin(NamedTuple):
    branch: str  # "HEAD" if none is checked out. Outside git, "master", which is no version.
    url: str | None  # That of the remote on the web, without any name or password.


def ask_git(folder: Path) -> Origin:
    status, branch = _git(folder, "symbolic-ref", "--quiet", "--short", "HEAD")
    url = None
    if remote := _REMOTE.fullmatch(_git(folder, "config", "--get", "remote.origin.url")[1]):
        scheme = "http" if remote[1] == "http" else "https"
        url = f"{scheme}://{remote[2] or '/'.join(remote.group(3, 4))}"
    return Origin(branch or ("HEAD" if status == 1 else "master"), url)


def _git(folder: Path, *arguments: str) -> tuple[int, str]:
    import subprocess

    try:
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True)
    except OSError:
        return -1, ""
    return done.returncode, done.stdout.decode(errors="replace").strip()
