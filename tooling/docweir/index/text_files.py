"""A search of all a project's text, for what no parser reads: code, templates and scripts."""

import os
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from docweir.project import Project
from docweir.project.discovery import OUTPUT_MARKER
from docweir.source import SourceFile, Span
from docweir.source.decoding import with_plain_line_ends

_NEVER_TYPED = frozenset({".git", ".docweir-cache", "__pycache__", "_build", "node_modules"})
_MARKS_OF_GENERATED = frozenset({OUTPUT_MARKER, "pyvenv.cfg", "conda-meta"})
_SNIFFED = 8000  # As git does, to tell a binary file by a zero byte.


def project_files(project: Project) -> Iterator[str]:
    """Yield the files and links under the root, less what git ignores and what tools made."""
    root, ignored = project.sources.root, project.discovery.ignored
    for folder, folders, names in os.walk(root):
        here = Path(folder).relative_to(root)
        if here.parts and not _MARKS_OF_GENERATED.isdisjoint((*folders, *names)):
            folders.clear()
            continue
        paths = {name: (here / name).as_posix() for name in (*folders, *names)}
        folders[:] = [
            name
            for name in sorted(set(folders) - _NEVER_TYPED)
            if not ignored.matches(paths[name], is_folder=True) or ignored.is_tracked(paths[name])
        ]
        own = (paths[name] for name in sorted(set(names) - _NEVER_TYPED))
        yield from (path for path in own if not ignored.file(path))


def find_words(
    project: Project, words: Collection[str], *, any_case: bool = False
) -> Iterator[tuple[SourceFile, Span]]:
    """Yield each place where one of the words stands by itself."""
    either = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![\w-])(?:{either})(?![\w-])", re.IGNORECASE * any_case)
    folded = {word.lower() for word in words}
    for path in dict.fromkeys((*project_files(project), *project.sources.unsaved)):
        file = SourceFile(path, _text(project, path))
        if any(map(file.text.lower().__contains__, folded)):
            yield from ((file, Span(path, *found.span())) for found in pattern.finditer(file.text))


def _text(project: Project, path: str) -> str:
    """Return nothing for a binary file, and for a link, whose target has a name of its own."""
    data = project.sources.unsaved.get(path, b"")
    if not data and project.sources.locate(path) == ("file", path):
        with suppress(PermissionError), (project.sources.root / path).open("rb") as stream:
            data = stream.read(_SNIFFED)
            data = b"" if b"\0" in data else data + stream.read()
    return with_plain_line_ends(data.decode("utf-8-sig", "replace"))
