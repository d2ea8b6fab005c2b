"""Markdown as a `Format`."""

import re
from collections.abc import Sequence

from docweir.formats.markdown.spelling import SPELLING
from docweir.formats.protocol import Attachment
from docweir.formats.rst_myst import tree
from docweir.formats.rst_myst.files import whole
from docweir.formats.rst_myst.format import RstMystFormat
from docweir.formats.rst_myst.options import Options
from docweir.formats.rst_myst.state import PageState
from docweir.model import SphinxConf
from docweir.model.myst import USUAL_MYST
from docweir.settings import Settings
from docweir.source import SourceFile, Span, Text


class Markdown(RstMystFormat):
    name = "markdown"
    title = "Markdown"
    suffixes = (".md",)
    included_suffixes = (".md", ".markdown", ".txt", ".inc")
    spelling = SPELLING
    may_have_branches = re.compile(
        r"(?:```|~~~|:::)[ {]*(?:only|ifconfig)\b"
        r"|\.\.\s*(?:only|ifconfig)\b|\bonly\s*::",
        re.IGNORECASE,
    )
    include = re.compile(r"(?:```|~~~|:::) *\{include\} +(\S+(?: +\S+)*)")

    def source_suffixes(self, settings: Settings, conf: SphinxConf) -> tuple[str, ...]:
        is_read = conf.myst is not None if settings.markdown is None else settings.markdown
        return conf.myst_suffixes if is_read else ()

    def parse_file(self, file: SourceFile) -> list[tree.Block]:
        return self.parse_cell(whole(file))

    def parse_cell(self, text: Text) -> list[tree.Block]:
        from docweir.formats.markdown.blocks.parser import parse

        return parse(text, USUAL_MYST)

    def read_page(self, path: str, options: Options, forced: frozenset[Span]) -> PageState:
        from docweir.formats.markdown.reading import read

        return read(path, options, forced)

    def show(self, path: str, options: Options) -> str:
        from docweir.formats.markdown.show import resolved

        return resolved(path, options)

    def comment(self, text: str) -> Sequence[str]:
        return f"<!-- {text} -->", ""

    def may_list_pages(self, text: str) -> bool:
        return "{include}" in text or super().may_list_pages(text)

    def reference_to(self, attribute: str) -> str:
        return f"{{{{ {attribute} }}}}"

    def label(self, name: str) -> str:
        return f"({name})="

    def attach_to_item(self, file: SourceFile, block: Span) -> Attachment:
        """Start a sample at its fence, which stands above the code that `block` is."""
        above = file.position(block.start)[0] - 2
        if above >= 0 and file.lines[above].lstrip().startswith(("```", "~~~")):
            is_directive = file.text.startswith(("```", "~~~", ":::"), block.start)
            block = block if is_directive else file.line_span(above)
        return super().attach_to_item(file, block)
