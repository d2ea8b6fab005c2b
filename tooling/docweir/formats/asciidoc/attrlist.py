"""Attribute lists, such as `source,yaml,subs=+quotes`, with a position for each value."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from docweir.formats.asciidoc.inline import split_attributes
from docweir.source import Rewritten, Text

_split = lru_cache(maxsize=4096)(split_attributes)


class AttributeList(NamedTuple):
    first: Text | None  # The first value, unless it has a name.
    skips_first: bool  # The list starts with a comma.
    values: Mapping[str, Text]  # The others: by name, or by position from "2".
    single_quoted: frozenset[str]  # The names of those in single quotes.
    options: frozenset[str]  # What `opts=a`, `options="a,b"` and `a-option=` give.


class Shorthand(NamedTuple):
    style: str | None
    id: str | None = None
    roles: tuple[str, ...] = ()
    options: frozenset[str] = frozenset()


def parse_attribute_list(text: Text) -> AttributeList:
    values: dict[str, Text] = {}
    single_quoted = []
    options: list[str] = []
    for position, part in enumerate(_split(text.string), 1):
        string = part.value(text.string)
        if (part.name and string == "None" and not part.quote) or not (part.name or string):
            continue
        name = part.name or str(position)
        if len(string) == part.end - part.start:
            values[name] = text.slice(part.start, part.end)
        else:
            values[name] = Rewritten(string, text, ((0, part.start, part.end),))
        if part.quote == "'":
            single_quoted.append(name)
        if name in ("opts", "options"):
            options += filter(None, string.replace(" ", "").split(","))
        elif name.endswith("-option"):
            options.append(name.removesuffix("-option"))
    first, skips_first = values.pop("1", None), text.string.startswith(",")
    return AttributeList(first, skips_first, values, frozenset(single_quoted), frozenset(options))


# For a text that is the same object in most readings.
known_list = lru_cache(maxsize=2048)(parse_attribute_list)


@lru_cache(maxsize=1024)
def split_shorthand(first: str) -> Shorthand:
    """The parts of a block's first value, such as `source#id.role%option`."""
    if " " in first:
        return Shorthand(first)
    parts: dict[str, list[str]] = {"": [], "#": [], ".": [], "%": []}
    for sign, name in re.findall(r"([#.%]?)([^#.%]+)", first):
        parts[sign].append(name)
    style, name = (parts[sign][-1] if parts[sign] else None for sign in ("", "#"))
    return Shorthand(style, name, tuple(parts["."]), frozenset(parts["%"]))
