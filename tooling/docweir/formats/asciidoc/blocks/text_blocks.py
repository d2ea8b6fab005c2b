"""Blocks that hold text and no other blocks, whether delimited or made from a paragraph."""

import re
from collections.abc import Sequence

from docweir.formats.asciidoc.blocks.callouts import CalloutUse
from docweir.formats.asciidoc.blocks.diagrams import NOTATIONS, make_diagram
from docweir.formats.asciidoc.blocks.metadata import apply_metadata, assign_caption, credit
from docweir.formats.asciidoc.blocks.parser import Metadata, Parser
from docweir.formats.asciidoc.indentation import reindent
from docweir.formats.asciidoc.inline import Inline
from docweir.formats.asciidoc.inline.elements import Callout
from docweir.formats.asciidoc.inline.references import USE
from docweir.formats.asciidoc.inline.subs import BASIC, NONE, NORMAL, VERBATIM, Subs, resolve_subs
from docweir.formats.asciidoc.inline.values import Value
from docweir.formats.asciidoc.lines import WHITESPACE, Line, join
from docweir.formats.asciidoc.numerals import integer
from docweir.formats.asciidoc.tree import Verbatim
from docweir.model import Problem, RuleName
from docweir.source import StandIn, Text

_DEFAULT_SUBS = {"listing": VERBATIM, "literal": VERBATIM, "verse": NORMAL, "stem": BASIC}
UNDRAWN = frozenset(  # The kinds of diagram that docweir does not draw.
    "a2s actdiag blockdiag bpmn bytefield d2 dbml ditaa erd gnuplot nomnoml "  # noqa: SIM905
    "nwdiag packetdiag pikchr rackdiag seqdiag structurizr svgbob vega vegalite "
    "wavedrom".split()
)
_ASCIIMATH = (
    "docweir does not typeset AsciiMath, so readers see this formula as typed. "
    "Write it in LaTeX, with [latexmath]."
)

# What stands before the braces of a shell, of a template, or of a Python f-string.
_OF_ANOTHER_LANGUAGE = r"""[${%#]\Z|\bf(["'])(?:(?!\1).)*\Z"""


def subs_of(meta: Metadata, default: Subs) -> Subs:
    typed = meta.values.get("subs")
    return default if typed is None else resolve_subs(typed.string, default)


def paragraph_text(parser: Parser, text: Text, meta: Metadata) -> Inline:
    if meta.is_empty:
        return parser.prose(text, NORMAL, "paragraph")
    hardbreaks = "hardbreaks" in meta.options
    return parser.prose(text, subs_of(meta, NORMAL), "paragraph", hardbreaks=hardbreaks)


def make_verbatim(
    parser: Parser, kind: str, first: Line, lines: Sequence[Line], meta: Metadata
) -> Verbatim:
    """Make a block of a context, or of the style "source", "latexmath" or "asciimath"."""
    context = {"source": "listing", "latexmath": "stem", "asciimath": "stem"}.get(kind, kind)
    if meta.style in NOTATIONS and context in ("listing", "literal"):
        return make_diagram(parser, meta.style, first.place, _text_of(lines), first.path, meta)
    subs = subs_of(meta, _DEFAULT_SUBS.get(context, NONE))
    block = Verbatim(context=context, span=first.place, text=parser.empty, subs=subs)
    apply_metadata(parser, block, meta)
    if context == "listing":
        _set_language(parser, block, kind, meta)
        assign_caption(parser, block, "listing", meta)
    elif context == "stem":
        notation = meta.get("2") or parser.store.get("stem") if kind == "stem" else kind
        block.language = "latexmath" if notation in ("latexmath", "latex", "tex") else "asciimath"
        if block.language == "asciimath":
            parser.unsupported(first.place, _ASCIIMATH)
    if context not in ("pass", "stem"):
        lines = _indented(parser, lines, block, meta)
    text = _text_of(lines)
    if context == "verse":
        _fill_verse(parser, block, first, text, meta)
    elif context in ("listing", "literal"):
        _fill_code(parser, block, first, text)
    else:
        parser.lead = None
        block.text = parser.inline(text, subs)
        parser.reading.code.append(block.text.prose)
        _note_html_comments(parser, text, first)
    return block


def _text_of(lines: Sequence[Line]) -> Text:
    """Join the lines, without the blank ones at each end."""
    start, end = 0, len(lines)
    while start < end and not lines[start].string.strip(WHITESPACE):
        start += 1
    while start < end and not lines[end - 1].string.strip(WHITESPACE):
        end -= 1
    return join(lines[start:end]) if start < end else StandIn("")


def _set_language(parser: Parser, block: Verbatim, kind: str, meta: Metadata) -> None:
    default = parser.store.get("source-language")
    if kind != "source" and (meta.style or (meta.get("2") or default) is None):
        return
    block.style = "source"
    block.language = meta.get("2", "language") or default
    if meta.get("3", "linenums") or parser.store.get("source-linenums-option") is not None:
        block.options |= {"linenums"}


def _indented(
    parser: Parser, lines: Sequence[Line], block: Verbatim, meta: Metadata
) -> Sequence[Line]:
    indent = meta.get("indent")
    if indent is None and block.style == "source":
        indent = parser.store.get("source-indent")
    tab_size = integer(meta.get("tabsize") or parser.store.get("tabsize"))
    return reindent(lines, -1 if indent is None else integer(indent), tab_size)


def _fill_verse(parser: Parser, block: Verbatim, first: Line, text: Text, meta: Metadata) -> None:
    with parser.inside(first, "quote"):
        block.text = parser.prose(text, block.subs, "paragraph")
    block.attribution = credit(parser, meta, "attribution", "2")
    block.citetitle = credit(parser, meta, "citetitle", "3")


def _fill_code(parser: Parser, block: Verbatim, first: Line, text: Text) -> None:
    parser.lead_into("sample")
    block.text = parser.inline(text, block.subs)
    parser.reading.code.append(block.text.prose)
    if block.style in UNDRAWN:
        message = (
            f"docweir does not draw {block.style}, so a site that it builds shows the diagram's "
            "source. To publish with docweir, render it and use the image."
        )
        problem = Problem(RuleName.UNSUPPORTED, first.place, message, is_project_wide=True)
        parser.reading.problems.append(problem)
    if uses := block.text.uses:
        marks = [CalloutUse(span, mark.number) for mark, span in uses if isinstance(mark, Callout)]
        parser.callouts.add(marks, code_is_missing=False)
    if "{" in text.string and "attributes" not in block.subs:
        _report_unexpanded(parser, block, text)


def _report_unexpanded(parser: Parser, block: Verbatim, text: Text) -> None:
    if parser.mode.alone or (block.language or "").lower() in ("asciidoc", "adoc"):
        return
    defined = parser.store.written
    for reference in USE.finditer(text.string):
        before = text.string[max(reference.start() - 200, 0) : reference.start()]
        if reference[1].isdecimal() or re.search(_OF_ANOTHER_LANGUAGE, before):
            continue
        value = defined.get(reference[1].lower())
        if value is None or _is_html_link(parser.store.lookup(reference[1].lower())):
            continue
        if value.string and (span := text.span(*reference.span())):
            message = (
                f"Readers see '{reference[0]}' as typed, because this block does not expand "
                "attributes. Add '+attributes' to its subs, as in [source,subs=\"+attributes\"]."
            )
            parser.report(RuleName.NOT_EXPANDED, span, message)


def _is_html_link(value: Value | None) -> bool:
    """Tell whether a value is a link in HTML. That is for prose: in code, its name is meant."""
    return bool(value and value.recipe and re.search(r"<a\s", value.recipe.source.string))


def _note_html_comments(parser: Parser, text: Text, first: Line) -> None:
    start = text.string.find("<!--")
    while start >= 0 and (end := text.string.find("-->", start + 4)) >= 0:
        parser.comments.note(text.string[start + 4 : end], text.span(start, end + 3) or first.place)
        start = text.string.find("<!--", end)
