"""The docstrings of a Python file, and Sphinx's way to count their lines."""

import ast
import warnings
from collections.abc import Iterator
from pathlib import Path

from docweir.lint.sphinx.answer import SphinxWarning
from docweir.source import SourceFile, Span

_DEFINITIONS = (ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


def docstrings_in(file: SourceFile) -> list[tuple[list[str], Span]]:
    """Return each docstring, with the name of what it describes. The module has no name."""
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(file.text)
    except (SyntaxError, ValueError, RecursionError):  # It may be for a newer Python.
        return [([], Span.whole_file(file.path))]

    def within(node: ast.AST, name: list[str]) -> Iterator[tuple[list[str], Span]]:
        if isinstance(node, _DEFINITIONS):
            name = [*name, node.name]
        if isinstance(node, (ast.Module, *_DEFINITIONS)) and ast.get_docstring(node):
            first = node.body[0]
            last = file.line_span((first.end_lineno or first.lineno) - 1)
            span = Span(file.path, file.offset(first.lineno, 1), last.end)
            yield name, span
            if name[-1:] in (["__init__"], ["__new__"]):  # Sphinx may show it as the class's.
                yield name[:-1], span
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr):
                yield from within(child, name)

    return list(within(module, []))


def is_module(path: str, parts: list[str]) -> bool:
    return Path(path.removesuffix("/__init__.py")).stem == parts[-1]


def row_in(file: SourceFile, docstring: Span, line: int, warning: SphinxWarning) -> int:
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
