"""A page's blocks in one variant: `only` decided, and the files that it includes put in place."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator
from typing import TypeVar
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from docweir import limits
from docweir.formats.rst_myst import files, lists, tree
from docweir.formats.rst_myst.directives import excerpts, tables, toctree
from docweir.formats.rst_myst.specs import LOST
from docweir.formats.rst_myst.state import PageState
from docweir.model import Detail, Reference
from docweir.source import SourceFile, Sources, Span, Text, Typed

METADATA = ("hide-toc", "no-search", "nosearch", "tocdepth")  # That which changes the site.


_Setting = TypeVar("_Setting", bound=Hashable)
_Parse = Callable[[Text, _Setting], list[tree.Block]]
_PARSED: WeakKeyDictionary[SourceFile, dict[Hashable, list[tree.Block]]] = WeakKeyDictionary()


def parsed(
    sources: Sources, part: Text, parse: _Parse[_Setting], setting: _Setting
) -> list[tree.Block]:
    """Return `parse(part, setting)`, which runs once for all pages and variants."""
    if not isinstance(part, Typed):
        return parse(part, setting)
    return parsed_file(sources.read(part.path), parse, setting, part)


def parsed_file(
    file: SourceFile, parse: _Parse[_Setting], setting: _Setting, part: Typed | None = None
) -> list[tree.Block]:
    """Return the cached blocks of a file, or of a part of it."""
    part = part or files.whole(file)
    known, key = _PARSED.setdefault(file, {}), (part.offset, len(part.string), setting)
    if key not in known:
        known[key] = parse(part, setting)
    return known[key]


class Assembly(ABC):
    one_restarts = True  # A step that is typed "1." starts a new list.

    def __init__(self, page: PageState, forced: frozenset[Span] | None) -> None:
        """Take the conditions in `forced` as true, or all of them if it is None."""
        self.page = page
        self.forced = forced
        self._open: list[tuple[str, str]] = []  # The includes under way: path and text.
        self._conditions = 0  # How many have been met.

    def blocks(self, blocks: list[tree.Block], depth: int) -> list[tree.Block]:
        """Return the blocks as the variant has them."""
        conditions = self._conditions
        result = self._with_seams(blocks, depth)
        if self._conditions == conditions:
            return result
        return lists.joined(result, one_restarts=self.one_restarts)

    def _with_seams(self, blocks: list[tree.Block], depth: int) -> list[tree.Block]:
        if depth > 2 * limits.NESTING:  # A list and its item are two levels here.
            raise limits.exceeded(self.page.path, "levels of nesting", limits.NESTING)
        result: list[tree.Block] = []
        for block in blocks:
            result += self._block(block, depth)
        return result

    def _block(self, block: tree.Block, depth: int) -> list[tree.Block]:
        if type(block) is tree.Directive:
            return self._directive(block, depth)
        if isinstance(block, tree.Parent):
            return [replace(block, children=self.blocks(block.children, depth + 1))]
        if type(block) is tree.Definition:
            self.page.define(block)
            if block.directive.name == "raw":
                self._data(block.directive)
        return [block]

    def _directive(self, block: tree.Directive, depth: int) -> list[tree.Block]:
        family = block.kind.family
        self._check_options(block)
        if family == "only":
            return self._only(block, depth)
        if family == "include":
            return self._include(block, depth)
        if family == "literalinclude":
            return [replace(block, body=self._literal_include(block))]
        if family == "raw":
            return self._raw(block)
        children = self._csv(block) if family == "csv-table" else block.children
        children = self.blocks(children, depth + 1)
        if family == "list-table":
            children = tables.from_lists(self.page, block, children)
        return [replace(block, children=children)]

    def _check_options(self, block: tree.Directive) -> None:
        page, known = self.page, block.kind.options
        if known is None or not block.options:
            return
        real = page.extensions.directives.get(block.name)  # An extension may add some.
        for name, (at, _) in block.options.items():
            if name in known or (real and name in (real.options or ())):
                continue
            if not page.extensions.add_markup or page.extensions.intended(name, known):
                message = f"'{block.name}' has no option ':{name}:', {LOST}."
                page.report("DirectiveOption", at, message + page.suggest(name, known))

    def _verdict(self, block: tree.Directive) -> bool | str:
        """Decide a condition. One that cannot be read is taken to be true."""
        is_forced = self.forced is None or block.at.span() in self.forced
        return is_forced or block.condition is None or self.page.verdict(block)

    def _only(self, block: tree.Directive, depth: int) -> list[tree.Block]:
        reading = self.page.reading
        reading.varies = True
        self._conditions += 1
        verdict = self._verdict(block)
        if not verdict:
            reading.hidden_references += self._hidden_references(block, depth)
            return [lists.Seam()]
        if span := block.at.span():
            reading.shown.add(span)
        children = self.blocks(block.children, depth + 1)
        # Sphinx decides a builder's tags late, so that text stays in a node of its own.
        # So does an `ifconfig` with rST's titles, whose levels start anew.
        has_levels = block.name != "only" and any(type(each) is tree.Title for each in children)
        if verdict is True and not has_levels:
            return [lists.Seam(), *children, lists.Seam()]
        return [replace(block, children=children)]

    def _hidden_references(self, block: tree.Directive, depth: int) -> Iterator[Reference]:
        page = self.page.for_hidden_text()
        assembly = type(self)(page, None)
        assembly._open = self._open
        for child in tree.directives(assembly.blocks(block.children, depth + 1)):
            if child.kind.family == "toctree":
                yield from filter(None, (entry.reference for entry in toctree.entries(page, child)))
        for inclusion in page.reading.inclusions:
            if inclusion.is_markup and page.without_suffix(inclusion.path) != inclusion.path:
                yield Reference("doc", inclusion.directive, page=page.name_of(inclusion.path))

    def _include(self, block: tree.Directive, depth: int) -> list[tree.Block]:
        page, target = self.page, block.argument.string if block.argument else ""
        if target.startswith("<"):
            return self.blocks(self.standard_include(block, target), depth)
        found = excerpts.included(page, block, target)
        if found is None:
            page.has_missing_includes |= block.includes_markup()
            return [tree.Gap()]
        path, part = found
        if not block.includes_markup():
            if "parser" in block.options:  # Another parser's text may have targets and links.
                page.anchor("", "unread", block.at)
                page.has_unread_markup = True
                self.page.details.append(Detail("file", path))
                return [tree.Gap()]
            return [tree.Sample(part, block)]
        key = (path, part.string)
        if key in self._open:
            chain = " > ".join([path for path, _ in (*self._open[self._open.index(key) :], key)])
            message = f"This include loops ({chain}) and is left out. Remove it."
            page.report(files.MISSING, block.at, message)
            return []
        page.check_limit(len(self._open), "includes inside includes", limits.INCLUDE_DEPTH)
        self._open.append(key)
        blocks = self._with_seams(self.included(block, path, part), depth)
        self._open.pop()
        return blocks

    @abstractmethod
    def included(self, block: tree.Directive, path: str, part: Text) -> list[tree.Block]:
        """Parse the part of a file that an include takes."""

    @abstractmethod
    def cell(self, text: Text) -> list[tree.Block]:
        """Parse a cell of a `csv-table`."""

    @abstractmethod
    def standard_include(self, block: tree.Directive, target: str) -> list[tree.Block]:
        """Parse a set of substitutions that comes with docutils, such as <isonum.txt>."""

    def _literal_include(self, block: tree.Directive) -> Text | None:
        page = self.page
        found = files.read(page, block, block.argument.string if block.argument else "")
        lines = found and excerpts.excerpt(page, block, found[1])
        if other := block.option("diff"):
            files.read(page, block, other)
            return None  # Readers get only the lines that differ.
        return lines

    def _data(self, block: tree.Directive) -> Text | None:
        """Return what a `csv-table` or a `raw` holds: its body, or a file."""
        target = block.option("file") or block.option("url")
        if not target:
            if block.body is None:
                message = f"This '{block.name}' is empty. Give it a body or a ':file:'."
                self.page.report("EmptyBlock", block.at, message)
            return block.body
        if block.body:
            message = f"'{block.name}' takes a body or a file; with both, readers get neither."
            self.page.report("DirectiveContent", block.at, message)
        # Unlike the others, this path starts from the file that holds the directive.
        span = block.at.span()
        origin = span.path if span and len(self._open) > 1 else None
        found = files.read(self.page, block, target, origin)
        return found[1] if found else None

    def _csv(self, block: tree.Directive) -> list[tree.Block]:
        data = self._data(block)
        return tables.from_csv(self.page, block, data, self.cell) if data else []

    def _raw(self, block: tree.Directive) -> list[tree.Block]:
        data = self._data(block)
        return [*tree.rule_comments(data), replace(block, body=data)] if data else []
