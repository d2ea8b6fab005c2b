"""reStructuredText as a `Format`."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from docweir.formats import rst
from docweir.formats.protocol import Attachment, Context, Format
from docweir.formats.rst_myst.extra_anchor import label_above
from docweir.model import Anchor, Change, Outline, Reading, SphinxConf
from docweir.model.names import Name, NameKind
from docweir.settings import Settings
from docweir.source import SourceFile, Span

_CODE_DIRECTIVE = re.compile(r"\.\. +(?:code|code-block|sourcecode|parsed-literal)::")


class ReStructuredText(Format):
    name = "rst"
    title = "rST"
    suffixes = (".rst",)
    included_suffixes = (".rst", ".rest", ".rsti", ".inc", ".txt")
    has_tags = True

    def source_suffixes(self, settings: Settings, conf: SphinxConf) -> tuple[str, ...]:
        return conf.rst_suffixes

    def options(self, context: Context) -> rst.Options:
        conf, attributes = context.conf(), context.attributes()
        if context.settings.markdown is False:
            conf = replace(conf, myst=None)
        tags = frozenset(map(rst.tag_name, (context.variant.name, *attributes, *conf.tags)))
        layout, variants = context.layout, context.settings.variants.values()
        names = frozenset(name for variant in variants for name in variant.attributes)
        return rst.Options(context.sources, layout.source, attributes, tags, conf, layout, names)

    def outline(self, file: SourceFile) -> Outline:
        return rst.outline(file)

    def read(
        self,
        path: str,
        options: rst.Options,
        *,
        alone: bool,
        forced: frozenset[Span],
        recover: bool,
    ) -> Reading:
        return rst.read_page(path, options, forced=forced)

    def show(self, path: str, options: rst.Options) -> str:
        return rst.resolve(path, options)

    def names(self, file: SourceFile) -> Iterable[Name]:
        from docweir.formats.rst import spelling

        return spelling.names(file)

    def comments(self, file: SourceFile) -> Iterable[Span]:
        from docweir.formats.rst import spelling

        return spelling.comments(file)

    def for_extensions(self, file: SourceFile) -> Iterable[Span]:
        from docweir.formats.rst import spelling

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
        from docweir.formats.rst import reader
        from docweir.formats.rst_myst.state import PageState

        page = PageState(path, options)
        reader.read(page, forced)
        return page.substituted_spans()

    def name_being_typed(self, line: str) -> tuple[NameKind, str] | None:
        from docweir.formats.rst import spelling

        return spelling.name_being_typed(line)

    def realign(self, file: SourceFile, changes: Sequence[Change]) -> Iterable[Change]:
        from docweir.formats.rst import spelling

        return spelling.realign(file, changes)

    def relinked(self, file: SourceFile, link: Span, target: str) -> Change:
        from docweir.formats.rst import spelling

        return spelling.relinked(file, link, target)

    def fragment(self, anchor: str) -> str:
        from docutils.nodes import make_id

        return make_id(anchor)

    def comment(self, text: str) -> Sequence[str]:
        return f".. {text}", ""

    def may_list_pages(self, text: str) -> bool:
        return "toctree" in text or "include::" in text

    def reference_to(self, attribute: str) -> str:
        return f"|{attribute}|"

    def extra_anchor(
        self, old: SourceFile, anchor: Anchor, file: SourceFile, at: int
    ) -> Change | None:
        name = f"`{anchor.name}`" if ":" in anchor.name or anchor.name[0] == "_" else anchor.name
        return label_above(file, at, f".. _{name}:")

    def attach_to_item(self, file: SourceFile, block: Span) -> Attachment:
        """A sample's place is its code, which its directive stands above."""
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

    def condition_name(self, name: str) -> str:
        return rst.tag_name(name)

    def is_built_in_condition(self, name: str) -> bool:
        return rst.is_builder_tag(name)
