"""Running a `conf.py` as Sphinx does, without loading Sphinx."""

from __future__ import annotations

import os
import traceback
from collections.abc import Iterable, Iterator
from typing import Any


class Tags:
    """The `tags` object of `conf.py`."""

    def __init__(self, names: Iterable[str]) -> None:
        self.tags = dict.fromkeys(names, True)

    def has(self, name: str) -> bool:
        return name in self.tags

    __contains__ = has

    def add(self, name: str) -> None:
        self.tags[name] = True

    def remove(self, name: str) -> None:
        self.tags.pop(name, None)

    def eval_condition(self, condition: str) -> bool:
        from sphinx.util import tags

        return tags.Tags(list(self.tags)).eval_condition(condition)

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self.tags))


def run_conf(request: dict[str, Any], tags: Tags) -> dict[str, Any]:
    """Run `conf.py` in its folder, and return what it defines."""
    file = request["conf"]
    values: dict[str, Any] = {"__file__": file, "tags": tags}
    before = os.getcwd()
    os.chdir(os.path.dirname(file))
    try:
        exec(compile(request["code"], file, "exec"), values)
    finally:
        os.chdir(before)
    return values


def failure_in(file: str, error: BaseException) -> tuple[int, str]:
    """Return the line of `file` at which an exception was raised, or 0, and its cause."""
    if isinstance(error, SyntaxError) and error.filename == file:
        return error.lineno or 0, f"SyntaxError: {error.msg}"
    frames = reversed(traceback.extract_tb(error.__traceback__))
    line = next((frame.lineno for frame in frames if frame.filename == file), 0)
    return line or 0, f"{type(error).__name__}: {error}"
