"""Files that are there, and that a variant still cannot publish."""

import os
import posixpath
from collections.abc import Iterable
from pathlib import Path

from docweir.settings import Patterns, Settings, Variant
from docweir.source import Sources
from docweir.source.paths import relative

_MOST_LINKS = 40  # As in Linux.


def spellings(sources: Sources, path: str) -> list[str]:
    """Return the path from the root, and then what each symbolic link on the way makes of it."""
    state, real = sources.locate(path)
    if state != "outside" and real == posixpath.normpath(path):
        return [real]
    steps = [Path(os.path.normpath(sources.root / path))]
    while len(steps) < _MOST_LINKS:
        last = steps[-1]
        ways = ((link, sources.tree.link_target(str(link))) for link in (*last.parents[::-1], last))
        link, target = next((way for way in ways if way[1]), (last, None))
        if target is None:
            break
        steps.append(Path(os.path.normpath(link.parent / target / last.relative_to(link))))
    names = [relative(step, sources.root) for step in steps]
    return list(dict.fromkeys(names if state == "outside" else [*names, real]))


class Admission:
    """What a variant's `exclude` keeps out. Without settings, nothing. Paths are from the root."""

    def __init__(
        self,
        sources: Sources,
        settings: Settings | None = None,
        variant: Variant | None = None,
        markup_suffixes: Iterable[str] = (),
    ) -> None:
        self._sources = sources
        self._source = settings.source if settings else "."
        self._own = variant.exclude if variant else ()
        others = settings.variants.values() if settings else ()
        self._others = [other.exclude for other in others if other is not variant]
        self._markup_suffixes = tuple(markup_suffixes)

    def excludes(self, path: str) -> bool:
        """Tell whether the variant lacks this page or file, or what it is a symbolic link to."""
        if not self._own:
            return False
        name, *targets = spellings(self._sources, path)
        return self._covers(name) or any(
            self._covers(target) and not self._is_shared(target) for target in targets
        )

    def refusal(self, path: str, page: str | None) -> str | None:
        """Say why `page` cannot use the file at `path`. A file that no book reaches has no page."""
        real = self._sources.locate(path).path
        if self._sources.text_link(real):
            return self._sources.why_missing(real)
        if page and self.withholds(path) and not self.excludes(page):
            return (
                f"'{real}' is left out of this variant by its 'exclude'. Put this under a "
                "condition, or take the file out of 'exclude'."
            )
        return None

    def withholds(self, path: str) -> bool:
        """Tell whether the variant's pages cannot even include, show or offer the file."""
        return bool(self._own) and any(
            self._covers(name)
            and not self._is_shared(name)
            and bool(self._others or not name.endswith(self._markup_suffixes))
            for name in spellings(self._sources, path)
        )

    def _is_shared(self, path: str) -> bool:
        """Tell whether all variants exclude it, which only keeps a fragment from being a page."""
        return bool(self._others) and all(self._covers(path, own) for own in self._others)

    def _covers(self, path: str, patterns: Iterable[str] | None = None) -> bool:
        own = from_source(self._sources, self._source, path)
        return Patterns(self._own if patterns is None else patterns).cover(own)


def from_source(sources: Sources, source: str, path: str) -> str:
    """Return a path as patterns spell it: with ".." for a file outside `source`."""
    if source == ".":
        return path
    if path.startswith(source + "/"):
        return path[len(source) + 1 :]
    return relative(sources.root / path, sources.root / source)
