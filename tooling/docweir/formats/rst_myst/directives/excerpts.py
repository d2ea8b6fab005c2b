"""The parts of a file that `include` and `literalinclude` take."""

import ast
import sys
import warnings
from collections.abc import Iterator
from itertools import accumulate, pairwise

from docweir.formats.rst_myst import files, tree
from docweir.formats.rst_myst.state import PageState
from docweir.source import Joined, StandIn, Text

_MARKERS = ("start-at", "start-after", "end-at", "end-before")
_SELECTORS = (*_MARKERS, "lines", "pyobject")
_CLASHES = (
    ("start-at", "start-after"),
    ("end-at", "end-before"),
    *(("lineno-match", other) for other in ("lineno-start", "prepend", "append")),
    *(("diff", other) for other in (*_SELECTORS, "lineno-start", "lineno-match")),
)


def included(page: PageState, block: tree.Directive, target: str) -> tuple[str, Text] | None:
    """Return the path and the part of the file that an `include` takes, or None after a report."""
    found = files.read(page, block, target)
    part = found and _clip(page, block, found[1])
    return (found[0], part) if found and part else None


def _clip(page: PageState, block: tree.Directive, text: Text) -> Text | None:
    first, last = block.number("start-line"), block.number("end-line")
    start, end = 0, len(text.string)
    if first or last is not None:
        starts = _line_starts(text)
        low, high, _ = slice(first, last).indices(len(starts) - 1)
        start, end = starts[low], starts[max(low, high)]
    for name in ("start-after", "end-before"):
        if marker := block.option(name):
            found = text.string.find(marker, start, end)
            if found < 0:
                _report_missing(page, block, name)
                return None
            start, end = (found + len(marker), end) if name == "start-after" else (start, found)
    return text.slice(start, end)


def excerpt(page: PageState, block: tree.Directive, text: Text) -> Text | None:
    """Return the lines that a `literalinclude` takes; None after a report, or if unknown."""
    options = block.options
    for one, other in _CLASHES:
        if one in options and other in options:
            message = f"':{one}:' and ':{other}:' exclude each other, so readers get no sample."
            page.report("DirectiveOption", options[other].at, f"{message} Remove one.")
            return None
    if options.keys().isdisjoint((*_SELECTORS, "prepend", "append")):
        return text
    starts = _line_starts(text)
    rows = range(len(starts) - 1)
    lines = [text.string[start:end] for start, end in pairwise(starts)]
    for name in ("pyobject", *_MARKERS):
        if value := block.option(name):
            kept = _object(text, value) if name == "pyobject" else _cut(lines, rows, name, value)
            if kept is None:
                _report_missing(page, block, name)
                return None
            if name == "pyobject" and not kept:
                return None
            rows = kept
    ranges = line_ranges(page, block, "lines", len(rows), "MissingExcerpt") if rows else []
    if ranges is None:
        return None
    runs = [rows[part] for part in ranges]
    # A range may be asked for any number of times.
    page.count_characters(sum(starts[run.stop] - starts[run.start] for run in runs[1:]))
    parts = [text.slice(starts[run.start], starts[run.stop]) for run in runs]
    if "prepend" in options:
        parts[:0] = [options["prepend"].value, StandIn("\n")]
    if "append" in options:
        parts.append(options["append"].value)
    return Joined(parts)


def line_ranges(
    page: PageState, block: tree.Directive, option: str, count: int, check: str
) -> list[slice] | None:
    """Return the parts of `count` lines that an option like "1,3,5-8" names, or report it."""
    wanted = block.option(option) or "1-"
    try:
        ranges = [_line_range(part, count) for part in wanted.split(",")]
    except ValueError:
        fault = "cannot be read as lines. Write it as 1,3,5-8."
    else:
        if all(part.stop <= count for part in ranges):
            return ranges
        fault = (
            f"goes past the end of the sample, which has {count} "
            f"{'line' if count == 1 else 'lines'}. If the sample has changed, correct the numbers."
        )
    page.report(
        check,
        block.options[option].at,
        f"':{option}: {wanted}' {fault}",
        is_certain=option != "emphasize-lines",
    )
    return None


def _line_range(part: str, count: int) -> slice:
    first, dash, last = part.strip().partition("-")
    low = int(first or 1) if dash else int(first)
    high = int(last or max(low, count)) if dash else low
    if not 1 <= low <= high <= sys.maxsize:
        raise ValueError(part)
    return slice(low - 1, high)


def _line_starts(text: Text) -> list[int]:
    return [0, *accumulate(map(len, text.string.splitlines(keepends=True)))]


def _cut(lines: list[str], rows: range, option: str, marker: str) -> range | None:
    searched = rows[option == "end-before" :]
    row = next((row for row in searched if marker in lines[row]), None)
    if row is None:
        return None
    row += option in ("start-after", "end-at")
    return range(row, rows.stop) if option.startswith("start") else range(rows.start, row)


def _object(text: Text, name: str) -> range | None:
    """Return the rows of a Python class or function, by its dotted name."""
    try:
        with warnings.catch_warnings(action="ignore"):
            node: ast.AST = ast.parse(text.string)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return range(0)  # It may be for a newer Python, so nothing is known to be missing.
    for part in name.split("."):
        named = (inner for inner in _definitions(node) if inner.name == part)
        if (found := next(named, None)) is None:
            return None
        node = found
    assert found
    first = min(inner.lineno for inner in (found, *found.decorator_list))
    return range(first - 1, found.end_lineno or first)


def _definitions(node: ast.AST) -> Iterator[ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            yield child
        elif not isinstance(child, ast.expr):
            yield from _definitions(child)


def _report_missing(page: PageState, block: tree.Directive, name: str) -> None:
    message = (
        f"The included file does not contain '{block.option(name)}', so readers get none of it. "
        f"Correct ':{name}:', or add it to the file."
    )
    page.report("MissingExcerpt", block.options[name].at, message)
