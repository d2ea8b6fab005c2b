"""Attribute lists, such as `source,yaml,subs=+quotes`, with a position for each value."""

from functools import lru_cache

from docweir.asciidoc.inline import split_attributes
from docweir.source import Rewritten, Text

_split = lru_cache(maxsize=4096)(split_attributes)


def parse_attribute_list(text: Text) -> tuple[dict[str, Text], set[str]]:
    """The values by name, and the names of those in single quotes.

    A positional value's name is its position, from "1".
    """
    values: dict[str, Text] = {}
    single_quoted: set[str] = set()
    for position, entry in enumerate(_split(text.string), 1):
        string = entry.value(text.string)
        if (entry.name and string == "None" and not entry.quote) or not (entry.name or string):
            continue
        name = entry.name or str(position)
        if len(string) == entry.end - entry.start:
            values[name] = text.slice(entry.start, entry.end)
        else:
            values[name] = Rewritten(string, text, ((0, entry.start, entry.end),))
        if entry.quote == "'":
            single_quoted.add(name)
    return values, single_quoted


def options_in(values: dict[str, Text]) -> frozenset[str]:
    """The options that `opts=a`, `options="a,b"` and `a-option=` give."""
    listed = ",".join(values[name].string for name in ("opts", "options") if name in values)
    named = (name.removesuffix("-option") for name in values if name.endswith("-option"))
    return frozenset((*listed.replace(" ", "").split(","), *named)) - {""}
