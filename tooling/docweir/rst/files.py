"""The files that a page names: finding them as Sphinx does, and taking the parts asked for."""

import posixpath
from collections.abc import Iterator
from itertools import accumulate, pairwise

from docweir.rst import tree
from docweir.rst.page import Page
from docweir.source import Joined, StandIn, Text

MISSING = "References.MissingFile"
_MARKERS = ("start-at", "start-after", "end-at", "end-before")


def is_url(target: str) -> bool:
    return target.startswith("data:") or ("://" in target and target[:5].lower() != "file:")


def locate(page: Page, target: str, at: Text, folder: str | None = None) -> str | None:
    """The file that `target` names, or None after a report.

    Sphinx starts from the page's folder, even in an included file, and for "/" from the source.
    """
    sources = page.options.sources
    if is_url(target):
        message = f"'{target}' is not fetched, so readers get nothing. Keep a copy in the project."
        page.report(MISSING, at, message)
        return None
    if target.startswith("/"):
        path = posixpath.join(page.options.source_dir, target.lstrip("/"))
    else:
        path = posixpath.join(page.folder if folder is None else folder, target)
    state, real = ("outside", path) if target[:5].lower() == "file:" else sources.locate(path)
    if state == "file":
        return real
    if state == "outside":
        message = f"'{target}' is outside the project root, so it is not read. Move it inside."
    elif state == "folder":
        message = f"'{target}' is a folder, so readers get nothing here. Name a file."
    else:
        hint = page.suggest(posixpath.basename(path), sources.names_in(posixpath.dirname(path)))
        message = f"'{target}' does not exist, so readers get nothing here.{hint}"
    page.report(MISSING, at, message)
    return None


def check_image(page: Page, target: str, at: Text) -> None:
    """An image may be remote, and "name.*" stands for whichever format suits the builder."""
    if is_url(target):
        return
    if not target.endswith(".*"):
        locate(page, target, at)
        return
    start = page.options.source_dir if target.startswith("/") else page.folder
    folder, stem = posixpath.split(posixpath.join(start, target.lstrip("/")[:-1]))
    names = [name for name in page.options.sources.names_in(folder) if name.startswith(stem)]
    for name in names or [stem + "*"]:
        locate(page, posixpath.join(posixpath.dirname(target), name), at)


def clip(page: Page, block: tree.Directive, text: Text) -> Text | None:
    """The part of a file that an `include` takes; None after a report."""
    first, last = _number(block, "start-line"), _number(block, "end-line")
    start, end = 0, len(text.string)
    if first or last is not None:
        starts = [0, *accumulate(map(len, text.string.splitlines(keepends=True)))]
        low, high, _ = slice(first, last).indices(len(starts) - 1)
        start, end = starts[low], starts[max(low, high)]
    for name in ("start-after", "end-before"):
        if marker := block.option(name):
            found = text.string.find(marker, start, end)
            if found < 0:
                _marker_is_missing(page, block, name)
                return None
            start, end = (found + len(marker), end) if name == "start-after" else (start, found)
    return text.slice(start, end)


def excerpt(page: Page, block: tree.Directive, text: Text) -> Text | None:
    """The lines that a `literalinclude` takes; None after a report."""
    if block.options.keys().isdisjoint((*_MARKERS, "lines", "prepend", "append")):
        return text
    starts = [0, *accumulate(map(len, text.string.splitlines(keepends=True)))]
    lines = [text.slice(start, end) for start, end in pairwise(starts)]
    for name in _MARKERS:
        if marker := block.option(name):
            rows = range(name == "end-before", len(lines))
            row = next((row for row in rows if marker in lines[row].string), None)
            if row is None:
                _marker_is_missing(page, block, name)
                return None
            row += name in ("start-after", "end-at")
            lines = lines[row:] if name.startswith("start") else lines[:row]
    if wanted := block.option("lines"):
        try:
            lines = [
                line for part in _ranges(wanted, len(lines)) for line in _count(page, lines[part])
            ]
        except ValueError:
            message = f"':lines: {wanted}' does not fit the {len(lines)} lines that there are."
            page.report(tree.MARKUP, block.options["lines"].at, f"{message} Write it as 1,3,5-8.")
            return None
    if "prepend" in block.options:
        lines[:0] = [block.options["prepend"].value, StandIn("\n")]
    if "append" in block.options:
        lines.append(block.options["append"].value)
    return Joined(lines)


def _count(page: Page, lines: list[Text]) -> list[Text]:
    """A range may be asked for any number of times."""
    page.grow(sum(len(line.string) for line in lines))
    return lines


def _ranges(wanted: str, count: int) -> Iterator[slice]:
    for part in wanted.split(","):
        first, dash, last = part.strip().partition("-")
        low = int(first or 1) if dash else int(first)
        high = int(last or max(low, count)) if dash else low
        if not 1 <= low <= high <= count:
            raise ValueError(part)
        yield slice(low - 1, high)


def _marker_is_missing(page: Page, block: tree.Directive, name: str) -> None:
    message = (
        f"The included file does not contain '{block.option(name)}', so readers get none of it. "
        f"Correct ':{name}:', or add the marker to the file."
    )
    page.report(tree.MARKUP, block.options[name].at, message)


def _number(block: tree.Directive, name: str) -> int | None:
    try:
        return int(block.option(name) or "")
    except ValueError:
        return None
