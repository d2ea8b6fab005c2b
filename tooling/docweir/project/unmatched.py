"""Patterns in the settings that match nothing. A slip in `exclude` would publish private pages."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from docweir.errors import DocweirError
from docweir.model import did_you_mean
from docweir.project.discovery import Walk, is_always_skipped
from docweir.settings import Patterns, Settings

_WILDCARD = re.compile(r"[*?\[]")


class _Setting(NamedTuple):
    name: str  # For messages.
    patterns: Sequence[str]
    known: Sequence[str]  # All that its patterns can match, from `source`.
    at_stake: Sequence[str]  # Those of them that a pattern changes anything for.
    is_books: bool = False

    def matcher(self, *patterns: str) -> Callable[[str], bool]:
        compiled = Patterns(patterns)
        return compiled.match if self.is_books else compiled.cover


def check_patterns(
    settings: Settings, walk: Walk, files: Iterable[str], books: Iterable[str]
) -> list[str]:
    """Refuse a pattern that a plain slip keeps from matching, and return warnings for the others.

    `files` are the sources, and `books` those of them that could be books.
    """

    def from_source(paths: Iterable[str]) -> list[str]:
        return [path.removeprefix(settings.source + "/") for path in paths]

    met, passed_by = from_source(walk.met), set(from_source(walk.passed_by))
    sources, candidates = from_source(files), from_source(books)
    in_use = [*sources, *(path for path in met if path not in passed_by)]
    lists = [
        _Setting("'books'", settings.books or (), candidates, candidates, is_books=True),
        _Setting("'exclude'", settings.exclude, met, sources),
        *(
            _Setting(f"'exclude' of the variant '{name}'", variant.exclude, met, in_use)
            for name, variant in settings.variants.items()
        ),
    ]
    warnings = []
    for setting in lists:
        for pattern in setting.patterns:
            if any(map(setting.matcher(pattern), setting.known)):
                continue
            message = (
                f"{settings.file}: {setting.name} has '{pattern}', which matches "
                f"{'no AsciiDoc source' if setting.is_books else 'nothing'} in '{settings.source}'."
            )
            if correction := _correction(pattern, setting, settings):
                raise DocweirError(f"{message} Did you mean '{correction}'?")
            if setting.is_books or not _is_out_of_sight(pattern, passed_by):
                warnings.append(message + _nearest(pattern, setting))
    return warnings


def _correction(pattern: str, setting: _Setting, settings: Settings) -> str | None:
    """The pattern without its slips, if it then matches what no other pattern does."""
    is_matched = setting.matcher(*setting.patterns)
    unmatched = [path for path in setting.at_stake if not is_matched(path)]
    for attempt in _attempts(pattern, settings):
        matches = setting.matcher(attempt.lower())
        for path in unmatched:
            if matches(path.lower()) and (spelled := _spelled_as(attempt, path, setting)):
                return spelled
    return None


def _attempts(pattern: str, settings: Settings) -> Iterator[str]:
    """What the pattern may have been meant as, the likeliest first."""
    plain = posixpath.normpath(pattern.strip().replace("\\", "/"))
    source = settings.root / settings.source
    starts = (source.as_posix(), settings.source, f"../{source.name}", source.name)
    rest = (plain[len(s) + 1 :] for s in starts if plain.lower().startswith(f"{s.lower()}/"))
    for attempt in dict.fromkeys((plain, *rest)):
        yield attempt
        yield f"{attempt}.*"
        stem, suffix = posixpath.splitext(attempt)
        if suffix and not _WILDCARD.search(posixpath.basename(attempt)):
            yield f"{stem}.*"
    if "/" not in plain:  # In .gitignore, such a name is found in any folder.
        yield f"**/{plain}"


def _spelled_as(pattern: str, path: str, setting: _Setting) -> str | None:
    """The pattern with the case and the suffix of a path that it nearly matches."""
    if pattern.endswith(".*"):
        pattern = pattern.removesuffix(".*") + posixpath.splitext(path)[1]

    def respell(letters: re.Match[str]) -> str:
        found = re.search(re.escape(letters[0]), path, re.IGNORECASE)
        return found[0] if found and letters[0] not in path else letters[0]

    spelled = re.sub(r"[^*?\[\]]+", respell, pattern)
    return spelled if setting.matcher(spelled)(path) else None


def _is_out_of_sight(pattern: str, passed_by: set[str]) -> bool:
    """Whether it is about files that docweir does not look for, which may or may not be there."""
    names = pattern.removeprefix("./").strip("/").split("/")
    folders = ("/".join(names[:count]) for count in range(1, len(names)))
    return any(map(is_always_skipped, names)) or not passed_by.isdisjoint(folders)


def _nearest(pattern: str, setting: _Setting) -> str:
    """Each path gives a pattern: this one, with the path's own names before the first wildcard."""
    names = pattern.split("/")
    fixed = next((i for i, name in enumerate(names) if _WILDCARD.search(name)), len(names))
    rest = names[fixed:]
    nearby = {
        attempt
        for path in setting.at_stake
        if setting.matcher(attempt := "/".join([*path.split("/")[:fixed], *rest]))(path)
    }
    return did_you_mean(pattern, nearby) or " Correct or remove it."
