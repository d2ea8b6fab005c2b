"""Where a hit that no page explains may come from: a text search of the project's files."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from docweir import limits
from docweir.checks.forbidden import find_phrases
from docweir.errors import Place
from docweir.formats import format_of
from docweir.gate.decoding import Undecodable, passages
from docweir.gate.hits import Context, Hit, hits_in
from docweir.project import Project
from docweir.project.discovery import files_under_root
from docweir.settings.places import entries
from docweir.source import SourceFile

_LIKELY, _SURE = 3, 8  # Letters that a source has in common with a hit.


class Origins:
    """The project's files as sources of hits. They are read only when first asked for."""

    def __init__(self, project: Project, forbidden: tuple[str, ...]) -> None:
        self._project = project
        self._forbidden = forbidden

    @cached_property
    def files(self) -> dict[str, int]:
        """Return the size of each file that may be an input of the build."""
        root = self._project.settings.root
        paths = (path for path in files_under_root(root) if (root / path).is_file())
        return {path: (root / path).stat().st_size for path in paths}

    def read(self, path: str) -> bytes:
        with suppress(OSError):
            return (self._project.settings.root / path).read_bytes()
        return b""

    def copied_from(self, file: Path) -> list[str]:
        """List the project's files that have the same bytes, those with the same name first."""
        size = file.stat().st_size
        alike = [path for path, own in self.files.items() if own == size and size]
        same = [path for path in alike if self.read(path) == file.read_bytes()]
        return sorted(same, key=lambda path: posixpath.basename(path) != file.name)

    def line_in(self, path: str, hit: Hit) -> int:
        """Return the line on which a file has the hit as typed, or 0."""
        typed = [(self._likeness(hit, own), -line) for own, line in self._typed(path)]
        return -max(typed, default=(0, 0))[1]

    def of(self, hit: Hit) -> list[Place]:
        """List the places that fit the hit best. One has no line if it is typed in another way."""
        scored = [
            (self._likeness(hit, context), origin)
            for context, origin in self._candidates
            if context.phrase == hit.context.phrase
        ]
        # A document that held it would have the same words around it.
        scored = [(n, origin) for n, origin in scored if n >= _SURE or not format_of(origin.path)]
        best = max((score for score, _ in scored), default=0)
        places = dict.fromkeys(o for score, o in scored if score == best or best < _LIKELY)
        return [origin for origin in places if origin.line] or list(places)

    def has_better_source(self, hit: Hit, shared: int) -> bool:
        """Tell whether a file that is no document has clearly more letters of the hit's context."""
        others = (context for context, origin in self._candidates if not format_of(origin.path))
        return any(self._likeness(hit, context) >= shared + _LIKELY for context in others)

    def has_sure_source(self, hit: Hit) -> bool:
        """Tell whether a file that is no document has the phrase amid the same words."""
        return self.has_better_source(hit, _SURE - _LIKELY)

    @cached_property
    def _candidates(self) -> list[tuple[Context, Place]]:
        found = []
        for path in (path for path, size in self.files.items() if size <= limits.FILE_BYTES):
            typed = [(context, Place(path, line)) for context, line in self._typed(path)]
            found += typed
            if not typed and not format_of(path) and path != self._project.settings.file:
                with suppress(Undecodable):
                    decoded = hits_in(passages(path, self.read(path)), self._forbidden)
                    found += [(hit.context, Place(path, 0)) for hit in decoded]
        return found

    def _typed(self, path: str) -> Iterator[tuple[Context, int]]:
        data = self.read(path)
        file = SourceFile(path, "" if b"\0" in data else data.decode("utf-8-sig", "replace"))
        # Of the settings, only a label is published and not found by lint.
        is_settings = path == self._project.settings.file
        lists = [e.span for e in entries(file) if e.keys[-1:] != ("label",)] if is_settings else []
        for match in find_phrases(file.text, self._forbidden):
            if not any(span.start <= match.start < span.end for span in lists):
                yield Context.of(file.text, match), file.position(match.start)[0]

    @staticmethod
    def _likeness(hit: Hit, context: Context) -> int:
        return sum(hit.context.shared(context)) if context.phrase == hit.context.phrase else -1
