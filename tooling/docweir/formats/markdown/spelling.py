"""The names in a Markdown file, in all its branches. The parser confirms those that it reads."""

import re
from collections.abc import Iterator

from docweir.formats.rst.spelling import names_in
from docweir.formats.rst_myst.spelling import ROLE_TARGET, Spelling, tags_in
from docweir.model.names import (
    Name,
    NameKind,
    blanked,
    find_names,
    page_and_anchor,
)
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
    rf"|{_FENCE}\{{(?:include|literalinclude|image|figure)\}} +(\S.*?) *$"
    r"|^[ >]*:(?:file|diff): +(\S.*?) *$"
    r"|<img\s[^<>]{0,500}?\bsrc=[\"']([^\s\"':]+)[\"']",
    re.MULTILINE,
)
_LINK = re.compile(
    r"\]\(<?(?:project:|path:)?(?!\w+:)([^\s()<>]+)|<(?:project|path):([^\s<>]+)>"
    r"|^ {0,3}\[[^\]^\n]+\]: +<?(?!\w+:)([^\s<>]+)",
    re.MULTILINE,
)
_TOCTREE = re.compile(r"(`{3,}|~{3,}|:{3,}) *\{toctree\}.*\n((?s:.*?))(?:^ *\1|\Z)", re.MULTILINE)
_DIRECTIVE = re.compile(rf"{_FENCE}\{{([\w:.+-]+)\}}")
_EVAL_RST = re.compile(r"(`{3,}|~{3,}|:{3,}) *\{eval-rst\} *\n((?s:.*?))(?:^ *\1|\Z)", re.MULTILINE)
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


def _names(file: SourceFile) -> Iterator[Name]:
    text = blanked(file.text, _COMMENT)
    yield from find_names(file, text, _REFERENCE, "attribute")
    yield from find_names(file, text, _LABEL, "id", "definition")
    yield from find_names(file, text, _REF, "id")
    yield from find_names(file, text, _FILE, "file", from_page=True)
    for link in find_names(file, text, _LINK, "id"):
        # Without a "#", a word is a page, a file or a label, whichever the parser finds.
        yield from page_and_anchor(link, is_page=True)
        if not re.search("[/#]", link.text):
            yield link
    yield from tags_in(file, text, _EXPRESSION)
    for toctree in _TOCTREE.finditer(text):
        yield from find_names(file, text, _ENTRY, "file", from_page=True, within=toctree.span(2))
    if rst := _only_rst(text):
        yield from names_in(file, rst)


def _only_rst(text: str) -> str:
    """Return what stands in `eval-rst`, at its offsets, with empty lines for all else."""
    parts, done = [], 0
    for block in _EVAL_RST.finditer(text):
        parts += ["\n" * (block.start(2) - done), block[2]]
        done = block.end(2)
    return "".join(parts)


SPELLING = Spelling(_names, _COMMENT, _DIRECTIVE, _BEING_TYPED)
