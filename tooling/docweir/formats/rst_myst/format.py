"""What rST and Markdown do alike as a `Format`."""

import re
from abc import abstractmethod
from collections.abc import Iterable

from msgspec.structs import replace

from docweir.formats.protocol import Context, Format
from docweir.formats.rst_myst import extension_names, tree
from docweir.formats.rst_myst.options import Options
from docweir.formats.rst_myst.specs import BUILT_IN
from docweir.formats.rst_myst.spelling import Spelling
from docweir.formats.rst_myst.state import PageState
from docweir.formats.rst_myst.tags import is_builder_tag, tag_name
from docweir.model import Anchor, Change, Outline, Reading
from docweir.model.names import Name, NameKind, blanks, first_match
from docweir.source import SourceFile, Span, Text

_ITEM = re.compile(r"[-*+]\s|\(?(?:\w+|#)[.)]\s")


class RstMystFormat(Format):
    """A subclass imports its parser only when it is used, since most projects need just one."""

    has_tags = True
    may_have_branches: re.Pattern[str]
    include: re.Pattern[str]  # Its group is the target.
    spelling: Spelling

    @abstractmethod
    def parse_file(self, file: SourceFile) -> list[tree.Block]:
        """Return the blocks of a file, before any variant is chosen."""

    @abstractmethod
    def parse_cell(self, text: Text) -> list[tree.Block]:
        """Return the blocks of a cell in a `csv-table`."""

    @abstractmethod
    def read_page(self, path: str, options: Options, forced: frozenset[Span]) -> PageState:
        """Read a page in one variant, with the conditions in `forced` taken as true."""

    @abstractmethod
    def label(self, name: str) -> str:
        """Return the line that gives the next block a label."""

    def options(self, context: Context) -> Options:
        conf, attributes = context.conf(), context.attributes()
        if context.settings.markdown is False:
            conf = replace(conf, myst=None)
        tags = frozenset(map(tag_name, (context.variant.name, *attributes, *conf.tags)))
        variants = context.settings.variants.values()
        names = frozenset(name for variant in variants for name in variant.attributes)
        return Options(context.sources, context.layout, attributes, tags, conf, names)

    def outline(self, file: SourceFile) -> Outline:
        """Parse only a file that may have a condition, so `includes` may be in samples too."""
        includes = self.include.findall(file.text)
        if not self.may_have_branches.search(file.text):
            return Outline(includes=tuple(includes))
        from docweir.formats.rst_myst.branches import outline_of

        return outline_of(self.parse_file(file), includes, self.parse_cell)

    def read(
        self, path: str, options: Options, *, alone: bool, forced: frozenset[Span], recover: bool
    ) -> Reading:
        return self.read_page(path, options, forced).reading

    def substituted(
        self, path: str, options: Options, attribute: str, *, alone: bool, forced: frozenset[Span]
    ) -> Iterable[Span]:
        return self.read_page(path, options, forced).substituted_spans()

    def names(self, file: SourceFile) -> Iterable[Name]:
        known = {(n.kind, n.span): n for n in extension_names.names(self._with_extensions(file))}
        yield from known.values()
        yield from (n for n in self.spelling.names(file) if (n.kind, n.span) not in known)

    def for_extensions(self, file: SourceFile) -> Iterable[Span]:
        return extension_names.unread_parts(self._with_extensions(file))

    def _with_extensions(self, file: SourceFile) -> list[tree.Block]:
        """Parse the file, unless it surely has no directive of an extension."""
        is_plain = BUILT_IN.keys() >= set(self.spelling.directive.findall(file.text))
        return [] if is_plain else self.parse_file(file)

    def comments(self, file: SourceFile) -> Iterable[Span]:
        return blanks(file, self.spelling.comment)

    def name_being_typed(self, line: str) -> tuple[NameKind, str] | None:
        return first_match(self.spelling.being_typed, line)

    def fragment(self, anchor: str) -> str:
        from docutils.nodes import make_id

        return make_id(anchor)

    def condition_name(self, name: str) -> str:
        return tag_name(name)

    def is_built_in_condition(self, name: str) -> bool:
        return is_builder_tag(name)

    def may_list_pages(self, text: str) -> bool:
        return "toctree" in text or "include::" in text

    def extra_anchor(
        self, old: SourceFile, anchor: Anchor, file: SourceFile, at: int
    ) -> Change | None:
        """Put a label above the block, unless that is an item, whose list the label would end."""
        start = file.text.rfind("\n\n", 0, at + 1) + 2 if "\n\n" in file.text[: at + 1] else 0
        line = file.text[start:].partition("\n")[0]
        indent = line[: len(line) - len(line.lstrip())]
        if not line.strip() or _ITEM.match(line, len(indent)):
            return None
        return Change(Span(file.path, start, start), f"{indent}{self.label(anchor.name)}\n\n")
