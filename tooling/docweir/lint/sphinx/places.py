"""From the location of a Sphinx warning to the place where its cause is typed.

Sphinx names a paragraph's first line, and counts the lines of a docstring from its start, after
extensions have rewritten it. So the cause is looked for, from that line on.
"""

import ast
import os
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from docweir.lint.sphinx.answer import Answer, SphinxWarning
from docweir.project import Project
from docweir.source import SourceFile, Span

_QUOTED = re.compile(r"[\"']([^\"'\n]+)[\"']")
_SETTING = re.compile(r"<(rst_prolog|rst_epilog)")
# For each of docutils' "start-string without end-string": an opener that nothing closes.
_OPENERS = {
    f"Inline {kind}": re.compile(
        rf"(?<![^\s(\[])(?:{mark})(?=[^\s*`])(?!(?:(?!\n\s*\n).)*?[^\s(]{mark}(?![^\W_]))", re.S
    )
    for kind, mark in (("emphasis", r"\*"), ("strong", r"\*\*"), ("literal", "``"), ("inter", "`"))
}
_DEFINITIONS = (ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


class Places:
    def __init__(self, project: Project, answer: Answer) -> None:
        self._project, self._sources = project, project.sources
        self._docstrings = cache(self._docstrings_in)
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
            span = _search(warning, file, Span.whole_file(file.path), start, 0)
            return span or _line_at(file, start), True
        if owner and (span := self._in_docstring(warning, path, owner, line, earlier)):
            return span, True
        if path and not owner:
            file = self._sources.read(path)
            start = file.offset(min(max(line, 1), len(file.lines) or 1), 1)
            span = _search(warning, file, Span.whole_file(path), start, earlier)
            if not span and warning.target and page:  # MyST-Parser may name the wrong file.
                span = _search(warning, self._sources.read(page), Span.whole_file(page), 0, 0)
            return span or _line_at(file, start), True
        file = self._sources.read(page or self._project.conf_path or "")
        # The directive that brings it in names the object, or something that holds it.
        quoted = _QUOTED.findall(warning.message)
        wholes = [owner, owner.rpartition(".")[0]] if owner else quoted
        names = (re.escape(own) for whole in wholes for own in (whole, whole.rpartition(".")[2]))
        named = (re.search(rf"(?m)(?<!\w){own}$", file.text) for own in names if own)
        return _line_at(file, next((m.start() for m in named if m), 0)), not (name or owner)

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
            if parts[-len(name) :] == name or (not name and _is_module(path or "", parts))
        ]
        spans = [span for _, span in sorted(own, key=lambda each: -len(each[0]))]
        for span in spans:
            file = self._sources.read(span.path)
            if found := _search(warning, file, span, _row_in(file, span, line, warning), earlier):
                return found
        if warning.typed:  # It is inherited, or is in a comment or an attribute's docstring.
            for other in filter(None, (path, *map(self.own_path, self._modules))):
                named = (s for name, s in self._docstrings(other) if name[-1:] == parts[-1:])
                for span in (*named, *([Span.whole_file(other)] if path in (other, None) else ())):
                    if found := _search(warning, self._sources.read(other), span, span.start, 0):
                        return found
        if not spans or (warning.typed and warning.role.startswith("std:")):
            return None
        file = self._sources.read(spans[0].path)
        return _line_at(file, _row_in(file, spans[0], line, warning))

    def _docstrings_in(self, path: str) -> list[tuple[list[str], Span]]:
        """Return each docstring, with the name of what it describes. The module has no name."""
        file = self._sources.read(path)
        try:
            with warnings.catch_warnings(action="ignore"):
                module = ast.parse(file.text)
        except (SyntaxError, ValueError, RecursionError):  # It may be for a newer Python.
            return [([], Span.whole_file(path))]

        def within(node: ast.AST, name: list[str]) -> Iterator[tuple[list[str], Span]]:
            if isinstance(node, _DEFINITIONS):
                name = [*name, node.name]
            if isinstance(node, (ast.Module, *_DEFINITIONS)) and ast.get_docstring(node):
                first = node.body[0]
                last = file.line_span((first.end_lineno or first.lineno) - 1)
                span = Span(path, file.offset(first.lineno, 1), last.end)
                yield name, span
                if name[-1:] in (["__init__"], ["__new__"]):  # Sphinx may show it as the class's.
                    yield name[:-1], span
            for child in ast.iter_child_nodes(node):
                if not isinstance(child, ast.expr):
                    yield from within(child, name)

        return list(within(module, []))


def _parts(location: str) -> tuple[str, str, int]:
    """Return the file, the object whose docstring it is, and the line. Any may be lacking."""
    place, line = re.fullmatch(r"(.*?)(?::(\d*|None))?", location, re.DOTALL).groups("")  # type: ignore[union-attr]
    name, _, owner = place.partition("docstring of ")
    return name.removesuffix(":"), owner, int(line) if line.isdecimal() else 0


def _is_module(path: str, parts: list[str]) -> bool:
    return Path(path.removesuffix("/__init__.py")).stem == parts[-1]


def _row_in(file: SourceFile, docstring: Span, line: int, warning: SphinxWarning) -> int:
    """Return the start of a docstring's line. Sphinx does not count an empty first one."""
    first, last = file.position(docstring.start)[0], file.position(docstring.end)[0]
    is_empty = file.lines[first - 1].strip().lstrip("rRuU") in ('"""', "'''", '"""\\')
    counted = min(first + is_empty + max(line, 1) - 1, last)
    # Napoleon adds lines, and rewrites the starts of others.
    ending = warning.line.split()[-2:]
    rows = (
        n for n in range(first, last + 1) if ending and file.lines[n - 1].split()[-2:] == ending
    )
    return file.offset(min(rows, key=lambda row: abs(row - counted), default=counted), 1)


def _search(
    warning: SphinxWarning, file: SourceFile, within: Span, start: int, earlier: int
) -> Span | None:
    """Find what the warning is about: from `start` on, or else the nearest before it."""
    end = min(within.end, len(file.text))
    is_named = bool(warning.typed or warning.target)
    needles = (warning.typed, warning.target) if is_named else _QUOTED.findall(warning.message)[:1]
    if not is_named:  # What a message tells is weak evidence, so it must be in that paragraph.
        within = Span(file.path, start, end)
        end = gap if 0 <= (gap := file.text.find("\n\n", start)) < end else end
    openers = (pattern for kind, pattern in _OPENERS.items() if warning.message.startswith(kind))
    for pattern in (*openers, *map(_as_typed, filter(str.strip, needles))):
        found = [match.span() for match in pattern.finditer(file.text, within.start, end)]
        later = [ends for ends in found if ends[0] >= start]
        if found:
            return Span(file.path, *(later[: earlier + 1] or found)[-1])
    return None


def _as_typed(words: str) -> re.Pattern[str]:
    """Return a pattern for whole words, in any case and however they are wrapped."""
    edges = r"(?<![\w.-])" * words[0].isalnum(), r"(?![\w-])" * words[-1].isalnum()
    return re.compile(r"\s+".join(map(re.escape, words.split())).join(edges), re.IGNORECASE)


def _line_at(file: SourceFile, offset: int) -> Span:
    start = file.text.rfind("\n", 0, offset) + 1
    line = file.text[start:].partition("\n")[0].rstrip()
    return Span(file.path, start + len(line) - len(line.lstrip()), start + len(line))
