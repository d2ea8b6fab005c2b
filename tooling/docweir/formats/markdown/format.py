"""Markdown as a `Format`."""

from collections.abc import Iterable, Sequence

from docweir.formats import rst
from docweir.formats.markdown.outlines import outline
from docweir.formats.protocol import Attachment, Context, Format
from docweir.formats.rst.format import ReStructuredText
from docweir.formats.rst_myst.extra_anchor import label_above
from docweir.model import Anchor, Change, Outline, Reading, SphinxConf
from docweir.model.names import Name, NameKind
from docweir.settings import Settings
from docweir.source import SourceFile, Span

_RST = ReStructuredText()  # The two have the same options and conditions.


class Markdown(Format):
    name = "markdown"
    title = "Markdown"
    suffixes = (".md",)
    included_suffixes = (".md", ".markdown", ".txt", ".inc")
    has_tags = True

    def source_suffixes(self, settings: Settings, conf: SphinxConf) -> tuple[str, ...]:
        is_read = conf.myst is not None if settings.markdown is None else settings.markdown
        return conf.myst_suffixes if is_read else ()

    def options(self, context: Context) -> rst.Options:
        return _RST.options(context)

    def outline(self, file: SourceFile) -> Outline:
        return outline(file)

    def read(
        self,
        path: str,
        options: rst.Options,
        *,
        alone: bool,
        forced: frozenset[Span],
        recover: bool,
    ) -> Reading:
        from docweir.formats.markdown.reader import read

        return read(path, options, forced).reading

    def show(self, path: str, options: rst.Options) -> str:
        from docweir.formats.markdown.show import resolved

        return resolved(path, options)

    def names(self, file: SourceFile) -> Iterable[Name]:
        from docweir.formats.markdown import spelling

        return spelling.names(file)

    def comments(self, file: SourceFile) -> Iterable[Span]:
        from docweir.formats.markdown import spelling

        return spelling.comments(file)

    def for_extensions(self, file: SourceFile) -> Iterable[Span]:
        from docweir.formats.markdown import spelling

        return spelling.for_extensions(file)

    def substituted(
        self,
        path: str,
        options: rst.Options,
        attribute: str,
        *,
        alone: bool,
        forced: frozenset[Span],
    ) -> Iterable[Span]:
        from docweir.formats.markdown.reader import read

        return read(path, options, forced).substituted_spans()

    def name_being_typed(self, line: str) -> tuple[NameKind, str] | None:
        from docweir.formats.markdown import spelling

        return spelling.name_being_typed(line)

    def fragment(self, anchor: str) -> str:
        return _RST.fragment(anchor)

    def comment(self, text: str) -> Sequence[str]:
        return f"<!-- {text} -->", ""

    def may_list_pages(self, text: str) -> bool:
        return "{include}" in text or _RST.may_list_pages(text)

    def reference_to(self, attribute: str) -> str:
        return f"{{{{ {attribute} }}}}"

    def extra_anchor(
        self, old: SourceFile, anchor: Anchor, file: SourceFile, at: int
    ) -> Change | None:
        return label_above(file, at, f"({anchor.name})=")

    def attach_to_item(self, file: SourceFile, block: Span) -> Attachment:
        """A sample's place is its code, which its fence stands above."""
        above = file.position(block.start)[0] - 2
        if above >= 0 and file.lines[above].lstrip().startswith(("```", "~~~")):
            is_directive = file.text.startswith(("```", "~~~", ":::"), block.start)
            block = block if is_directive else file.line_span(above)
        return super().attach_to_item(file, block)

    def condition_name(self, name: str) -> str:
        return _RST.condition_name(name)

    def is_built_in_condition(self, name: str) -> bool:
        return _RST.is_built_in_condition(name)
