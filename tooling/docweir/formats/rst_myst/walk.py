"""Reading a page's blocks in order, for its prose, code and anchors."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from docutils.nodes import fully_normalize_name
from docutils.parsers.rst.states import Body

from docweir.formats.rst_myst import attributes, tree
from docweir.formats.rst_myst.details import of_options
from docweir.formats.rst_myst.extensions import suppresses
from docweir.formats.rst_myst.named_links import Destination
from docweir.formats.rst_myst.names import sphinx_id
from docweir.formats.rst_myst.phrases import Phrases
from docweir.formats.rst_myst.references import destination, expand_target
from docweir.formats.rst_myst.sections import Levels, check_transitions
from docweir.model import Block, Comment, Detail, Mark, Prose, RuleName, TreeBuilder
from docweir.source import Text, Typed

ProseKind = Literal["paragraph", "heading", "item", "term", "cell", "header", "caption", "alt"]
Within = Literal["list", "table", "quote", "admonition", "history"]

DEFINITION = Detail("definition")
_LOSE_TEXT = (RuleName.MARKUP, RuleName.INCOMPLETE_ROW)
_SENTENCE = re.compile(
    r"(?:[^\W\d_a-z][\w']*+,?|[`*|:]\S++) (?:[^\s{};=]++\s){2,99}[^\s{};=]*[.?!:]"
)
_USE_A_CODE_BLOCK = "Use a 'code-block' with ':substitutions:' to expand it."


class Place(NamedTuple):
    """What the blocks around a block mean for it."""

    within: tuple[Within, ...] = ()
    kind: ProseKind = "paragraph"  # Of the paragraphs directly here.
    takes_titles: bool = False
    unknown: bool = False  # In a directive of an extension, whose body may not be rST at all.
    in_sidebar: bool = False
    numbering: str = ""  # Of the list whose items are directly here.

    def inside(self, within: Within | None = None, kind: ProseKind = "paragraph") -> "Place":
        around = self.within if within is None or within in self.within else (*self.within, within)
        return Place(around, kind, False, self.unknown)


class Walk:
    def __init__(
        self, phrases: Phrases, directive: "Callable[[Walk, tree.Directive, Place], None]"
    ):
        self.page = page = phrases.page
        self.reading = page.reading
        self.tree = TreeBuilder(page.reading)
        self.names = phrases.names
        self.levels = Levels(page)
        self.phrases = phrases
        self.lead: Prose | None = None  # The prose just before the next block.
        self.scope: dict[str, str] = {}  # The program and the module being described.
        self._read_directive = directive
        self._values = page.values()

    def run(self, blocks: list[tree.Block]) -> None:
        self.blocks(blocks, Place(takes_titles=True))
        self.names.check()
        self.tree.finish()
        # The tree keeps the text of a faulty block for the rules, although readers may lose it.
        faults = (Detail("fault", p.rule) for p in self.reading.problems if p.rule in _LOSE_TEXT)
        self.reading.tree.details = (*self.page.details, *faults)
        labels = {a.name for a in self.reading.anchors if a.kind in ("label", "repeatable")}
        self.phrases.links.resolve(self.page.name, labels)
        check_transitions(self.page, blocks)

    def blocks(self, blocks: Sequence[tree.Block], place: Place) -> None:
        for block in blocks:
            self.block(block, place)

    def block(self, block: tree.Block, place: Place) -> None:
        match block:
            case tree.Paragraph():
                self._paragraph(block, place)
            case tree.Directive():
                self._read_directive(self, block, place)
            case tree.Item():
                self._item(block, place)
            case tree.Group():
                self._group(block, place)
            case tree.Title():
                self._title(block, place)
            case tree.Term():
                self._term(block, place)
            case tree.Sample():
                self._sample(block, place)
            case tree.Target():
                self._target(block)
            case tree.Table():
                self._table(block, place)
            case tree.Cell():
                with self.tree.inside("cell", "", block.column, details=block.details):
                    kind: ProseKind = "header" if block.is_header else "cell"
                    self.contents(block.children, place.inside(kind=kind))
            case tree.Note():
                self.note(block)
                with self.tree.inside("footnote", block.label, at=block.at):
                    self.contents(block.children, place.inside())
            case tree.Parent():
                self.blocks(block.children, place)
            case tree.Definition():
                self._definition(block, place)
            case tree.Attributes():
                self.tree.add("markup", at=block.at, details=block.details)
            case tree.RuleComment():
                self.reading.comments.append(Comment(block.span, block.text, block.next_block))
            case tree.Transition():
                self.begin()
                self.tree.add("break", at=block.at)
            case tree.Gap():
                self.begin("")
            case tree.Fault():
                # What is wrong with a condition holds in every variant, so the outline has it.
                if not place.unknown and block.name != RuleName.MALFORMED:
                    self.page.report(
                        block.name, block.at, block.message, *block.fix, is_certain=block.is_certain
                    )
            case _:  # The labels before a comment stay there, without a title.
                self.names.attach_labels()

    def contents(self, blocks: Sequence[tree.Block], place: Place) -> None:
        """Read blocks that nothing outside leads into, and that lead into nothing outside."""
        self.lead = None
        self.blocks(blocks, place)
        self.lead = None

    def begin(self, title: str | None = None, led: Literal["list", "sample"] | None = None) -> None:
        """Start a block that readers see, which takes the waiting labels."""
        self.names.attach_labels(title)
        if led and self.lead:
            self.lead.before = led
        self.lead = None

    def prose(self, source: Text, kind: ProseKind, place: Place) -> Prose:
        prose = self.add(*self.phrases.read(source), kind, place)
        prose.source, prose.stands_alone = source, not place.unknown
        return prose

    def add(self, text: Text, marks: Sequence[Mark], kind: ProseKind, place: Place) -> Prose:
        prose = Prose(text, kind, marks, 0, place.within, None, self._values)
        block = self.tree.prose(prose)
        if self.phrases.is_waiting:
            self.phrases.finish(block or self.tree.add("markup"))
        return prose

    def code(self, text: Text, advice: str | None, language: str = "") -> Block:
        if advice and "|" in text.string:
            attributes.check_unexpanded(self.page, text, advice)
        return self.tree.code(text, language)

    def markup(self, block: tree.Directive, details: tuple[Detail, ...]) -> None:
        """Add the details of a directive that has no block of its own."""
        self.tree.add("markup", block.name, block.at, details)

    def link(self, link: Text, *details: Detail) -> Destination:
        """Note and return where a target or an image leads."""
        found = destination(self.page, link)
        if not found.is_address:
            self.names.use(found.value, link)
        elif expand_target(self.page, link):
            self.page.refer("link", link, found.value)
            self.tree.add("link", at=link, details=details)
        return found

    def sections(self, blocks: Sequence[tree.Block], place: Place) -> None:
        """Read the body of a directive that may hold titles."""
        with self.levels.apart():
            self.blocks(blocks, place._replace(takes_titles=True))

    def _paragraph(self, block: tree.Paragraph, place: Place) -> None:
        self.names.attach_labels()
        if place.unknown and not _SENTENCE.match(block.text.string):
            self._not_prose(block.text)
        else:
            self.lead = self.prose(block.text, place.kind, place)

    def _not_prose(self, text: Text) -> None:
        self.page.has_unread_markup |= "_" in text.string
        self.tree.code(text, kind="raw")

    def _term(self, block: tree.Term, place: Place) -> None:
        if place.unknown:
            self._not_prose(block.text)
            return
        term = self.prose(block.text, "term", place)
        name = term.text.string
        self.begin(name)
        self.lead = term
        if block.in_glossary:
            self.page.anchor(name, "term", block.text, name)
            self.names.fragment(sphinx_id(f"term-{name}"), block.text.span())

    def _title(self, block: tree.Title, place: Place) -> None:
        if place.takes_titles:
            self.levels.enter(block)
        elif not place.unknown:
            message = (
                "This title lands inside a list, table or directive, where readers lose it. "
                "Move it out, or use '.. rubric::'."
            )
            self.page.report("MisplacedBlock", block.text, message)
        level = self.levels.current or 1
        self.tree.section(level)
        text, marks = self.phrases.read(block.text)
        title = text.string
        self.begin(title)
        heading = self.add(text, marks, "heading", place)
        heading.level, heading.source = level, block.text
        heading.adornments = tuple([line for line in block.adornments if isinstance(line, Typed)])
        if self.reading.title is None:
            self.reading.title = title
        # A section is named before substitutions are made, so its ID is the same in every variant.
        name = fully_normalize_name(self.phrases.section_name(block.text.string))
        self.names.section(name, block.text.span(), title)
        self.label_title(block.text, heading)

    def label_title(self, typed: Text, heading: Prose) -> None:
        page, conf = self.page, self.page.options.conf
        if not conf.has_extension("sphinx.ext.autosectionlabel"):
            return
        if heading.level <= (conf.autosectionlabel_maxdepth or heading.level):
            prefix = f"{page.name}:" * conf.autosectionlabel_prefix_document
            label = fully_normalize_name(prefix + typed.string)
            may_repeat = suppresses(conf, "autosectionlabel", page.name)
            page.anchor(label, "repeatable" if may_repeat else "label", typed, heading.text.string)

    def _sample(self, block: tree.Sample, place: Place) -> None:
        self.begin(led="sample")
        code = self.code(block.text, None if place.unknown else _USE_A_CODE_BLOCK)
        if block.include:
            code.details = of_options(self.page, block.include)

    def _target(self, block: tree.Target) -> None:
        names, link = self.names, block.link
        if not block.name:
            names.anonymous_targets.append(block.at)
        if link is None:
            if block.name:
                names.label(block.name, block.at)
            else:
                self.phrases.links.define("", Destination(""))
            return
        found = self.link(link, DEFINITION)
        for name in [*(label for label, _ in names.waiting if block.name), block.name]:
            self.phrases.links.define(name, found)
        if block.name and not found.is_address:
            names.alias(block.name, block.at, found.value)
        elif block.name:
            names.link(block.name, block.at, "".join(link.string.split()))

    def _group(self, block: tree.Group, place: Place) -> None:
        kind = block.kind
        if kind == "quote":  # Writers often indent a list under its lead-in.
            with self.tree.inside("quote", block.marker):
                self.blocks(block.children, place.inside("quote"))
            self.lead = None
        elif kind == "lines":
            self.begin()
            with self.tree.inside("group", kind):
                self.contents(block.children, place)
        else:
            if kind in ("bullets", "numbers"):
                self.begin(led="list")
            numbering = block.marker if kind == "numbers" else ""
            with self.tree.inside("list", kind, _first_number(block) if numbering else 0):
                self.contents(block.children, place.inside("list")._replace(numbering=numbering))

    def _item(self, block: tree.Item, place: Place) -> None:
        children = block.children
        self.lead = None
        with self.tree.inside("item", block.state or place.numbering, at=block.at):
            if children and type(children[0]) is tree.Paragraph:
                self._paragraph(children[0], place.inside(kind="item"))
                children = children[1:]
            self.blocks(children, place)

    def note(self, block: tree.Note) -> None:
        self.names.note(block.label, block.at)

    def _table(self, block: tree.Table, place: Place) -> None:
        self.begin()
        inner = place.inside("table")
        with self.tree.inside("table"):
            for row, blocks in groupby(block.children, _row_of):
                if row is None:
                    self.blocks(list(blocks), inner)
                    continue
                with self.tree.inside("row", "header" if row[1] else ""):
                    self.blocks(list(blocks), inner)
        self.lead = None

    def _definition(self, block: tree.Definition, place: Place) -> None:
        self.names.attach_labels()
        if block.directive.kind.family == "image":
            self._read_directive(self, block.directive, place)
            self.tree.innermost.children[-1].details += (DEFINITION,)
        else:
            self.phrases.check_definition(block)


def _first_number(block: tree.Group) -> int:
    item = next((child for child in block.children if isinstance(child, tree.Item)), None)
    typed = re.search(r"\w+|#", item.at.string) if item else None
    if typed is None or typed[0] == "#":
        return 1
    return int(Body.enum.converters[block.marker](typed[0]))


def _row_of(block: tree.Block) -> tuple[int, bool] | None:
    return (block.row, block.is_header) if isinstance(block, tree.Cell) else None
