"""From the location of a Sphinx warning to the place where its cause is typed.

Sphinx names a paragraph's first line, and counts the lines of a docstring from its start, after
extensions have rewritten it. So the cause is looked for, from that line on.
"""

import os
import re
from collections import Counter
from functools import cache
from pathlib import Path

from docweir.lint.sphinx.answer import Answer, SphinxWarning
from docweir.lint.sphinx.docstrings import docstrings_in, is_module, row_in
from docweir.lint.sphinx.search import QUOTED, line_at, search
from docweir.project import Project
from docweir.source import Span

_SETTING = re.compile(r"<(rst_prolog|rst_epilog)")


class Places:
    """The places of the warnings in one answer. Ask for them in order."""

    def __init__(self, project: Project, answer: Answer) -> None:
        self._project, self._sources = project, project.sources
        self._docstrings = cache(lambda path: docstrings_in(project.sources.read(path)))
        self.own_path = cache(self._own_path)
        self._modules = [file for file in answer.files if file.endswith(".py")]
        self._seen = Counter[SphinxWarning]()

    def of(self, warning: SphinxWarning) -> tuple[Span, bool]:
        """Return the warning's place, and whether its cause is typed in the project."""
        name, owner, line = _parts(warning.location)
        # Equal warnings are about one target that a paragraph names several times.
        earlier, self._seen[warning] = self._seen[warning], self._seen[warning] + 1
        path, page = self.own_path(name), self.own_path(warning.page)
        if (setting := _SETTING.search(name)) and self._project.conf_path:  # In every page.
            file = self._sources.read(self._project.conf_path)
            start = max(file.text.find(setting[1]), 0)
            span = search(warning, file, Span.whole_file(file.path), start, 0)
            return span or line_at(file, start), True
        if owner and (span := self._in_docstring(warning, path, owner, line, earlier)):
            return span, True
        if path and not owner:
            file = self._sources.read(path)
            start = file.offset(min(max(line, 1), len(file.lines) or 1), 1)
            span = search(warning, file, Span.whole_file(path), start, earlier)
            if not span and warning.target and page:  # MyST-Parser may name the wrong file.
                span = search(warning, self._sources.read(page), Span.whole_file(page), 0, 0)
            return span or line_at(file, start), True
        file = self._sources.read(page or self._project.conf_path or "")
        # The directive that brings it in names the object, or something that holds it.
        quoted = QUOTED.findall(warning.message)
        wholes = [owner, owner.rpartition(".")[0]] if owner else quoted
        names = (re.escape(own) for whole in wholes for own in (whole, whole.rpartition(".")[2]))
        named = (re.search(rf"(?m)(?<!\w){own}$", file.text) for own in names if own)
        return line_at(file, next((m.start() for m in named if m), 0)), not (name or owner)

    def _own_path(self, name: str) -> str | None:
        """Return the project's file, also for a module that is installed from it."""
        if not name:
            return None
        sources, parts = self._sources, Path(name).parts
        installed = [index for index, part in enumerate(parts) if part.endswith("-packages")]
        if installed:
            module = "/".join(parts[installed[-1] + 1 :])
            folders = (".", *sources.names_in("."))
            places = [f"{a}/{b}{module}" for a in folders for b in ("", "src/")]
        elif Path(name).is_absolute() and not Path(name).is_relative_to(sources.root):
            home = sources.tree.home
            places = [str(Path(name).relative_to(home))] if Path(name).is_relative_to(home) else []
        else:  # docutils counts an included file from the working directory.
            places = [str(sources.root / (self._project.conf_path or "") / ".." / name)]
        found = (sources.locate(os.path.normpath(place)) for place in places)
        return next(
            (p for state, p in found if state == "file" and not sources.read(p).error), None
        )

    def _in_docstring(
        self, warning: SphinxWarning, path: str | None, owner: str, line: int, earlier: int
    ) -> Span | None:
        parts = owner.split(".")
        own = [
            (name, span)
            for name, span in (self._docstrings(path) if path else ())
            if parts[-len(name) :] == name or (not name and is_module(path or "", parts))
        ]
        spans = [span for _, span in sorted(own, key=lambda each: -len(each[0]))]
        for span in spans:
            file = self._sources.read(span.path)
            if found := search(warning, file, span, row_in(file, span, line, warning), earlier):
                return found
        if warning.typed:  # It is inherited, or is in a comment or an attribute's docstring.
            for other in filter(None, (path, *map(self.own_path, self._modules))):
                named = (s for name, s in self._docstrings(other) if name[-1:] == parts[-1:])
                for span in (*named, *([Span.whole_file(other)] if path in (other, None) else ())):
                    if found := search(warning, self._sources.read(other), span, span.start, 0):
                        return found
        if not spans or (warning.typed and warning.role.startswith("std:")):
            return None
        file = self._sources.read(spans[0].path)
        return line_at(file, row_in(file, spans[0], line, warning))


def _parts(location: str) -> tuple[str, str, int]:
    """Return the file, the object whose docstring it is, and the line. Any may be lacking."""
    line = re.search(r":(\d+)$", location)
    name, _, owner = re.sub(r":(?:\d*|None)$", "", location).partition("docstring of ")
    return name.removesuffix(":"), owner, int(line[1]) if line else 0
