"""A page's blocks in one variant: `only` decided, and the files that it includes put in place."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from weakref import WeakKeyDictionary

from docutils.parsers.rst import states
from msgspec.structs import replace

from docweir import limits
from docweir.formats.rst.blocks import body
from docweir.formats.rst.blocks.directives import LOST
from docweir.formats.rst_myst import files, tree
from docweir.formats.rst_myst.directives import excerpts, tables, toctree
from docweir.formats.rst_myst.lines import LONGEST_LINE, TAB_WIDTH, Lines
from docweir.formats.rst_myst.state import PageState
from docweir.model import Detail, Reference
from docweir.source import SourceFile, Sources, Span, StandIn, Text, Typed

# A part of a file: where it starts, its length, and the width of its tabs.
_Part = tuple[int, int, int]
_PARSED: WeakKeyDictionary[SourceFile, dict[_Part, list[tree.Block]]] = WeakKeyDictionary()
_WIDEST_TAB = 100
METADATA = ("hide-toc", "no-search", "nosearch", "tocdepth")  # That which changes the site.
_HTML_COMMENT = re.compile(r"<!--\s*+((?:vale\b|docweir:)[^<>]*?)-->")


def parsed(sources: Sources, part: Text, tab_width: int = TAB_WIDTH) -> list[tree.Block]:
    """The blocks of a part of a file, parsed once for all pages and variants."""
    if not isinstance(part, Typed):
        return body.parse(Lines.of(part, tab_width))
    return _parsed_part(sources.read(part.path), part, tab_width)


def parsed_file(file: SourceFile) -> list[tree.Block]:
    return _parsed_part(file, Typed(file.text, file.path, 0), TAB_WIDTH)


def _parsed_part(file: SourceFile, part: Typed, tab_width: int) -> list[tree.Block]:
    known = _PARSED.setdefault(file, {})
    key = (part.offset, len(part.string), tab_width)
    if key not in known:
        known[key] = body.parse(Lines.of(part, tab_width))
    return known[key]


@lru_cache(maxsize=64)
def _parsed_elsewhere(text: str) -> list[tree.Block]:
    """The blocks of text that is in no source file, such as `rst_prolog`."""
    return body.parse(Lines.of(StandIn(text)))


def _metadata(fields: tree.Group) -> Iterator[Detail]:
    for name, value in pairwise(fields.children):
        if isinstance(name, tree.Term) and name.text.string in METADATA:
            parts = value.children if isinstance(value, tree.Parent) else ()
            words = (part.text.string for part in parts if isinstance(part, tree.Paragraph))
            yield Detail(name.text.string, " ".join(words))


class Assembly:
    def __init__(self, page: PageState, forced: frozenset[Span] | None) -> None:
        """With None for `forced`, every branch is taken."""
        self.page = page
        self.forced = forced
        self._open: list[tuple[str, str]] = []  # The includes under way: path and text.

    def whole_page(self) -> list[tree.Block]:
        conf, sources = self.page.options.conf, self.page.options.sources
        file = sources.read(self.page.path)
        self._open.append((file.path, file.text))
        own = parsed(sources, files.whole(file))
        if own and type(own[0]) is tree.Group and own[0].kind == "fields":
            self.page.details += _metadata(own[0])
            own = own[1:]
        before, after = _parsed_elsewhere(conf.rst_prolog), _parsed_elsewhere(conf.rst_epilog)
        return self.blocks(before + own + after, 0)

    def blocks(self, blocks: list[tree.Block], depth: int) -> list[tree.Block]:
        """`blocks` itself, where the variant changes nothing in it."""
        if depth > 2 * limits.NESTING:  # A list and its item are two levels here.
            raise limits.exceeded(self.page.path, "levels of nesting", limits.NESTING)
        result: list[tree.Block] = []
        changed = False
        for block in blocks:
            if type(block) is tree.Paragraph:
                result.append(block)
                continue
            if type(block) is tree.Directive:
                result += self._directive(block, depth)
                changed = changed or not result or result[-1] is not block
                continue
            if isinstance(block, tree.Parent):
                children = self.blocks(block.children, depth + 1)
                if children is not block.children:
                    block, changed = replace(block, children=children), True
            elif type(block) is tree.Definition:
                self.page.define(block)
                if block.directive.name == "raw":
                    self._data(block.directive)
            result.append(block)
        return result if changed else blocks

    def _directive(self, block: tree.Directive, depth: int) -> list[tree.Block]:
        family = block.kind.family
        if block.options:
            self._check_options(block)
        if family == "only":
            return self._only(block, depth)
        if family == "include":
            return self._include(block, depth)
        if family == "literalinclude":
            return [replace(block, body=self._literal_include(block))]
        if family == "raw":
            return list(self._raw(block))
        children = self._csv(block) if family == "csv-table" else block.children
        children = self.blocks(children, depth + 1)
        if family == "list-table":
            children = tables.from_lists(self.page, block, children)
        return [block if children is block.children else replace(block, children=children)]

    def _check_options(self, block: tree.Directive) -> None:
        page, known = self.page, block.kind.options
        for name, (at, _) in block.options.items():
            if known is None or name in known:
                continue
            if not page.extensions.add_markup or page.extensions.meant(name, known):
                message = f"'{block.name}' has no option ':{name}:', {LOST}."
                page.report(tree.MARKUP, at, message + page.suggest(name, known))

    def _verdict(self, block: tree.Directive) -> bool | str:
        """One whose condition cannot be read is taken to be true."""
        is_forced = self.forced is None or block.at.span() in self.forced
        return is_forced or block.condition is None or self.page.verdict(block)

    def _only(self, block: tree.Directive, depth: int) -> list[tree.Block]:
        reading = self.page.reading
        reading.varies = True
        verdict = self._verdict(block)
        if not verdict:
            reading.hidden_references += self._hidden_references(block, depth)
            return []
        if span := block.at.span():
            reading.shown.add(span)
        children = self.blocks(block.children, depth + 1)
        # Sphinx decides a builder's tags late, so that text stays in a node of its own.
        is_decided = verdict is True and block.name == "only"
        return children if is_decided else [replace(block, children=children)]

    def _hidden_references(self, block: tree.Directive, depth: int) -> Iterator[Reference]:
        page = self.page.aside()
        assembly = type(self)(page, None)
        assembly._open = self._open
        pending = [*assembly.blocks(block.children, depth + 1)][::-1]
        while pending:
            child = pending.pop()
            if type(child) is tree.Directive and child.kind.family == "toctree":
                yield from filter(None, (entry.reference for entry in toctree.entries(page, child)))
            elif isinstance(child, tree.Parent):
                pending += child.children[::-1]
        for inclusion in page.reading.inclusions:
            if inclusion.is_markup and page.without_suffix(inclusion.path) != inclusion.path:
                yield Reference("doc", inclusion.directive, page=page.name_of(inclusion.path))

    def _include(self, block: tree.Directive, depth: int) -> list[tree.Block]:
        page, target = self.page, block.argument.string if block.argument else ""
        if target.startswith("<"):
            return self.blocks(self._standard_include(block, target), depth)
        found = files.read(page, block, target)
        part = found and excerpts.clip(page, block, found[1])
        if not (found and part):
            page.has_missing_includes |= block.includes_markup()
            return [tree.Gap()]
        if not block.includes_markup():
            if "parser" in block.options:  # Another parser's text may have targets and links.
                page.anchor("", "unread", block.at)
                page.has_unread_markup = True
                self.page.details.append(Detail("file", found[0]))
                return [tree.Gap()]
            return [tree.Sample(part, block)]
        key = (found[0], part.string)
        if key in self._open:
            chain = " > ".join([path for path, _ in (*self._open[self._open.index(key) :], key)])
            message = f"This include loops ({chain}) and is left out. Remove it."
            page.report(files.MISSING, block.at, message)
            return []
        if len(self._open) > limits.INCLUDE_DEPTH:
            raise limits.exceeded(page.path, "includes inside includes", limits.INCLUDE_DEPTH)
        self._open.append(key)
        blocks = self.blocks(self.included(block, found[0], part), depth)
        self._open.pop()
        return blocks

    def included(self, block: tree.Directive, path: str, part: Text) -> list[tree.Block]:
        """The blocks of the part of a file that an include takes."""
        lines = part.string.split("\n") if len(part.string) > LONGEST_LINE else [""]
        if max(map(len, lines)) > LONGEST_LINE:
            message = f"{path} has a line of over {LONGEST_LINE:,} characters, so Sphinx omits it."
            self.page.report(tree.MARKUP, block.at, f"{message} Break the line.")
        width = min(block.number("tab-width") or TAB_WIDTH, _WIDEST_TAB)
        return parsed(self.page.options.sources, part, width)

    def cell(self, text: Text) -> list[tree.Block]:
        return body.parse_cell(text)

    def _standard_include(self, block: tree.Directive, target: str) -> list[tree.Block]:
        """One of the sets of substitutions that come with docutils, such as <isonum.txt>."""
        self.page.count_include()
        folder = Path(states.__file__).with_name("include")
        names = {f"<{entry.name}>": entry for entry in folder.iterdir() if entry.is_file()}
        if target not in names:
            hint = self.page.suggest(target, names)
            self.page.report(files.MISSING, block.at, f"docutils has no file {target}.{hint}")
            return []
        return _parsed_elsewhere(names[target].read_text("utf-8"))

    def _literal_include(self, block: tree.Directive) -> Text | None:
        page = self.page
        found = files.read(page, block, block.argument.string if block.argument else "")
        lines = found and excerpts.excerpt(page, block, found[1])
        if other := block.option("diff"):
            files.read(page, block, other)
            return None  # Readers get only the lines that differ.
        return lines

    def _data(self, block: tree.Directive) -> Text | None:
        """What a `csv-table` or a `raw` holds: its body, or a file."""
        target = block.option("file") or block.option("url")
        if not target:
            if block.body is None:
                message = f"This '{block.name}' is empty. Give it a body or a ':file:'."
                self.page.report(tree.MARKUP, block.at, message)
            return block.body
        if block.body:
            message = f"'{block.name}' takes a body or a file; with both, readers get neither."
            self.page.report(tree.MARKUP, block.at, message)
        # Unlike the others, this path starts from the file that holds the directive.
        span = block.at.span()
        origin = span.path if span and len(self._open) > 1 else None
        found = files.read(self.page, block, target, origin)
        return found[1] if found else None

    def _csv(self, block: tree.Directive) -> list[tree.Block]:
        data = self._data(block)
        return tables.from_csv(self.page, block, data, self.cell) if data else []

    def _raw(self, block: tree.Directive) -> Iterator[tree.Block]:
        data = self._data(block)
        if data is None:
            return
        for comment in _HTML_COMMENT.finditer(data.string):
            if span := data.span(*comment.span()):
                yield tree.Remark(span, comment[1].rstrip())
        yield replace(block, body=data)
