"""reStructuredText as a `Format`."""

import re
from collections.abc import Iterable, Sequence

from docweir.formats.protocol import Attachment
from docweir.formats.rst.spelling import SPELLING, realign, relinked
from docweir.formats.rst_myst import tree
from docweir.formats.rst_myst.format import RstMystFormat
from docweir.formats.rst_myst.options import Options
from docweir.formats.rst_myst.state import PageState
from docweir.model import Change, SphinxConf
from docweir.settings import Settings
from docweir.source import SourceFile, Span, Text

_CODE_DIRECTIVE = re.compile(r"\.\. +(?:code|code-block|sourcecode|parsed-literal)::")


class ReStructuredText(RstMystFormat):
    name = "rst"
    title = "rST"
    suffixes = (".rst",)
    included_suffixes = (".rst", ".rest", ".rsti", ".inc", ".txt")
    spelling = SPELLING
    may_have_branches = re.compile(r"\.\.\s*(?:only|ifconfig)\b|\bonly\s*::", re.IGNORECASE)
    include = re.compile(r"\.\. +include ?:: +(\S+(?: +[^\s|]+)*)", re.IGNORECASE)

    def source_suffixes(self, settings: Settings, conf: SphinxConf) -> tuple[str, ...]:
        return conf.rst_suffixes

    def parse_file(self, file: SourceFile) -> list[tree.Block]:
        from docweir.formats.rst.reading import parse_file

        return parse_file(file)

    def parse_cell(self, text: Text) -> list[tree.Block]:
        from docweir.formats.rst.blocks.body import parse

        return parse(text, titles=False)

    def read_page(self, path: str, options: Options, forced: frozenset[Span]) -> PageState:
        from docweir.formats.rst.reading import read

        return read(path, options, forced)

    def show(self, path: str, options: Options) -> str:
        from docweir.formats.rst.show import resolved

        return resolved(path, options)

    def realign(self, file: SourceFile, changes: Sequence[Change]) -> Iterable[Change]:
        return realign(file, changes)

    def relinked(self, file: SourceFile, link: Span, target: str) -> Change:
        return relinked(file, link, target)

    def comment(self, text: str) -> Sequence[str]:
        return f".. {text}", ""

    def reference_to(self, attribute: str) -> str:
        return f"|{attribute}|"

    def label(self, name: str) -> str:
        return f".. _`{name}`:" if ":" in name or name[0] == "_" else f".. _{name}:"

    def attach_to_item(self, file: SourceFile, block: Span) -> Attachment:
        """Start a sample at its directive, which stands above the code that `block` is."""
        row, column = file.position(block.start)
        for above in range(row - 2, -1, -1):
            line = file.lines[above].rstrip()
            indent = len(line) - len(line.lstrip())
            if line and indent < column - 1:
                if _CODE_DIRECTIVE.match(line, indent):
                    start = file.line_starts[above]
                    block = Span(file.path, start + indent, start + len(line))
                break
        return super().attach_to_item(file, block)
