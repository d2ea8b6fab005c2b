"""Where each key and string stands in a valid TOML file, which `tomllib` does not tell."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docweir.source import SourceFile, Span

_TOKEN = re.compile(
    r'''\#.*|"""(?P<long>(?s:\\.|.)*?"{0,2})"""|\'\'\'(?P<long_literal>(?s:.*?)\'{0,2})\'\'\''''
    r"""|"(?P<basic>(?:\\.|[^"\\\n])*)"|'(?P<literal>[^'\n]*)'|(?P<bare>[\w+:-]+)|[=\[\]{},\n]"""
)


class Token(NamedTuple):
    """A key, or a string among a key's values. `span` leaves out any quotes."""

    keys: tuple[str, ...]  # Those that lead to it, without "tool.docweir". A key's own is last.
    is_key: bool
    text: str
    span: Span


def entries(file: SourceFile) -> Iterator[Token]:
    """Yield the keys and strings in docweir's part of `docweir.toml` or `pyproject.toml`."""
    prefix = ("tool", "docweir") if file.path.endswith("pyproject.toml") else ()
    for entry in _entries(file):
        if entry.keys[: len(prefix)] == prefix and entry.keys != prefix:
            yield entry._replace(keys=entry.keys[len(prefix) :])


def _entries(file: SourceFile) -> Iterator[Token]:
    table: tuple[str, ...] = ()
    keys = table
    nesting: list[tuple[str, tuple[str, ...]]] = []  # Each open bracket of a value, with its keys.
    expects = "key"
    for token in _TOKEN.finditer(file.text):
        mark = token[0]
        if group := token.lastgroup:
            keys = keys if expects == "value" else (*keys, token[group])
            if expects != "value" or group != "bare":
                span = Span(file.path, *token.span(group))
                yield Token(keys, expects != "value", token[group], span)
        elif mark == "=":
            expects = "value"
        elif mark == "[" and expects != "value":
            expects, keys = "header", ()
        elif mark in ("[", "{"):
            nesting.append((mark, keys))
            expects = "key" if mark == "{" else "value"
        elif mark in ("]", "}") and nesting:
            expects, keys = "value", nesting.pop()[1]
        elif mark == "," and nesting:
            expects, keys = "key" if nesting[-1][0] == "{" else "value", nesting[-1][1]
        elif mark == "\n" and not nesting:
            table = keys if expects == "header" else table
            expects, keys = "key", table
