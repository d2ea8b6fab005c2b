"""What Antora takes from git."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from docweir.source import git

_REMOTE = re.compile(r"(https?|ssh)://(?:[^/]*@)?(.+)|[^/:]+@([^/:]+):/?(.+)")


class Origin(NamedTuple):
    branch: str  # "HEAD" if none is checked out. Outside git, "master", which is no version.
    url: str | None  # That of the remote on the web, without any name or password.
    failure: str | None = None  # Why git does not tell the branch of a repository.


def ask_git(folder: Path) -> Origin:
    top, apart = git.top_of(folder), os.environ.get("GIT_DIR")
    if not top and not apart:
        return Origin("master", None)
    where = [f"--git-dir={Path(apart).absolute()}"] if apart and not top else []
    url = web_address(git.ask(folder, *where, "config", "--get", "remote.origin.url") or "")
    try:
        ref = git.run(folder, *where, "symbolic-ref", "--quiet", "HEAD")
    except git.GitError as error:
        return Origin("HEAD", url, None if error.status == 1 else str(error))
    return Origin(ref.decode(errors="replace").strip().removeprefix("refs/heads/"), url)


def web_address(remote: str) -> str | None:
    """Return a remote repository's address on the web, or None for a local one."""
    match = _REMOTE.fullmatch(remote)
    scheme = "http" if match and match[1] == "http" else "https"
    return match and f"{scheme}://{match[2] or '/'.join(match.group(3, 4))}"
