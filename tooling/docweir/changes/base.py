"""The project as it was at the merge base."""

import os
import posixpath
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from docweir.changes.checkout import check_out, includable_files
from docweir.changes.git import Repository
from docweir.changes.partial import fetch_what_is_read
from docweir.errors import DocweirError
from docweir.layout import descriptors
from docweir.project import Project
from docweir.report.escape import log_line
from docweir.settings import SETTINGS_FILE, Settings
from docweir.settings.load import read_settings
from docweir.settings.overrides import with_attributes
from docweir.source import Sources
from docweir.source.git_tree import GitTree
from docweir.source.tree import Tree


@contextmanager
def base_project(
    project: Project, repository: Repository, commit: str, adjust: Callable[[Settings], Settings]
) -> Iterator[Project]:
    """Open the project as a commit has it, with its settings as `adjust` changes them.

    Today's settings or conf.py take the place of broken ones, since the change may mend them.
    """
    now, tree = project.settings, _tree(project, repository, commit)
    todays: dict[str, bytes] = {}
    settings = _own_settings(Sources(tree), now)
    if settings is None:
        settings = _todays_settings(Sources(tree), now)
        if now.file:  # Findings in attribute values point into this file.
            todays[now.file] = project.sources.raw(now.file)
    # Only today's environment is there.
    settings = adjust(with_attributes(replace(settings, python=now.python), now.overrides))

    def opened(files: Tree) -> Project:
        base = Project(replace(settings, root=files.root), dict(todays), tree=files)
        base.is_history = True
        return base

    base = opened(tree)
    if not (conf := base.conf_path):
        yield base
        return
    with TemporaryDirectory(prefix="docweir-base-", ignore_cleanup_errors=True) as folder:
        copy = check_out(tree, repository.top, Path(folder).resolve())
        base = opened(copy)
        try:
            base.confs  # noqa: B018
        except DocweirError as error:
            if project.conf_path == conf:
                warn(f"at the merge base, {error} (using today's file instead)")
                text = project.sources.read(conf).text
                todays[base.sources.locate(conf).path] = text.encode()
                base = opened(copy)
        yield base


def _tree(project: Project, repository: Repository, commit: str) -> GitTree:
    root = repository.folder
    blobs = repository.blobs(commit) or repository.blobs(
        commit, _earlier_folder(project, repository, commit)
    )
    for path in repository.left_out():  # What a sparse checkout lacks today is not gone.
        blobs.pop(path, None)
    # Pages may include ignored, generated files. No commit has those, so both sides share them.
    ignored = (file for path in repository.ignored() for file in includable_files(root / path))
    generated = [file.relative_to(root).as_posix() for file in ignored]
    return GitTree(root, blobs, generated, fetch_what_is_read(repository, commit, blobs, project))


def _earlier_folder(project: Project, repository: Repository, commit: str) -> str | None:
    """Find where the project was, if it has moved as a whole."""
    sources = set(project.files)
    votes: Counter[str] = Counter()
    for path in map(PurePosixPath, repository.blobs(commit, ".")):
        if not os.path.lexists(repository.top / path):
            votes.update(str(p) for p in path.parents if str(path.relative_to(p)) in sources)
    return votes.most_common(1)[0][0] if votes else None


def _own_settings(sources: Sources, now: Settings) -> Settings | None:
    for name in filter(None, (now.file, SETTINGS_FILE, "pyproject.toml")):
        with suppress(DocweirError):
            if settings := read_settings(sources, name):
                return settings
    return None


def _todays_settings(sources: Sources, now: Settings) -> Settings:
    """Return today's settings without the paths that the base lacks."""
    components = filter(sources.is_file, descriptors(now))
    return replace(
        now,
        source=now.source if sources.locate(now.source).state == "folder" else ".",
        antora=tuple(posixpath.dirname(path) or "." for path in components),
        attribute_files=tuple(filter(sources.is_file, now.attribute_files)),
    )


def warn(message: str) -> None:
    print(log_line(f"docweir: warning: {message}"), file=sys.stderr)
