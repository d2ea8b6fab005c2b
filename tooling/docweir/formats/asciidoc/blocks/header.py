"""A document's header: its title, authors, revision and attribute entries."""

import re

from docweir.formats.asciidoc.blocks.entries import read_entry
from docweir.formats.asciidoc.blocks.headings import (
    Heading,
    give_title,
    heading_at,
    level_of,
    take_heading,
)
from docweir.formats.asciidoc.blocks.metadata import read_metadata, skip_comment_block
from docweir.formats.asciidoc.blocks.parser import Metadata, Parser
from docweir.formats.asciidoc.cursor import Cursor
from docweir.formats.asciidoc.delimiters import DISCRETE
from docweir.formats.asciidoc.inline.parse import define_value
from docweir.formats.asciidoc.lines import BLANK, COMMENT, DELIMITER, Line, trimmed
from docweir.formats.asciidoc.tree import Author, Document

_NAME = r"(\w[\w\-'.]*)"
_AUTHOR = rf"{_NAME}(?: +{_NAME})?(?: +{_NAME})?(?: +<([^>]+)>)?"


def read_header(parser: Parser, cursor: Cursor, document: Document) -> Metadata:
    """Fill in the header, if there is one. Return the metadata that the first block has so far."""
    meta = Metadata()
    heading = heading_at(cursor, meta.style) if read_metadata(parser, cursor, meta) else None
    is_title = heading and level_of(parser, heading) == 0 and meta.style not in DISCRETE
    if heading and is_title and "title" not in meta.values:
        _read_titled_header(parser, cursor, heading, meta, document)
        meta = Metadata()
    elif value := parser.store.lookup("doctitle"):
        document.title = parser.prose(value.text, (), "heading")
    if not document.authors:
        typed = parser.store.get("authors") or parser.store.get("author") or ""
        document.authors = _set_authors(parser, typed, keep=True)
    document.doctype = parser.store.get("doctype") or "article"
    # Only this one may be changed after the header, although the settings gave it.
    if "sectnums" in parser.store:
        parser.store.unlock("sectnums")
    return meta


def _read_titled_header(
    parser: Parser, cursor: Cursor, heading: Heading, meta: Metadata, document: Document
) -> None:
    store = parser.store
    text = take_heading(parser, cursor, heading, meta)
    if len(heading.lines) > 1:
        store.set("compat-mode", "")
    implied = None if store.get("doctitle") else define_value(text, store)
    if implied:
        store.imply("doctitle", implied)
    if line := _next_in_header(parser, cursor):
        cursor.index += 1
        document.authors = _set_authors(parser, parser.expand(line).string, keep=False)
        line = _next_in_header(parser, cursor)
        if line and _set_revision(parser, line):
            cursor.index += 1
            _next_in_header(parser, cursor)
    # The title is expanded only now, so it can use the entries below it.
    given = store.lookup("doctitle")
    document.span = heading.lines[0].place
    give_title(parser, document, given.text if given and given is not implied else text, 0, meta)
    if implied and given is implied:
        store.imply("doctitle", define_value(text, store))


def _next_in_header(parser: Parser, cursor: Cursor) -> Line | None:
    """Go past entries and comments to the header's next line, if it has one."""
    while (line := cursor.peek()) is not None and line.kind != BLANK:
        if line.entry:
            read_entry(parser, cursor, line, line.entry)
        elif line.kind == COMMENT:
            parser.pass_comment(line)
            cursor.index += 1
        elif line.kind == DELIMITER and line.string[0] == "/":
            skip_comment_block(parser, cursor, line)
        else:
            return line
    return None


def _set_authors(parser: Parser, typed: str, *, keep: bool) -> list[Author]:
    """Set the attributes of each author. Those already set stay as they are."""
    authors = []
    found: dict[str, str] = {}
    for number, entry in enumerate(filter(None, re.split(r";(?: |$)", typed)), 1):
        parts = _author_parts(entry)
        if keep and number == 1 and (email := parser.store.get("email")):
            parts["email"] = email
        authors.append(Author(name=parts["author"], email=parts.get("email")))
        found |= {f"{name}_{number}": value for name, value in parts.items()}
        found |= parts if number == 1 else {}
    if authors:
        found["authors"] = ", ".join(author.name for author in authors)
        parser.store.set("authorcount", str(len(authors)))
    for name, value in found.items():
        parser.store.set_default(name, value)
    return authors


def _author_parts(entry: str) -> dict[str, str]:
    match = re.fullmatch(_AUTHOR, entry)
    names = [n.replace("_", " ") for n in match.groups()[:3] if n] if match else [entry.strip()]
    parts = {
        "author": " ".join(names),
        "authorinitials": "".join(name[:1] for name in names),
        "firstname": names[0],
    }
    if len(names) > 1:
        parts["lastname"] = names[-1]
    if len(names) > 2:
        parts["middlename"] = names[1]
    if match and match[4]:
        parts["email"] = match[4]
    return parts


def _set_revision(parser: Parser, line: Line) -> bool:
    """Set the attributes that a line such as "v1.0, 2025-01-31: Draft" gives."""
    if line.string[0] == ":":
        return False
    string = parser.expand(trimmed(line)).string
    number, has_date, rest = string.partition(",")
    date, _, remark = (rest if has_date else number).partition(":")
    date = date.strip().removesuffix(",")
    if has_date:
        number = re.sub(r"^[^\d{]*", "", number)
    else:
        number, date = (date[1:], "") if date.startswith("v") else ("", date)
    for name, value in (("revnumber", number), ("revdate", date), ("revremark", remark)):
        if value.strip():
            parser.store.set_default(name, value.strip())
    return True
