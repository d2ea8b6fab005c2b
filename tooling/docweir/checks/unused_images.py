"""Images that no page shows, and that no file so much as names."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from docweir.checks.survey import Survey
from docweir.settings import Patterns
from docweir.source import PerFile, SourceFile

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
    if not unused:
        return []
    names = _Names()
    for path in filter(None, (*survey.markup_files, project.conf_path)):
        names.add(project.sources.read(path))
    if unused := [path for path in unused if not names.may_be(path)]:
        for path in project.may_name_images:
            if path not in survey.markup_files:
                if (file := project.sources.read(path)).error:
                    return []  # It may show any of them.
                names.add(file)
    return [path for path in unused if not names.may_be(path)]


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


class _Names:
    """The names of image files in some texts, however those use them."""

    def __init__(self) -> None:
        self._whole: set[str] = set()
        self._ends: set[str] = set()  # An attribute comes before these.

    def add(self, file: SourceFile) -> None:
        for name, is_whole in _known_names(file):
            (self._whole if is_whole else self._ends).add(name)

    def may_be(self, path: str) -> bool:
        name = _last_word(posixpath.basename(path).lower())
        any_format = posixpath.splitext(name)[0] + ".*"
        return not self._whole.isdisjoint((name, any_format)) or name.endswith(tuple(self._ends))


def _names_in(file: SourceFile) -> list[tuple[str, bool]]:
    """Return the images' names in a file, each with whether no attribute comes before it."""
    names, text = [], file.text.lower()
    for end in _END_OF_NAME.finditer(text):
        before = text[max(end.start() - _LONGEST_NAME, 0) : end.start()][::-1]
        stem = _BEFORE_NAME.split(before, maxsplit=1)[0]
        is_whole = before[len(stem) : len(stem) + 1] not in ("}", "|")
        if stem or is_whole:
            names.append((_last_word(unquote(stem[::-1]) + end[0]), is_whole))
    return names


_known_names = PerFile(_names_in, 8192)  # An editor asks at every keystroke.


def _last_word(name: str) -> str:
    """Return the end of a name that a text can tell from the words before it."""
    return re.split(r"[\s(),=\[\]]", name)[-1]
