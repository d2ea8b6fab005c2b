"""The names in an AsciiDoc file, in all its branches. The parser confirms those that it reads."""

import re
from collections.abc import Iterator

from docweir.model.names import (
    Assignment,
    Name,
    NameKind,
    blanked,
    blanks,
    find_names,
    first_match,
    page_and_anchor,
)
from docweir.source import SourceFile, Span

# Code comes first, since "//" starts no comment there.
_COMMENT = re.compile(
    r"^(-{4,}|\.{4,}|\+{4,}) *\n(?s:.*?)(?:^\1 *$|\Z)"
    r"|(?P<blank>^(/{4,}) *\n(?s:.*?)(?:^\3 *$|\Z)|^//(?!/).*)",
    re.MULTILINE,
)
_ENTRY = re.compile(r"^(?:ifn?def::[^\s\[]+\[)?:!?(\w[\w-]*)!?:(?![^\s\]])", re.MULTILINE)
_ASSIGNMENT = re.compile(r"(?<!\\)\{(?:set|counter2?):(\w[\w-]*)")
_REFERENCE = re.compile(r"(?<!\\)\{(\w[\w-]*)\}")
_CONDITIONS = re.compile(r"^(?:ifn?def|endif)::([^\s\[]+)\[", re.MULTILINE)
_ANCHOR = re.compile(
    r"\[\[\[?([^\s\[\],]+)(?:,[^\]\n]*)?\]\]"
    r"|anchor:([^\s\[]+)\["
    r"|(?<=[\[,\s])id=[\"']?([^\s\"',\]]+)(?=[^\[\n]*\])"
    r"|\[[\w-]*(?:[.%][\w-]+)*#([^\s.%,\]]+)"
)
_XREF = re.compile(r"(?<!\\)(?:xref:([^\s\[][^\[\n]{0,500})\[|<<([^\s,<>][^,<>\n]*)[,>])")
# An attribute may hold the start of a link, and even the name of its macro.
_FRAGMENT = re.compile(r"(?:link:|https?://|\})[^\s\[#]{0,500}#([^\s\[#]+)\[(?!\])")
_INCLUDE = re.compile(
    r"(?:(?:^|\[|\|)include|^(?:graphviz|mermaid|plantuml))::([^\[\n]+)\[", re.MULTILINE
)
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
    text = blanked(file.text, _COMMENT)
    yield from find_names(file, text, _ENTRY, "attribute", "definition")
    yield from find_names(file, text, _ASSIGNMENT, "attribute", "definition")
    yield from find_names(file, text, _REFERENCE, "attribute")
    yield from find_names(file, text, _ANCHOR, "id", "definition")
    yield from find_names(file, text, _FRAGMENT, "id")
    yield from find_names(file, text, _INCLUDE, "file")
    yield from find_names(file, text, _MEDIA, "file", from_page=True)
    yield from find_names(file, text, _LINK, "file", from_page=True)
    for listed in _CONDITIONS.finditer(text):
        yield from find_names(file, text, _CONDITION, "condition", within=listed.span(1))
    for pattern in (_XREF, _IMAGE_XREF):
        for target in find_names(file, text, pattern, "id"):
            is_file = target.text.endswith(".adoc") or "$" in target.text
            yield from page_and_anchor(target, is_page=is_file)


def comments(file: SourceFile) -> Iterator[Span]:
    return blanks(file, _COMMENT)


def assignments(file: SourceFile) -> Iterator[Assignment]:
    text = blanked(file.text, _COMMENT)
    for entry in _ENTRY.finditer(text):
        value = text[entry.end() : file.line_span(file.position(entry.start())[0] - 1).end].strip()
        if not entry[0].startswith(":"):
            value = value.removesuffix("]").rstrip()
        is_unset = "!" in entry[0]
        span = Span(file.path, *entry.span(1))
        yield Assignment(entry[1].lower(), span, None if is_unset else value)


def name_being_typed(line: str) -> tuple[NameKind, str] | None:
    return first_match(_BEING_TYPED, line)
