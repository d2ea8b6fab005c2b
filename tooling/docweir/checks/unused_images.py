"""Images that no page shows, and that no file so much as names."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from docweir.checks.survey import Survey
from docweir.settings import Patterns
from docweir.source import SourceFile

_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif")
_END_OF_NAME = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|avif|\*)")
_BEFORE_NAME = re.compile(r"[\s/\\:\"'`()<>\[\]{}=,|$]")
_LONGEST_NAME = 255


def unused_images(survey: Survey) -> list[str]:
    """Return the images that nothing shows or names, beside and below those that are in use."""
    project = survey.project
    shown = {use.path for _, _, summary in survey.summaries() for use in summary.media}
    used = {path for path in shown if path.lower().endswith(_IMAGES)}
    if not used:
        return []
    # An image beside another of the same name is mostly its original.
    stems = {posixpath.splitext(path)[0] for path in used}
    unused = [path for path in _images(survey, used) if posixpath.splitext(path)[0] not in stems]
    sources = filter(None, (*survey.markup_files, project.conf_path))
    if not (unused := unused and _unnamed(unused, map(project.sources.read, sources))):
        return []
    paths = (path for path in project.may_name_images if path not in survey.markup_files)
    others = list(map(project.sources.read, paths))
    # A file that cannot be read may show any of them.
    return [] if any(file.error for file in others) else _unnamed(unused, others)


def _images(survey: Survey, used: Iterable[str]) -> Iterator[str]:
    project, settings = survey.project, survey.settings
    confs = map(project.conf, settings.variants.values())
    excluded = Patterns((*settings.exclude, *(p for conf in confs for p in conf.exclude_patterns)))
    with_sources = {settings.source, *map(posixpath.dirname, project.files)}
    pending = sorted({posixpath.dirname(p) for p in used if "/_static/" not in f"/{p}"})
    seen = set(pending)
    while pending:
        folder = pending.pop()
        for name in project.sources.names_in(folder or "."):
            path = posixpath.join(folder, name)
            # Asciidoctor finds its icons by their names, and so does a theme.
            if (
                path in seen
                or name in ("icons", "_static")
                or excluded.cover(project.layout.from_source(path))
            ):
                continue
            found = project.sources.locate(path)
            if found == ("file", path) and name.lower().endswith(_IMAGES):
                yield path
            elif found == ("folder", path) and (folder or ".") not in with_sources:
                seen.add(path)
                pending.append(path)


def _unnamed(images: list[str], files: Iterable[SourceFile]) -> list[str]:
    """Return the images whose names are in none of the files, however those use them."""
    names = {pair for file in files for pair in _names_in(file.text.lower())}
    ends = tuple(name for name, is_whole in names if not is_whole)

    def is_named(name: str) -> bool:
        any_format = posixpath.splitext(name)[0] + ".*"
        return (name, True) in names or (any_format, True) in names or name.endswith(ends)

    return [path for path in images if not is_named(_last_word(posixpath.basename(path).lower()))]


def _names_in(text: str) -> Iterator[tuple[str, bool]]:
    """Yield the images' names in a text, each with whether no attribute comes before it."""
    for end in _END_OF_NAME.finditer(text):
        before = text[max(end.start() - _LONGEST_NAME, 0) : end.start()][::-1]
        stem = _BEFORE_NAME.split(before, maxsplit=1)[0]
        is_whole = before[len(stem) : len(stem) + 1] not in ("}", "|")
        if stem or is_whole:
            yield _last_word(unquote(stem[::-1]) + end[0]), is_whole


def _last_word(name: str) -> str:
    """Return the end of a name that a text can tell from the words before it."""
    return re.split(r"[\s(),=\[\]]", name)[-1]
