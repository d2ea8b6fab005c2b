"""A Markdown page's blocks in one variant: `only` decided, and includes put in place."""

from urllib.parse import unquote

from msgspec.structs import replace

from docweir.formats.markdown.blocks.parser import parse
from docweir.formats.markdown.inline import attributes
from docweir.formats.markdown.state import MarkdownPage
from docweir.formats.markdown.tree import EVAL_RST, Heading, LinkDefinition, Substitution
from docweir.formats.rst.reading import RstAssembly
from docweir.formats.rst_myst import tree
from docweir.formats.rst_myst.assemble import parsed
from docweir.source import Expansion, Span, StandIn, Text

# The families whose argument, and the options whose value, hold no inline markup.
_PLAIN_ARGUMENT = ("image", "include", "literalinclude", "history")
_PLAIN_OPTIONS = ("alt", "target", "link")


class MarkdownAssembly(RstAssembly):
    page: MarkdownPage
    one_restarts = False

    def __init__(self, page: MarkdownPage, forced: frozenset[Span] | None) -> None:
        super().__init__(page, forced)
        self._substituting: tuple[str, ...] = ()

    def whole_page(self) -> list[tree.Block]:
        page, front = self.page, self.page.front
        self._open.append((page.file.path, page.file.text))
        blocks = parsed(page.options.sources, page.text, parse, page.myst)
        if front.title and page.myst.title_to_header:
            blocks = [Heading(front.title, front.title, 1), *blocks]
        if front.fault:
            blocks = [front.fault, *blocks]
        return self.blocks(blocks, 0)

    def _block(self, block: tree.Block, depth: int) -> list[tree.Block]:
        if type(block) is Substitution:
            return self._substitution(block.text, depth)
        if type(block) is LinkDefinition:
            self._define(block)
            return []
        return super()._block(block, depth)

    def _define(self, block: LinkDefinition) -> None:
        address = block.address
        if any(self.page.references(unquote(address))):
            attributes.expand_plain(self.page, block.at)
            typed = StandIn(unquote(address))
            address = attributes.expand_plain(self.page, typed).string
        first = self.page.definitions.setdefault(block.label, replace(block, address=address))
        if first.address != address:
            self.page.rivals.setdefault(block.label, []).append(block)

    def _substitution(self, reference: Text, depth: int) -> list[tree.Block]:
        page, name, outer = self.page, reference.string[2:-2].strip(), self._substituting
        page.reading.varies = True
        value = None if page.options.attribute(name) else page.myst_value(name, reference)
        if value is None:
            return [tree.Paragraph(reference)]
        if attributes.substitution(page, name, value, reference, outer) is None:
            return []
        self._substituting = (*outer, name)
        blocks = self.blocks(parse(Expansion(value, reference), page.myst), depth + 1)
        self._substituting = outer
        return blocks

    def _directive(self, block: tree.Directive, depth: int) -> list[tree.Block]:
        if block.name != EVAL_RST:
            return super()._directive(self._expanded(block), depth)
        rst = RstAssembly(self.page, self.forced)
        rst._open = self._open
        return [replace(block, children=rst.blocks(block.children, depth + 1))]

    def _expanded(self, block: tree.Directive) -> tree.Directive:
        """Expand the attributes in those parts of a directive that hold no inline markup."""
        page, family = self.page, block.kind.family
        argument, body = block.argument, block.body
        if argument and family in _PLAIN_ARGUMENT:
            argument = attributes.expand_plain(page, argument)
        if body and (family == "toctree" or "substitutions" in block.options):
            body = attributes.expand_plain(page, body, is_code=family != "toctree")
        plain = (*_PLAIN_OPTIONS, "caption") if family == "toctree" else _PLAIN_OPTIONS
        options = {
            name: option._replace(value=attributes.expand_plain(page, option.value))
            for name, option in block.options.items()
            if name in plain
        }
        return replace(block, argument=argument, body=body, options=block.options | options)

    def included(self, block: tree.Directive, path: str, part: Text) -> list[tree.Block]:
        page = self.page
        if block.options.keys() & {"relative-docs", "relative-images"}:
            page.relative[path] = block.option("relative-docs"), "relative-images" in block.options
        blocks = parsed(page.options.sources, part, parse, page.myst)
        if offset := block.number("heading-offset"):
            return [replace(b, level=b.level + offset) if type(b) is Heading else b for b in blocks]
        return blocks

    def cell(self, text: Text) -> list[tree.Block]:
        return parse(text, self.page.myst)
