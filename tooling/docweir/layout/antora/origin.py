"""What Antora takes from git."""

import re
from pathlib import Path
from typing import NamedTuple

from docweir.source import git

_REMOTE = re.compile(r"(https?|ssh)://(?:[^/]*@)?(.+)|[^/:]+@([^/:]+):/?(.+)")


class Origin(NamedTuple):
    branch: str  # "HEAD" if none is checked out. Outside git, "master", which is no version.
    url: str | None  # That of the remote on the web, without any name or password.


def ask_git(folder: Path) -> Origin:
    try:
        branch = git.run(folder, "symbolic-ref", "--quiet", "--short", "HEAD")
    except git.GitError as error:
        branch = b"HEAD" if error.status == 1 else b"master"
    url = None
    if remote := _REMOTE.fullmatch(git.ask(folder, "config", "--get", "remote.origin.url") or ""):
        scheme = "http" if remote[1] == "http" else "https"
        url = f"{scheme}://{remote[2] or '/'.join(remote.group(3, 4))}"
    return Origin(branch.decode(errors="replace").strip(), url)
