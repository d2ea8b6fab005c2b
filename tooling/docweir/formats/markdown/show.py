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
from docweir.formats.rst_myst.options import Options
from docweir.source import Span, Text, Typed

_LIST_MARKER = re.compile(r"[^\s>]")


def resolved(path: str, options: Options) -> str:
    # Reading finds the attributes that are expanded, and refuses what is over a limit.
    page = read(path, options)
    text = _Resolver(page).part(files.whole(page.file))
    return text if text.endswith("\n") or not text else text + "\n"


def replaced(text: str, offset: int, values: Mapping[Span, str]) -> str:
    """Return a part of a file that starts at `offset`, with new text for spans of it."""
    parts, position = [], 0
    for span in sorted(values, key=lambda span: (span.start, -span.end)):
        if position <= span.start - offset and span.end - offset <= len(text):
            parts += [text[position : span.start - offset], values[span]]
            position = span.end - offset
    return "".join([*parts, text[position:]])


class _Resolver:
    def __init__(self, page: MarkdownPage) -> None:
        self.page = page
        self.open: list[tuple[str, int]] = []

    def part(self, part: Text) -> str:
        if not isinstance(part, Typed):
            return part.string
        page = self.page
        self.open.append((part.path, part.offset))
        blocks = parsed(page.options.sources, part, parse, page.myst)
        text = self._rewritten(part, blocks)
        self.open.pop()
        return text

    def _rewritten(self, part: Typed, blocks: list[tree.Block]) -> str:
        values = {s: value for s, value in self.page.replacements.items() if s.path == part.path}
        text = self.page.options.sources.read(part.path).text
        for block in tree.directives(blocks, _is_markdown):
            first, whole = block.at.span(), block.extent
            if first is None or whole is None:  # Only conditions and includes have an extent.
                continue
            lead = text[text.rfind("\n", 0, first.start) + 1 : first.start]
            indent = _LIST_MARKER.sub(" ", lead)
            if block.kind.family == "include":
                if (content := self._included(block)) is not None:
                    values[whole] = content.strip("\n").replace("\n", "\n" + indent)
            elif (verdict := self.page.verdict(block)) is False:
                values[whole] = ""
            elif verdict is True:
                values |= _without_fences(text, first, whole)
        return replaced(part.string, part.offset, values)

    def _included(self, block: tree.Directive) -> str | None:
        if not (block.argument and block.includes_markup()):
            return None
        span, values = block.argument.span(), self.page.replacements
        own = {s: value for s, value in values.items() if span and span.contains(s)}
        target = replaced(block.argument.string, span.start if span else 0, own)
        _, part = excerpts.included(self.page, block, target) or (None, None)
        if not part or (isinstance(part, Typed) and (part.path, part.offset) in self.open):
            return None
        return self.part(part)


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
