"""Block macros (`image::`, `video::`, `audio::`, `toc::`) and breaks."""

import posixpath
import re

from docweir.formats.asciidoc.blocks.declared import read_declared, template_of
from docweir.formats.asciidoc.blocks.diagrams import NOTATIONS, read_diagram_file
from docweir.formats.asciidoc.blocks.metadata import apply_metadata, assign_caption
from docweir.formats.asciidoc.blocks.parser import BlockRule, Metadata, Parser
from docweir.formats.asciidoc.cursor import Cursor
from docweir.formats.asciidoc.lines import Line
from docweir.formats.asciidoc.state import is_url
from docweir.formats.asciidoc.tree import Block, Marker, Media

_MEDIA = re.compile(r"(image|video|audio)::([^\s\[][^\[]*(?<!\s))\[")
_POSITIONS = {"image": ("alt", "width", "height"), "video": ("poster", "width", "height")}


def read_macro(parser: Parser, cursor: Cursor, meta: Metadata, other: BlockRule) -> Block | None:
    """Read a line in the form of a block macro, by the rule `other` if there is no such macro."""
    line = cursor.lines[cursor.index]
    if template := template_of(parser, line):
        return read_declared(parser, cursor, meta, template)
    return (_built_in_rule(line) or other)(parser, cursor, meta)


def _built_in_rule(line: Line) -> BlockRule | None:
    name = line.string.partition("::")[0]
    if _MEDIA.match(line.string):
        return _read_media
    if line.string.startswith("toc::["):
        return _read_toc
    return _read_diagram if name in NOTATIONS else None


def read_break(parser: Parser, cursor: Cursor, meta: Metadata) -> Block:
    line = _take_line(parser, cursor)
    if line.string[0] == "<":
        return apply_metadata(parser, Marker(context="page_break", span=line.place), meta)
    return apply_metadata(parser, Marker(context="thematic_break", span=line.place), meta)


def _take_line(parser: Parser, cursor: Cursor) -> Line:
    parser.lead = None
    cursor.index += 1
    return cursor.lines[cursor.index - 1]


def _take_macro(parser: Parser, cursor: Cursor, meta: Metadata) -> Line:
    """Go past a macro's line, and return it. Its attribute list goes into `meta`."""
    line = _take_line(parser, cursor)
    text = line.slice(line.string.index("[") + 1, len(line.string) - 1)
    meta.add_list(parser.expand_list(text), line, with_style=False)
    return line


def _read_toc(parser: Parser, cursor: Cursor, meta: Metadata) -> Block:
    line = _take_macro(parser, cursor, meta)
    return apply_metadata(parser, Marker(context="toc", span=line.place), meta)


def _read_diagram(parser: Parser, cursor: Cursor, meta: Metadata) -> Block | None:
    return read_diagram_file(parser, _take_macro(parser, cursor, meta), meta)


def _read_media(parser: Parser, cursor: Cursor, meta: Metadata) -> Block | None:
    line = _take_macro(parser, cursor, meta)
    context = line.string.partition("::")[0]
    target = parser.expand(line.slice(len(context) + 2, line.string.index("["))).string
    if not target:
        return None
    for position, name in enumerate(_POSITIONS.get(context, ()), 1):
        if str(position) in meta.values:
            meta.give(name, meta.values[str(position)])
    is_hosted = context == "video" and meta.get("poster") in ("youtube", "vimeo", "wistia")
    uri = target if is_hosted else _media_uri(target, parser.store.get("imagesdir"))
    if not is_hosted:
        parser.find_media(uri, line.place, context, target)
    block = Media(context=context, span=line.place, target=target, uri=uri)
    apply_metadata(parser, block, meta)
    if context == "image":
        _describe_image(parser, block, meta)
    parser.lead = None
    return block


def _describe_image(parser: Parser, block: Media, meta: Metadata) -> None:
    alt = meta.values.get("alt")
    if alt and alt.string:
        block.typed_alt = parser.aside(alt, "alt")
    stem = posixpath.splitext(posixpath.basename(block.target))[0]
    block.alt = alt.string if alt else meta.style or re.sub("[_-]", " ", stem)
    if parser.conventions.resource_ids and not (alt or meta.style):
        block.alt = re.split("[@:]", block.alt)[-1]
    parser.references.note_image_link(block.attributes, block.span)
    block.style = None
    assign_caption(parser, block, "figure", meta)


def _media_uri(target: str, folder: str | None) -> str:
    if is_url(target) or target.startswith("//"):
        return target
    if folder and is_url(folder) and not target.startswith("/"):
        return f"{folder.rstrip('/')}/{target}"
    path = posixpath.join(folder or "", target)
    return ("./" if path.startswith("./") else "") + posixpath.normpath(path)
