"""Attribute lists, such as `source,yaml,subs=+quotes`, with a position for each value."""

import re
from collections.abc import Callable

from msgspec import Struct

from docweir.formats.asciidoc.inline.attrlist import split_attributes
from docweir.formats.asciidoc.inline.references import USE
from docweir.formats.asciidoc.inline.templates import as_role
from docweir.source import Joined, Rewritten, StandIn, Text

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


def expand_apart(text: Text, expand: Callable[[Text], Text]) -> Text:
    """Return a list with each value expanded by itself, and in quotes where it then needs them."""
    parts, done = list[Text](), 0
    for part in split_attributes(text.string):
        typed = text.slice(part.start, part.end)
        if "{" not in typed.string:
            continue
        value, quote = expand(typed), part.quote
        if part.start == 0 and re.fullmatch(r"[\w-]*[#.%][\w#.%{}-]*", typed.string):
            roles = USE.sub(lambda use: as_role(expand(StandIn(use[0])).string), typed.string)
            value = StandIn(roles, typed.span())
        elif not quote and re.search(r"""[,=]|\A["']""", value.string):
            quote = '"'
        if quote and quote in value.string:
            value = StandIn(value.string.replace(quote, f"\\{quote}"), value.span())
        added = StandIn("" if part.quote else quote)
        parts += text.slice(done, part.start), added, value, added
        done = part.end
    return Joined([*parts, text.slice(done)])
