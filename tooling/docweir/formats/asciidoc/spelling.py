"""The names in an AsciiDoc file, in all its branches. The parser confirms those that it reads."""

import re
from collections.abc import Iterator, Mapping

from docweir.formats.asciidoc.blocks.diagrams import NOTATIONS
from docweir.formats.asciidoc.inline.references import ASSIGNMENT, USE
from docweir.formats.asciidoc.outline.context import Context, entries, find_context
from docweir.model.names import Assignment, Name, NameKind, find_names, first_match, page_and_anchor
from docweir.settings.macros import Macro
from docweir.source import SourceFile, Span

_ANCHOR = re.compile(
    r"\[\[\[?([^\s\[\],]+)(?:,[^\]\n]*)?\]\]"
    r"|anchor:([^\s\[]+)\["
    r"|(?<=[\[,\s])id=[\"']?([^\s\"',\]]+)(?=[^\[\n]*\])"
    r"|\[[\w-]*(?:[.%][\w-]+)*#([^\s.%,\]]+)"
)
_XREF = re.compile(r"(?<!\\)(?:xref:([^\s\[][^\[\n]{0,500})\[|<<([^\s,<>][^,<>\n]*)[,>])")
# An attribute may hold the start of a link, and even the name of its macro.
_FRAGMENT = re.compile(r"(?:link:|https?://|\})[^\s\[#]{0,500}#([^\s\[#]+)\[(?!\])")
_DIAGRAM = re.compile(rf"^(?:{'|'.join(NOTATIONS)})::([^\[\n]+)\[", re.MULTILINE)
_LINK = re.compile(r"(?<!\\)\blink:([^\s:#\[]{1,500})[#\[]")
_IMAGE_XREF = re.compile(r"(?<=[\[,\s])xref=[\"']?([^\s\"',\]]+)(?=[^\[\n]*\])")
_MEDIA = re.compile(r"(?<!\\)\b(?:image::?|video::|audio::)([^\s:\[][^\[\n]{0,500})\[")
_CONDITION = re.compile(r"[^,+]+")

_BEING_TYPED: dict[NameKind, re.Pattern[str]] = {
    "attribute": re.compile(r"\{([\w-]*)$"),
    "condition": re.compile(r"^(?:ifn?def|endif)::(?:[\w-]+[,+])*([\w-]*)$"),
    "id": re.compile(r"(?:xref:|<<)(?:[^\s\[#,>]*#)?([^\s\[#,>/]*)$"),
    "file": re.compile(r"(?:include::|image::?|xref:)([^\s\[]*)$"),
}


def names(file: SourceFile) -> Iterator[Name]:
    context = find_context(file)
    hidden = context.comment_lines
    text = "\n".join(" " * len(line) if i in hidden else line for i, line in enumerate(file.lines))
    for entry in entries(file, context):
        if span := entry.typed_name.span():
            yield Name("attribute", "definition", span, entry.typed_name.string)
    yield from find_names(file, text, ASSIGNMENT, "attribute", "definition")
    yield from find_names(file, text, USE, "attribute")
    yield from find_names(file, text, _ANCHOR, "id", "definition")
    yield from find_names(file, text, _FRAGMENT, "id")
    yield from _in_directives(file, text, context)
    yield from find_names(file, text, _DIAGRAM, "file")
    yield from find_names(file, text, _MEDIA, "file", from_page=True)
    yield from find_names(file, text, _LINK, "file", from_page=True)
    for pattern in (_XREF, _IMAGE_XREF):
        for target in find_names(file, text, pattern, "id"):
            is_file = target.text.endswith(".adoc") or "$" in target.text
            yield from page_and_anchor(target, is_page=is_file)


def names_in_macros(file: SourceFile, macros: Mapping[str, Macro]) -> Iterator[Name]:
    """Yield the targets of the declared macros whose templates take them for an ID or a file."""
    for macro, templates in macros.items():
        if f"{macro}:" not in file.text:
            continue
        for colons, template in (":", templates.inline), ("::", templates.block):
            use = re.compile(rf"(?<!\\){macro}{colons}(?!:)([^\s\[]+)\[")
            for own in names(SourceFile("", template.string)) if template else ():
                if own.text != "{target}":
                    continue
                for name in find_names(file, file.text, use, own.kind, own.role, from_page=True):
                    is_xref = (own.kind, own.role) == ("id", "use")
                    is_page = name.text.endswith(".adoc")
                    yield from page_and_anchor(name, is_page=is_page) if is_xref else [name]


def _in_directives(file: SourceFile, text: str, context: Context) -> Iterator[Name]:
    """Yield the conditions and the included files. `text` has blanks for the comments."""
    for directive in context.directives:
        line = file.line_span(directive.line)
        colons = text.find(f"::{directive.target}[", line.start, line.end)
        if colons >= 0 and directive.keyword != "include":
            within = colons + 2, colons + 2 + len(directive.target)
            yield from find_names(file, text, _CONDITION, "condition", within=within)
        path = directive.included
        if path and (colons := text.find(f"::{path}[", line.start, line.end)) >= 0:
            yield Name("file", "use", Span(file.path, colons + 2, colons + 2 + len(path)), path)


def comments(file: SourceFile) -> Iterator[Span]:
    return map(file.line_span, sorted(find_context(file).comment_lines))


def assignments(file: SourceFile) -> Iterator[Assignment]:
    for entry in entries(file, find_context(file)):
        if span := entry.typed_name.span():
            yield Assignment(entry.name, span, None if entry.unsets else entry.text.string.strip())


def name_being_typed(line: str) -> tuple[NameKind, str] | None:
    return first_match(_BEING_TYPED, line)
