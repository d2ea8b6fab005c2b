"""The names in a Markdown file, in all its branches. The parser confirms those that it reads."""

import re
from collections.abc import Iterator

from docweir.model.names import Name, NameKind, blanked, find_names, first_match, page_and_anchor
from docweir.rst.spelling import ROLE_TARGET, tags_in
from docweir.source import SourceFile

_FENCE = r"(?:`{3,}|~{3,}|:{3,}) *"
_COMMENT = re.compile(r"(?P<blank><!--(?s:.*?)-->|^ {0,3}%.*)", re.MULTILINE)
_REFERENCE = re.compile(r"\{\{ *([\w-]+) *\}\}")
_EXPRESSION = re.compile(rf"{_FENCE}\{{only\}} +(.+)")
_LABEL = re.compile(
    r"^[ >]*\(([^()\n]+)\)= *$|\{#([\w.:-]+)[^{}\n]*\}|^[ >]*:name: +(\S+)", re.MULTILINE
)
_REF = re.compile(rf"\{{(?:ref|numref)\}}{ROLE_TARGET}")
_FILE = re.compile(
    rf"\{{(?:doc|download)\}}{ROLE_TARGET}"
    rf"|{_FENCE}\{{(?:include|literalinclude|image|figure)\}} +(\S.*?) *$",
    re.MULTILINE,
)
_LINK = re.compile(
    r"\]\(<?(?:project:|path:)?(?!\w+:)([^\s()<>]+)|<(?:project|path):([^\s<>]+)>"
    r"|^ {0,3}\[[^\]^\n]+\]: +<?(?!\w+:)([^\s<>]+)",
    re.MULTILINE,
)
_TOCTREE = re.compile(r"(`{3,}|~{3,}|:{3,}) *\{toctree\}.*\n((?s:.*?))(?:^ *\1|\Z)", re.MULTILINE)
_ENTRY = re.compile(r"^ *(?:[^\n<]*<([^<>\n]+)>|([^\s:-][^\n:]*?)) *$", re.MULTILINE)

_BEING_TYPED: dict[NameKind, re.Pattern[str]] = {
    "attribute": re.compile(r"\{\{ *([\w-]*)$"),
    "condition": re.compile(r"\{only\} +(?:.*[\s(])?([\w-]*)$"),
    "id": re.compile(r"(?:\{(?:ref|numref)\}`(?:[^`<]*<)?|\]\([^\s()#]*#)([^`<>()]*)$"),
    "file": re.compile(
        r"(?:\{(?:doc|download)\}`(?:[^`<]*<)?|\]\(|\{(?:include|literalinclude|image|figure)\} +)"
        r"([^\s`<>()]*)$"
    ),
}


def names(file: SourceFile) -> Iterator[Name]:
    text = blanked(file.text, _COMMENT)
    yield from find_names(file, text, _REFERENCE, "attribute")
    yield from find_names(file, text, _LABEL, "id", "definition")
    yield from find_names(file, text, _REF, "id")
    yield from find_names(file, text, _FILE, "file", from_page=True)
    for link in find_names(file, text, _LINK, "id"):
        yield from page_and_anchor(link, is_page=bool(re.search(r"[/#]|\.\w+$", link.text)))
    for expression in _EXPRESSION.finditer(text):
        yield from tags_in(file, *expression.span(1))
    for toctree in _TOCTREE.finditer(text):
        yield from find_names(file, text, _ENTRY, "file", from_page=True, within=toctree.span(2))


def name_being_typed(line: str) -> tuple[NameKind, str] | None:
    return first_match(_BEING_TYPED, line)
