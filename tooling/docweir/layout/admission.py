"""Files that are there, and that a variant's pages still cannot use."""

import posixpath
from collections.abc import Iterable

from docweir.settings import Patterns, Settings, Variant
from docweir.source import Sources


class Admission:
    """Without settings, no file is excluded. Paths are from the project root."""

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

    def refusal(self, path: str, page: str | None) -> str | None:
        """Why `page` cannot use the file at `path`. A file that no book reaches has no page."""
        real = self._sources.locate(path).path
        if self._sources.text_link(real):
            return self._sources.why_missing(real)
        if (
            page
            and self._own
            and any(map(self._is_withheld, {path, real}))
            and not self._excludes(page)
        ):
            return (
                f"'{real}' is left out of this variant by its 'exclude'. Put this under a "
                "condition, or take the file out of 'exclude'."
            )
        return None

    def _is_withheld(self, path: str) -> bool:
        """A pattern that all variants share only keeps fragments from becoming pages."""
        if not self._excludes(path):
            return False
        if self._others:
            return not all(self._excludes(path, patterns) for patterns in self._others)
        return not path.endswith(self._markup_suffixes)

    def _excludes(self, path: str, patterns: Iterable[str] | None = None) -> bool:
        if not self._own:
            return False
        own = posixpath.normpath(path).removeprefix(self._source + "/")
        return Patterns(self._own if patterns is None else patterns).cover(own)
