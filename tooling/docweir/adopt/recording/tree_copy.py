"""A copy of a working tree, from which nothing leads back to the real one."""

# ruff: noqa: PTH112, PTH113 (pathlib raises where a path may not be read)

import os
import re
import shutil
from itertools import islice
from pathlib import Path

from docweir.source import git

# These get the time of the copy, so that make finds its old output out of date.
_DOCUMENTS = (".adoc", ".asciidoc", ".asc", ".ad", ".rst", ".md", "conf.py", "antora.yml")
_LARGEST_SCRIPT = 2_000_000  # Bytes.
_MOST_LINKED_FILES = 20_000  # In a folder outside the tree. A larger one is left empty.


def replace_path(text: str, old: Path | str, new: Path | str) -> str:
    """Return the text with another folder wherever it names `old`, or something in it."""
    whole = rf"(?:(?<![\w./~)}}])|(?<=://)|(?<=\s-[A-Za-z])){re.escape(str(old))}(?![\w.-])"
    return re.sub(whole, lambda _: str(new), text)


class TreeCopy:
    """The copy of `real` at `path`. Links, git's files and scripts lead to the copy instead."""

    def __init__(self, real: Path, scratch: Path) -> None:
        self.real = real
        self.path = scratch / "tree" / (real.name or "root")
        self.environments: list[Path] = []  # Python's, in the copy.
        self._scratch = scratch
        self._copies = {real: self.path}  # Of the tree, and of the folders that it links to.
        # A shell keeps the name by which the user came here, which may pass through a link.
        typed = Path(os.environ.get("PWD", real))
        self._names = {str(real), *(str(f) for f in (typed, *typed.parents) if f.resolve() == real)}
        self._folder(real, self.path)

    def inward(self, text: str) -> str:
        """Return the text with the copy's path for the real tree's."""
        for name in self._names:
            text = replace_path(text, name, self.path)
        return text

    def _folder(self, real: Path, copy: Path) -> None:
        copy.mkdir(parents=True, exist_ok=True)
        try:
            entries = list(real.iterdir())
        except PermissionError:
            return  # The build could not read it either.
        for entry in entries:
            own = copy / entry.name
            if entry.name == ".git":
                self._repository(real, own)
            elif entry.is_symlink():
                self._link(entry, own)
            elif entry.is_dir():
                if entry != self._scratch:
                    self._folder(entry, own)
            else:
                self._file(entry, own)
        if (copy / "pyvenv.cfg").is_file():
            self.environments.append(copy)

    def _file(self, real: Path, copy: Path) -> None:
        if not real.is_file() or not os.access(real, os.R_OK):
            return
        if real.name.endswith(_DOCUMENTS):
            shutil.copy(real, copy)
            return
        # Virtual environments and generated Makefiles have the tree's full path in them.
        content = real.read_bytes() if real.stat().st_size < _LARGEST_SCRIPT else b"\0"
        if b"\0" not in content and any(os.fsencode(name) in content for name in self._names):
            copy.write_bytes(os.fsencode(self.inward(os.fsdecode(content))))
            shutil.copystat(real, copy)
        else:
            shutil.copy2(real, copy)

    def _link(self, link: Path, copy: Path) -> None:
        target = Path(os.path.realpath(link))
        top = next((top for top in self._copies if target.is_relative_to(top)), None)
        if top:
            inside = self._copies[top] / target.relative_to(top)
            copy.symlink_to(os.path.relpath(inside, copy.parent), os.path.isdir(target))
        elif os.path.isdir(target):
            files = (name for _, _, names in os.walk(target) for name in names)
            if self.real.is_relative_to(target) or any(islice(files, _MOST_LINKED_FILES, None)):
                copy.mkdir()
            else:
                self._copies[target] = copy
                self._folder(target, copy)
        elif link.parent.name == "bin" and os.access(target, os.X_OK):
            copy.symlink_to(target)  # An interpreter finds its library from where it really is.
        else:
            self._file(target, copy)

    def _repository(self, top: Path, copy: Path) -> None:
        """Make a repository of its own, also of a linked worktree or a submodule."""
        own, shared = (git.git_file(top, "", shared=flag).resolve() for flag in (False, True))
        links = ("worktrees", "commondir", "gitdir", "config.worktree")
        for folder in filter(Path.is_dir, dict.fromkeys((shared, own))):
            shutil.copytree(
                folder,
                copy,
                ignore=lambda f, _: links if Path(f) in (own, shared) else (),
                copy_function=lambda real, new: os.path.isfile(real) and shutil.copy2(real, new),
                dirs_exist_ok=True,
            )
        for change in (("--unset-all", "core.worktree"), ("core.bare", "false")):
            git.ask(self._scratch, "config", "--file", str(copy / "config"), *change)
