"""Attribute lists, such as `source,yaml,subs=+quotes`, with a position for each value."""

import re

from msgspec import Struct

from docweir.formats.asciidoc.inline.attrlist import split_attributes
from docweir.source import Rewritten, Text

_SHORTHAND = re.compile(r"([#.%]?)([^#.%]+)")


class AttributeList(Struct, gc=False):
    values: dict[str, Text] = {}  # By name, or by position from "2".
    single_quoted: set[str] = set()  # The names of those in single quotes.
    options: set[str] = set()  # What `opts=a`, `options="a,b"` and `a-option=` give.
    first: Text | None = None  # The first value, unless it has a name.
    shorthand: list[tuple[str, str]] = []  # Its parts, each with its sign: `source#id.role%option`.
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
        listed.first, string = first, first.string
        listed.shorthand = [("", string)] if " " in string else _SHORTHAND.findall(string)
    return listed
