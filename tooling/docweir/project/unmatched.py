"""Patterns in the settings that match nothing. A slip in `exclude` would publish private pages."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, takewhile
from typing import NamedTuple

from docweir.errors import FileError, Place
from docweir.layout.admission import from_source
from docweir.model import did_you_mean
from docweir.project.discovery import SKIPPED_FOLDERS, Discovery, is_always_skipped, is_file
from docweir.settings import Patterns, Settings
from docweir.settings.places import entries
from docweir.source import Sources
from docweir.source.disk import files_below
from docweir.source.paths import relative

_WILDCARD = re.compile(r"[*?\[]")


class _Setting(NamedTuple):
    keys: tuple[str, ...]  # Those that lead to it in the settings.
    patterns: Sequence[str]
    at_stake: Sequence[str]  # The paths from `source` that a pattern changes anything for.

    @property
    def is_books(self) -> bool:
        return self.keys == ("books",)

    def matcher(self, *patterns: str) -> Callable[[str], bool]:
        compiled = Patterns(patterns)
        return compiled.match if self.is_books else compiled.cover


def check_patterns(
    settings: Settings,
    sources: Sources,
    discovery: Discovery,
    files: Iterable[str],
    books: Iterable[str],
) -> list[str]:
    """Refuse a pattern that matches nothing if it is a variant's or has a slip; warn of the others.

    `files` are the sources, and `books` those of them that could be books.
    """

    def own(paths: Iterable[str]) -> list[str]:
        return [from_source(sources, settings.source, path) for path in paths]

    for name, variant in settings.variants.items():
        for pattern in variant.exclude:
            if not _keeps_something_out(pattern, settings, sources, discovery):
                everything = own(_files(sources, discovery, "."))
                setting = _Setting(("variants", name, "exclude"), variant.exclude, everything)
                raise _error(pattern, setting, settings, sources)
    passed_by, candidates = set(own(discovery.passed_by)), own(books)
    warnings = []
    for setting, known in (
        (_Setting(("books",), settings.books or (), candidates), candidates),
        (_Setting(("exclude",), settings.exclude, own(files)), own(discovery.met)),
    ):
        for pattern in setting.patterns:
            if any(map(setting.matcher(pattern), known)):
                continue
            if _correction(pattern, setting, settings):
                raise _error(pattern, setting, settings, sources)
            if setting.is_books or not _is_out_of_sight(pattern, passed_by):
                warnings.append(str(_error(pattern, setting, settings, sources)))
    return warnings


def _keeps_something_out(
    pattern: str, settings: Settings, sources: Sources, discovery: Discovery
) -> bool:
    """Tell whether a variant's pattern matches a file, or is for files that come and go.

    An ignored file does not count, since a renamed folder may leave one behind.
    """
    names = pattern.removeprefix("./").strip("/").split("/")
    typed = posixpath.join(settings.source, *names)
    fixed = posixpath.join(settings.source, *takewhile(lambda n: not _WILDCARD.search(n), names))
    if not SKIPPED_FOLDERS.isdisjoint(names) or discovery.ignored.matches(fixed, is_folder=True):
        return True
    if typed == fixed or sources.locate(fixed).state == "folder":
        suffixes = ("", *(discovery.suffixes if typed.endswith("*") else ()))
        if any(discovery.ignored.matches(typed + suffix) for suffix in suffixes):
            return True
    searches = (_files(sources, discovery, posixpath.normpath(start)) for start in (fixed, "."))
    cover = Patterns([pattern]).cover
    paths = chain(discovery.found, *searches)
    return any(cover(from_source(sources, settings.source, path)) for path in paths)


def _files(sources: Sources, discovery: Discovery, start: str) -> Iterator[str]:
    """Yield the files at or below a path that git does not ignore, sources or not."""
    ignored = discovery.ignored

    def is_entered(name: str) -> bool:
        path = posixpath.normpath(f"{start}/{name}")
        if posixpath.basename(name) in (*SKIPPED_FOLDERS, ".git"):
            return False
        if sources.locate(path).state == "outside" and not path.startswith(f"{start}/"):
            return False
        return not ignored.folder(path)

    below = (f"{start}/{name}" for name in files_below(sources.root / start, is_entered))
    for path in map(posixpath.normpath, chain([start], sources.unsaved, below)):
        if is_file(sources, path) and not ignored.file(path):
            yield path


def _error(pattern: str, setting: _Setting, settings: Settings, sources: Sources) -> FileError:
    place = Place(settings.file or "the settings")
    if sources.is_file(place.path):
        typed = [e for e in entries(sources.read(place.path)) if e.keys == setting.keys]
        values = [entry for entry in typed if not entry.is_key]
        if len(values) == len(setting.patterns):
            typed = values[setting.patterns.index(pattern) :]
        place = sources.where(typed[0].span) if typed else place
    what = "no AsciiDoc source" if setting.is_books else "nothing"
    *table, key = setting.keys
    name = f"'{key}' of the variant '{table[1]}'" if table else f"'{key}'"
    cause = f"{name} has '{pattern}', which matches {what} in '{settings.source}'."
    meant = _correction(pattern, setting, settings)
    advice = f" Did you mean '{meant}'?" if meant else _nearest(pattern, setting)
    return FileError(place, cause + advice)


def _correction(pattern: str, setting: _Setting, settings: Settings) -> str | None:
    """Return the pattern without its slips, if it then matches what no other pattern does."""
    is_matched = setting.matcher(*setting.patterns)
    unmatched = [path for path in setting.at_stake if not is_matched(path)]
    for attempt in _attempts(pattern, settings):
        matches = setting.matcher(attempt.lower())
        for path in unmatched:
            if matches(path.lower()) and (spelled := _spelled_as(attempt, path, setting)):
                return spelled
    return None


def _attempts(pattern: str, settings: Settings) -> Iterator[str]:
    """Yield what the pattern may have been meant as, the likeliest first."""
    plain = posixpath.normpath(pattern.strip().replace("\\", "/"))
    source = settings.root / settings.source
    starts = (source.as_posix(), settings.source, f"../{source.name}", source.name)
    rest = (plain[len(s) + 1 :] for s in starts if plain.lower().startswith(f"{s.lower()}/"))
    from_root = relative(settings.root / plain, source)
    for attempt in dict.fromkeys((plain, *rest, from_root)):
        yield attempt
        yield f"{attempt}.*"
        stem, suffix = posixpath.splitext(attempt)
        if suffix and not _WILDCARD.search(posixpath.basename(attempt)):
            yield f"{stem}.*"
    if "/" not in plain:  # In .gitignore, such a name is found in any folder.
        yield f"**/{plain}"


def _spelled_as(pattern: str, path: str, setting: _Setting) -> str | None:
    """Return the pattern with the case and the suffix of a path that it nearly matches."""
    if pattern.endswith(".*"):
        pattern = pattern.removesuffix(".*") + posixpath.splitext(path)[1]

    def respell(letters: re.Match[str]) -> str:
        found = re.search(re.escape(letters[0]), path, re.IGNORECASE)
        return found[0] if found and letters[0] not in path else letters[0]

    spelled = re.sub(r"[^*?\[\]]+", respell, pattern)
    return spelled if setting.matcher(spelled)(path) else None


def _is_out_of_sight(pattern: str, passed_by: set[str]) -> bool:
    """Tell whether a pattern is about files that docweir does not look for."""
    names = pattern.removeprefix("./").strip("/").split("/")
    folders = ("/".join(names[:count]) for count in range(1, len(names)))
    return any(map(is_always_skipped, names)) or not passed_by.isdisjoint(folders)


def _nearest(pattern: str, setting: _Setting) -> str:
    """Suggest a pattern that has some path's own names before the first wildcard."""
    names = pattern.split("/")
    fixed = next((i for i, name in enumerate(names) if _WILDCARD.search(name)), len(names))
    rest = names[fixed:]
    nearby = {
        attempt
        for path in setting.at_stake
        if setting.matcher(attempt := "/".join([*path.split("/")[:fixed], *rest]))(path)
    }
    return did_you_mean(pattern, nearby) or " Correct or remove it."
