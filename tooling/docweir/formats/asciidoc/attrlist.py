"""Attribute lists, such as `source,yaml,subs=+quotes`, with a position for each value."""

import re

from msgspec import Struct

from docweir.formats.asciidoc.inline import split_attributes
from docweir.source import Rewritten, Text

_SHORTHAND = re.compile(r"([#.%]?)([^#.%]+)")


class Shorthand(Struct, gc=False):
    """The parts of a block's first value, such as `source#id.role%option`."""

    style: str | None = None
    id: str | None = None
    roles: list[str] = []
    options: set[str] = set()


class AttributeList(Struct, gc=False):
    values: dict[str, Text] = {}  # By name, or by position from "2".
    single_quoted: set[str] = set()  # The names of those in single quotes.
    options: set[str] = set()  # What `opts=a`, `options="a,b"` and `a-option=` give.
    first: Text | None = None  # The first value, unless it has a name.
    shorthand: Shorthand | None = None  # Of that value.
    skips_first: bool = False  # The list starts with a comma.


def parse_attribute_list(text: Text) -> AttributeList:
    listed = AttributeList(skips_first=text.string.startswith(","))
    values = listed.values
    for position, part in enumerate(split_attributes(text.string), 1):
        string = part.value(text.string)
        if (part.name and string == "None" and not part.quote) or not (part.name or string):
            continue
        name = part.name or str(position)
        if len(string) == part.end - part.start:
            values[name] = text.slice(part.start, part.end)
        else:
            values[name] = Rewritten(string, text, ((0, part.start, part.end),))
        if part.quote == "'":
            listed.single_quoted.add(name)
        if name in ("opts", "options"):
            listed.options.update(filter(None, string.replace(" ", "").split(",")))
        elif name.endswith("-option"):
            listed.options.add(name.removesuffix("-option"))
    if first := values.pop("1", None):
        listed.first, listed.shorthand = first, _split_shorthand(first.string)
    return listed


def _split_shorthand(first: str) -> Shorthand:
    if " " in first:
        return Shorthand(first)
    parts = Shorthand()
    for sign, name in _SHORTHAND.findall(first):
        if sign == ".":
            parts.roles.append(name)
        elif sign == "%":
            parts.options.add(name)
        elif sign == "#":
            parts.id = name
        else:
            parts.style = name
    return parts
