"""A search of all a project's text, for what no parser reads: code, templates and scripts."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from posixpath import basename

from docweir.project import Project
from docweir.project.discovery import SKIPPED_FOLDERS, files_under_root
from docweir.source import SourceFile, Span
from docweir.source.decoding import with_plain_line_ends

_NEVER_TYPED = (".git", ".docweir-cache", *SKIPPED_FOLDERS)
_SNIFFED = 8000  # As git does, to tell a binary file by a zero byte.


def project_files(project: Project) -> Iterator[str]:
    """Yield the files and links under the root, less what git ignores and what tools made."""
    ignored = project.discovery.ignored

    def is_entered(path: str) -> bool:
        return basename(path) not in _NEVER_TYPED and not ignored.folder(path)

    paths = files_under_root(project.sources.root, is_entered)
    return (path for path in paths if basename(path) not in _NEVER_TYPED and not ignored.file(path))


def find_words(
    project: Project, words: Collection[str], *, any_case: bool = False
) -> Iterator[tuple[SourceFile, list[Span]]]:
    """Yield files, each with the places where one of the words stands by itself."""
    either = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![\w-])(?:{either})(?![\w-])", re.IGNORECASE * any_case)
    folded = {word.lower() for word in words}
    for path in dict.fromkeys((*project_files(project), *project.sources.unsaved)):
        file = SourceFile(path, _text(project, path))
        if any(map(file.text.lower().__contains__, folded)):
            yield file, [Span(path, *found.span()) for found in pattern.finditer(file.text)]


def _text(project: Project, path: str) -> str:
    """Return nothing for a binary file, and for a link, whose target has a name of its own."""
    data = project.sources.unsaved.get(path, b"")
    if not data and project.sources.locate(path) == ("file", path):
        with suppress(PermissionError), (project.sources.root / path).open("rb") as stream:
            data = stream.read(_SNIFFED)
            data = b"" if b"\0" in data else data + stream.read()
    return with_plain_line_ends(data.decode("utf-8-sig", "replace"))
