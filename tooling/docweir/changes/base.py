"""The project as it was at the merge base."""

import posixpath
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from docweir.changes.checkout import check_out
from docweir.changes.git import Repository
from docweir.errors import DocweirError
from docweir.layout import descriptors
from docweir.project import Project
from docweir.report.escape import log_line
from docweir.settings import SETTINGS_FILE, Settings, load_settings
from docweir.settings.overrides import with_attributes
from docweir.source import Sources

_Result = TypeVar("_Result")
_MOST_REPAIRS = 20


def merge_base(project: Project, ref: str) -> tuple[Repository, str]:
    repository = Repository(project.sources.root)
    return repository, repository.merge_base(ref)


@contextmanager
def base_settings(project: Project, ref: str) -> Iterator[Settings]:
    """The settings of a temporary copy of the merge base: its own, or else today's."""
    repository, commit = merge_base(project, ref)
    with TemporaryDirectory(prefix="docweir-base-", ignore_cleanup_errors=True) as folder:
        top = Path(folder).resolve() / (repository.top.name or "repository")
        root = check_out(repository, commit, project, top)
        now = project.settings
        settings = _own_settings(root, now) or _lent_settings(root, now)
        yield with_attributes(replace(settings, copy_of=now.root), now.overrides)


def _own_settings(root: Path, now: Settings) -> Settings | None:
    for name in filter(None, (now.file, SETTINGS_FILE, "pyproject.toml")):
        try:
            return load_settings(root / name)
        except DocweirError:
            # Styles are often fetched rather than committed, and no base needs its own.
            if settings := _with_todays_styles(root, name, now):
                return settings
    return None


def _with_todays_styles(root: Path, name: str, now: Settings) -> Settings | None:
    try:
        for path in now.styles_paths:
            if (root / path).resolve().is_relative_to(root):
                (root / path).mkdir(parents=True, exist_ok=True)
        return load_settings(root / name)
    except (DocweirError, OSError):
        return None


def _lent_settings(root: Path, now: Settings) -> Settings:
    if now.file:  # Findings in attribute values point into this file.
        (root / now.file).unlink(missing_ok=True)
        shutil.copyfile(now.root / now.file, root / now.file)
    sources = Sources(root)
    return replace(
        now,
        root=root,
        source=now.source if sources.locate(now.source).state == "folder" else ".",
        antora=tuple(
            posixpath.dirname(p) or "."
            for p in descriptors(now)
            if sources.locate(p).state == "file"
        ),
        attribute_files=tuple(p for p in now.attribute_files if sources.locate(p).state == "file"),
    )


def despite_faults(work: Callable[[Project], _Result], base: Settings, now: Settings) -> _Result:
    """Do `work` on the base, getting round the files that stop it: the change may mend them."""
    repaired: set[str] = set()
    while True:
        project = Project(base)
        project.is_history = True
        try:
            return work(project)
        except DocweirError as error:
            state, path = Sources(base.root).locate(str(error).partition(":")[0])
            if state != "file" or path in repaired or len(repaired) == _MOST_REPAIRS:
                raise
            repaired.add(path)
            warn(f"at the merge base, {error} ({_repair(base.root / path, now.root / path)})")


def _repair(earlier: Path, present: Path) -> str:
    if earlier.suffix == ".py" and present.is_file():
        shutil.copyfile(present, earlier)
        return "using today's file instead"
    content = earlier.read_bytes()
    readable = content.decode(errors="replace").encode()
    earlier.write_bytes(b"" if readable == content else readable)
    return "treating the file as empty" if readable == content else "reading the rest of the file"


def warn(message: str) -> None:
    print(log_line(f"docweir: warning: {message}"), file=sys.stderr)
