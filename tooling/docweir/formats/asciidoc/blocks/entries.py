"""Attribute entries, such as `:name: value`."""

import posixpath
import re

from docweir import limits
from docweir.formats.asciidoc.attributes.store import canonical
from docweir.formats.asciidoc.blocks.parser import Parser
from docweir.formats.asciidoc.cursor import Cursor
from docweir.formats.asciidoc.inline.parse import define_value
from docweir.formats.asciidoc.lines import AttributeEntry, Line, trimmed
from docweir.source import Joined, StandIn, Text

_WRAPS = (" \\", " +")
_OPPOSITES = {"showtitle": "notitle", "notitle": "showtitle"}
_UNSUPPORTED = {
    "docinfo": "docweir does not add docinfo files to pages. Use Sphinx's templates instead.",
    "allow-uri-read": "docweir fetches nothing from the network. Copy the files into the project.",
}


def read_entry(parser: Parser, cursor: Cursor, line: Line, entry: AttributeEntry) -> None:
    start = cursor.index
    cursor.index += 1
    name, text, unsets = canonical(entry.name), entry.text, entry.unsets
    if text.string.endswith(_WRAPS):
        text = _read_wrapped(cursor, text)
    parser.pass_entry(cursor.lines[start : cursor.index], name, None if unsets else text)
    store = parser.store
    if store.is_locked(name):
        return
    if name in _OPPOSITES:
        store.assign(_OPPOSITES[name], define_value(StandIn(""), store) if unsets else None)
    if unsets:
        store.assign(name, None)
        return
    value = define_value(text, store)
    if len(value.string) > limits.VALUE_CHARACTERS:
        raise parser.over_limit(line, "characters in one attribute", limits.VALUE_CHARACTERS)
    parser.count_characters(len(value.string))
    if name in _UNSUPPORTED and (name != "docinfo" or _may_have_docinfo(parser, line)):
        parser.unsupported(line.place, _UNSUPPORTED[name])
    if name == "doctype":
        if value.string == "inline":
            parser.unsupported(
                line.place, "docweir reads this page as an article. Remove this entry."
            )
        store.set_doctype(value.string)
    else:
        store.assign(name, value)


def _may_have_docinfo(parser: Parser, line: Line) -> bool:
    """Tell whether Asciidoctor may find a docinfo file to add to the page's HTML."""
    if parser.store.get("docinfodir") or ":docinfodir:" in parser.sources.read(line.path).text:
        return True
    folder, name = posixpath.split(parser.path)
    stem = re.escape(posixpath.splitext(name)[0])
    docinfo = re.compile(rf"(?:{stem}-)?docinfo(?:-header|-footer)?\.html")
    return any(map(docinfo.fullmatch, parser.sources.names_in(folder or ".")))


def _read_wrapped(cursor: Cursor, first: Text) -> Text:
    """Read a value that goes on over several lines."""
    wrap = first.string[-2:]
    parts = [_unwrapped(first)]
    while (line := cursor.peek()) is not None:
        cursor.index += 1
        if not line.string:
            break
        part = trimmed(line)
        goes_on = part.string.endswith(wrap)
        parts.append(StandIn("\n" if parts[-1].string.endswith(" +") else " "))
        parts.append(_unwrapped(part) if goes_on else part)
        if not goes_on:
            break
    return Joined(parts)


def _unwrapped(text: Text) -> Text:
    return trimmed(text.slice(0, len(text.string) - 2))
