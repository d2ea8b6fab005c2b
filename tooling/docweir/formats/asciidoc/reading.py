"""Reading a page from its first line to its last, for the build and for lint."""

from collections.abc import Sequence

from msgspec.structs import replace

from docweir.formats.asciidoc.attributes import editor_config, placeholders
from docweir.formats.asciidoc.blocks.metadata import read_metadata
from docweir.formats.asciidoc.blocks.parser import Metadata, Parser
from docweir.formats.asciidoc.blocks.precedence import choose
from docweir.formats.asciidoc.blocks.sections import read_document
from docweir.formats.asciidoc.chapters import place_anchors
from docweir.formats.asciidoc.lexer import lex
from docweir.formats.asciidoc.lines import Line, join
from docweir.formats.asciidoc.options import Options
from docweir.formats.asciidoc.page_tree import PageTree
from docweir.formats.asciidoc.preprocess.includes import whole_file
from docweir.formats.asciidoc.preprocess.preprocessor import Preprocessor
from docweir.formats.asciidoc.slips import find_slips
from docweir.formats.asciidoc.state import Mode
from docweir.formats.asciidoc.tree import Document
from docweir.model import Inclusion, Problem, Reading, RuleName
from docweir.source import Span, Text

# Each open block costs another reading of the page.
_MOST_OPEN_BLOCKS = 20
_MOST_LINES_READ_AGAIN = 500_000


def parse(path: str, options: Options) -> Document:
    """Return the page as Asciidoctor reads it."""
    return parse_with(Parser(path, options, Mode(), choose))


def parse_with(parser: Parser) -> Document:
    document, _ = read_with(parser)
    if parser.conventions.resource_ids:
        parser.references.xrefs(document)  # It reports those that name no page.
    document.problems = parser.problems()
    if parser.doubtful:
        problems = read_page(parser.path, parser.options).problems
        document.problems += [p for p in problems if p.rule == RuleName.UNCLOSED_BLOCK]
    return document


def read_page(
    path: str,
    options: Options,
    *,
    alone: bool = False,
    forced: frozenset[Span] = frozenset(),
    recover: bool = True,
) -> Reading:
    """Read what lint needs of a page.

    `alone` is for a file that no book reaches, and `forced` has conditions to take as true.
    Unless `recover` is false, each mistake is reported and then read as it was meant.
    """
    mode = Mode(recover=recover, alone=alone, forced=forced)
    open_blocks: list[Problem] = []
    while True:
        parser = Parser(path, options, mode, choose)
        document, lines = read_with(parser)
        needs_repair = recover and parser.doubtful
        repaired = _repair_open_block(parser, lines, open_blocks) if needs_repair else None
        if repaired is None:
            break
        mode = repaired
    reading = parser.reading
    tree = PageTree(document)
    reading.root, reading.labels = tree.root, tree.labels
    reading.references += parser.references.xrefs(document)
    reading.problems = open_blocks + parser.problems()
    if recover:
        reading.problems = find_slips(parser, document, reading.problems)
    reading.title = document.title.plain if document.title else document.front_matter_title
    reading.permalink = document.permalink
    if alone:
        reading.references.clear()
    # These point back at the parser, and would keep the page in memory until a collection.
    del parser.callouts, parser.references
    return reading


def read_attributes(options: Options) -> dict[str, Text]:
    """Read the values that the settings and the attribute files give, as readers see them."""
    path = options.attribute_files[0] if options.attribute_files else "."
    parser = Parser(path, options, Mode(recover=True), choose)
    read_attribute_files(parser)
    return dict(parser.store.written)


def read_attribute_files(parser: Parser) -> None:
    root = parser.sources.root.as_posix()
    for path in parser.options.attribute_files:
        if not editor_config.applies_to(path, parser.path):
            continue
        file = whole_file(parser, path)
        parser.reading.inclusions.append(Inclusion(Span(file.identity[0], 0, 0), file.identity[0]))
        cursor = Preprocessor(parser, file)
        with (
            parser.naming_the_line(),
            editor_config.reading_attribute_file(parser.store, path, root),
        ):
            while read_metadata(parser, cursor, Metadata()) is not None:
                cursor.index += 1
    parser.comments.take()


def read_with(parser: Parser) -> tuple[Document, list[Line]]:
    """Read the page, and its lines with every directive resolved."""
    read_attribute_files(parser)
    file = parser.sources.read(parser.path)
    document = Document(
        context="document", span=Span(file.path, 0, 0), path=parser.path, layout=parser.layout
    )
    cursor = Preprocessor(parser, whole_file(parser, parser.path))
    tokens = lex(file)
    front_matter = tokens.lines[1 : tokens.body - 1] if tokens.body else []
    if front_matter:
        parser.store.set("front-matter", join(front_matter).string)
    with parser.naming_the_line():
        read_document(parser, cursor, document)
    parser.callouts.expect_no_list()
    known = parser.options.is_placeholder, parser.store.written, parser.sources
    parser.undefined = [use for use in parser.undefined if not placeholders.is_meant(use, *known)]
    document.front_matter_title = _front_matter_value(front_matter, "title")
    document.permalink = _front_matter_value(front_matter, "permalink")
    document.page = parser.layout.page_name(parser.path)
    document.included = frozenset(parser.included)
    document.media = parser.media
    document.anchors = parser.reading.anchors
    place_anchors(document, parser.layout.split_level(parser.path))
    return document, cursor.lines


def _front_matter_value(lines: Sequence[Line], key: str) -> str | None:
    for line in lines:
        if line.string.startswith(f"{key}:"):
            value = line.string[len(key) + 1 :].strip()
            if value[:1] in ("'", '"'):
                return value[1:].rpartition(value[0])[0] or None
            return value.partition(" #")[0].rstrip() or None
    return None


def _repair_open_block(parser: Parser, lines: list[Line], found: list[Problem]) -> Mode | None:
    """Add the first open block to `found`, and return the mode for reading past it."""
    from docweir.formats.asciidoc.recovery.unclosed import find_stray  # Few pages need it.

    if len(found) >= _MOST_OPEN_BLOCKS or len(found) * len(lines) > _MOST_LINES_READ_AGAIN:
        return None
    strays = (find_stray(parser, run) for run in (lines, *parser.cell_lines))
    stray = next(filter(None, strays), None)
    if stray is None or stray.problem in found:
        return None
    found.append(stray.problem)
    repairs, path = parser.mode.repairs, stray.line.path
    return replace(
        parser.mode, repairs={**repairs, path: {**repairs.get(path, {}), **stray.repairs}}
    )
