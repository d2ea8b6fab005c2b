"""Reading an rST page: assemble its blocks for the variant, then walk them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from docutils.parsers.rst import states

from docweir.formats.rst.blocks.body import parse
from docweir.formats.rst.inline.phrases import RstPhrases
from docweir.formats.rst_myst import tree
from docweir.formats.rst_myst.assemble import METADATA, Assembly, parsed, parsed_file
from docweir.formats.rst_myst.directives.handlers import read_directive
from docweir.formats.rst_myst.files import MISSING
from docweir.formats.rst_myst.hooks import as_read
from docweir.formats.rst_myst.lines import LONGEST_LINE, TAB_WIDTH
from docweir.formats.rst_myst.options import Options
from docweir.formats.rst_myst.state import PageState
from docweir.formats.rst_myst.walk import Walk
from docweir.model import Detail
from docweir.source import SourceFile, Span, StandIn, Text

_WIDEST_TAB = 100
_FIRST_FIELDS = re.compile(r"(?::[^:\s][^:\n]*:(?: .*)?\n)++(?=.*\S)")


def read(path: str, options: Options, forced: frozenset[Span] = frozenset()) -> PageState:
    """Read a page in one variant, with the conditions in `forced` taken as true."""
    page = PageState(path, options)
    blocks = RstAssembly(page, forced).whole_page()
    Walk(RstPhrases(page), read_directive).run(blocks)
    page.note_title(":orphan:" in options.sources.read(path).text)
    return page


def parse_file(file: SourceFile) -> list[tree.Block]:
    return parsed_file(file, parse, TAB_WIDTH)


class RstAssembly(Assembly):
    def whole_page(self) -> list[tree.Block]:
        conf = self.page.options.conf
        file = self.page.options.sources.read(self.page.path)
        self._open.append((file.path, file.text))
        text = as_read(self.page.options, self.page.path)
        # Sphinx parts the first fields from the next line, to put in `rst_prolog`.
        if fields := conf.rst_prolog and _FIRST_FIELDS.match(text.string):
            own = parse(text.slice(0, fields.end())) + parse(text.slice(fields.end()))
        else:
            own = parsed(self.page.options.sources, text, parse, TAB_WIDTH)
        if own and type(own[0]) is tree.Group and own[0].kind == "fields":
            self.page.details += _metadata(own[0])
            own = own[1:]
        before, after = parsed_elsewhere(conf.rst_prolog), parsed_elsewhere(conf.rst_epilog)
        return self.blocks(before + own + after, 0)

    def included(self, block: tree.Directive, path: str, part: Text) -> list[tree.Block]:
        lines = part.string.split("\n") if len(part.string) > LONGEST_LINE else [""]
        if max(map(len, lines)) > LONGEST_LINE:
            message = f"{path} has a line of over {LONGEST_LINE:,} characters, so Sphinx omits it."
            self.page.report("UnreadableInclude", block.at, f"{message} Break the line.")
        width = min(block.number("tab-width") or TAB_WIDTH, _WIDEST_TAB)
        return parsed(self.page.options.sources, part, parse, width)

    def cell(self, text: Text) -> list[tree.Block]:
        return parse(text, titles=False)

    def standard_include(self, block: tree.Directive, target: str) -> list[tree.Block]:
        self.page.count_include()
        folder = Path(states.__file__).with_name("include")
        names = {f"<{entry.name}>": entry for entry in folder.iterdir() if entry.is_file()}
        if target not in names:
            hint = self.page.suggest(target, names)
            self.page.report(MISSING, block.at, f"docutils has no file {target}.{hint}")
            return []
        return parsed_elsewhere(names[target].read_text("utf-8"))


@lru_cache(maxsize=64)
def parsed_elsewhere(text: str) -> list[tree.Block]:
    """Return the blocks of text that is in no source file, such as `rst_prolog`."""
    return parse(StandIn(text))


def _metadata(fields: tree.Group) -> Iterator[Detail]:
    for name, value in pairwise(fields.children):
        if isinstance(name, tree.Term) and name.text.string in METADATA:
            parts = value.children if isinstance(value, tree.Parent) else ()
            words = (part.text.string for part in parts if isinstance(part, tree.Paragraph))
            yield Detail(name.text.string, " ".join(words))
