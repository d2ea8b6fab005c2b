"""A page's source as one variant has it, for people to read."""

import re
from collections.abc import Mapping

from docweir.formats.markdown.blocks.parser import parse
from docweir.formats.markdown.reading import read
from docweir.formats.markdown.state import MarkdownPage
from docweir.formats.markdown.tree import EVAL_RST
from docweir.formats.rst_myst import files, tree
from docweir.formats.rst_myst.assemble import parsed
from docweir.formats.rst_myst.directives import excerpts
from docweir.formats.rst_myst.hooks import without_hooks
from docweir.formats.rst_myst.options import Options
from docweir.source import Span, Typed

_LIST_MARKER = re.compile(r"[^\s>]")


def resolved(path: str, options: Options) -> str:
    # Reading finds the attributes that are expanded, and refuses what is over a limit.
    page = read(path, without_hooks(options))
    text = _resolved(page, files.whole(page.file), ())
    return text if text.endswith("\n") or not text else text + "\n"


def replaced(text: str, offset: int, values: Mapping[Span, str]) -> str:
    """Return a part of a file that starts at `offset`, with new text for spans of it."""
    parts, position = [], 0
    for span in sorted(values, key=lambda span: (span.start, -span.end)):
        if position <= span.start - offset and span.end - offset <= len(text):
            parts += [text[position : span.start - offset], values[span]]
            position = span.end - offset
    return "".join([*parts, text[position:]])


def _resolved(page: MarkdownPage, part: Typed, outer: tuple[Typed, ...]) -> str:
    """Resolve a part of a file, which the parts in `outer` include."""
    sources = page.options.sources
    values = {span: value for span, value in page.replacements.items() if span.path == part.path}
    text = sources.read(part.path).text
    for block in tree.directives(parsed(sources, part, parse, page.myst), _is_markdown):
        first, whole = block.at.span(), block.extent
        if first is None or whole is None:  # Only conditions and includes have an extent.
            continue
        if block.kind.family == "include":
            if (content := _included(page, block, (*outer, part))) is not None:
                lead = text[text.rfind("\n", 0, first.start) + 1 : first.start]
                indent = _LIST_MARKER.sub(" ", lead)
                values[whole] = content.strip("\n").replace("\n", "\n" + indent)
        elif (verdict := page.verdict(block)) is False:
            values[whole] = ""
        elif verdict is True:
            values |= _without_fences(text, first, whole)
    return replaced(part.string, part.offset, values)


def _included(page: MarkdownPage, block: tree.Directive, outer: tuple[Typed, ...]) -> str | None:
    if not (block.argument and block.includes_markup()):
        return None
    span = block.argument.span()
    own = {s: value for s, value in page.replacements.items() if span and span.contains(s)}
    target = replaced(block.argument.string, span.start if span else 0, own)
    _, part = excerpts.included(page, block, target) or (None, None)
    if not isinstance(part, Typed):
        return part.string if part else None
    loops = any((part.path, part.offset) == (other.path, other.offset) for other in outer)
    return None if loops else _resolved(page, part, outer)


def _without_fences(text: str, first: Span, whole: Span) -> dict[Span, str]:
    """Replace each fence by a blank line, so that the body stays apart from its neighbours."""
    last = text.rfind("\n", first.end, whole.end) + 1
    closer = re.search(rf"{re.escape(text[first.start])}{{3,}}$", text[last : whole.end])
    fences = {first: ""}
    if last and closer:
        fences[Span(first.path, last + closer.start(), whole.end)] = ""
    return fences


def _is_markdown(parent: tree.Parent) -> bool:
    return not (type(parent) is tree.Directive and parent.name == EVAL_RST)
