"""Finding what an `include` directive brings in."""

import codecs
from collections.abc import Mapping, Sequence

from msgspec import Struct

from docweir.formats.asciidoc.indentation import reindent
from docweir.formats.asciidoc.inline.parse import substitute_attributes
from docweir.formats.asciidoc.inline.xrefs import SOURCE_SUFFIXES
from docweir.formats.asciidoc.lexer import Chunk, Directive, Tokens, lex
from docweir.formats.asciidoc.lines import ENTRY, AttributeEntry, DerivedLine, Line, derived
from docweir.formats.asciidoc.numerals import integer
from docweir.formats.asciidoc.outline import repairs_of
from docweir.formats.asciidoc.outline.context import find_context
from docweir.formats.asciidoc.preprocess import selection
from docweir.formats.asciidoc.state import NO_NETWORK, ParserState
from docweir.layout import Unresolved
from docweir.model import Anchor, Inclusion, RuleName
from docweir.source import SourceFile, Span, StandIn, Text

_SELECTORS = ("lines", "tag", "tags")
_CODE_DELIMITERS = ("----", "....", "```")
_LOST = "lose the included text"
_Given = Mapping[str, str]  # The attributes of an include.


class Included(Struct, gc=False):
    path: str  # As the includes spell it; the file's own includes start from here.
    identity: tuple[str, ...]  # Equal for the same lines of the same file.
    chunks: list[Chunk]


def whole_file(page: ParserState, path: str) -> Included:
    """Open a page, or a file of attributes."""
    file = page.sources.read(path)
    return Included(path, (file.path,), _chunks(page, file, lex(file), None, {}))


def find_included(page: ParserState, directive: Directive, including: str) -> Included | str:
    """Return what `directive` includes, or the line that Asciidoctor prints instead, if any."""
    place = directive.line.place
    target, undefined, dropped = substitute_attributes(directive.target, page.store)
    if dropped:
        return ""
    listed = directive.attributes or page.expand_list(directive.brackets)
    if page.is_remote(target.string) and target.string[:2] != "//":
        message = f"Readers see a link instead of the included text: {NO_NETWORK}"
        # The team's own build may fetch it. In a component, it is like any text from elsewhere.
        rule = RuleName.OTHER_COMPONENT if page.conventions.resource_ids else RuleName.MISSING_FILE
        page.guess(rule, place, message)
        _note_unread(page, place)
        return f"link:{target.string}[role=include]"
    path = page.layout.include(target.string, including)
    state = page.sources.locate(path).state if isinstance(path, str) else "missing"
    if isinstance(path, str) and state == "file":
        if refusal := page.layout.admission.refusal(path, None if page.mode.alone else page.path):
            page.report_missing(place, _LOST, refusal)
            page.reading.inclusions.append(Inclusion(place, page.sources.locate(path).path))
            page.missing_includes.add(place)
            return ""
        return _open(page, directive, path, listed.values)
    if state != "outside" and "optional" in listed.options:
        return ""
    if undefined:
        page.undefined += undefined
    elif isinstance(path, Unresolved):
        page.report_unresolved(RuleName.MISSING_FILE, place, _LOST, path)
        if path.is_foreign:
            _note_unread(page, place)
    else:
        page.report_no_file(place, _LOST, path)
        if page.sources.seems_generated(path):
            _note_unread(page, place, is_generated=True)
    if text := page.layout.unresolved_include(target.string, including, page.path):
        return text
    shown = f"include::{target.string}[{directive.brackets.string}]"
    return f"Unresolved directive in {page.from_folder(including)} - {shown}"


def _note_unread(page: ParserState, place: Span, *, is_generated: bool = False) -> None:
    """Note that the team's own build includes a text here, which may define anything."""
    if not _is_in_code(page.sources.read(place.path), place):
        page.lacks_unread_text = True
        page.lacks_generated_text |= is_generated
        page.reading.anchors.append(Anchor("", "unread", place))


def _is_in_code(file: SourceFile, place: Span) -> bool:
    """Tell whether a line is in a block of code, where no text defines an ID or an attribute."""
    for line, delimiters in zip(lex(file).lines, find_context(file).open_blocks, strict=False):
        if line.place == place:
            return any(delimiter.startswith(_CODE_DELIMITERS) for delimiter in delimiters)
    return False


def _open(
    page: ParserState, directive: Directive, path: str, values: Mapping[str, Text]
) -> Included:
    given = {name: value.string for name, value in values.items()}
    encoding = _encoding(page, directive, given["encoding"]) if "encoding" in given else ""
    if "depth" in given:
        message = "docweir follows the includes in this file to any depth. Remove 'depth'."
        page.unsupported(directive.line.place, message)
    file = page.sources.read_as(path, encoding) if encoding else page.sources.read(path)
    page.last_include_of[file.path] = directive.line.place
    page.count_characters(len(file.text))
    tokens = lex(file, is_asciidoc=path.endswith(SOURCE_SUFFIXES))
    indexes = _selected(page, directive, file, given)
    taken = None if indexes is None else _ranges(indexes)
    inclusion = Inclusion(directive.line.place, file.path, encoding=encoding, lines=taken)
    page.reading.inclusions.append(inclusion)
    if tokens.is_asciidoc and (indexes is None or "**" in given.get("tags", "").split(";")):
        page.included.add(page.from_folder(path).rpartition(".")[0])
    chunks = _chunks(page, file, tokens, indexes, given)
    if chunks and "leveloffset" in given:
        offsets = given["leveloffset"], page.store.get("leveloffset")
        opening, closing = _level_offset_entries(directive.line, *offsets)
        chunks = [opening, *chunks, closing]
    parts = (f"{name}={given[name]}" for name in _SELECTORS if name in given)
    identity = (file.path, *parts)
    if identity in page.opened:
        page.count_repeats(len(tokens.lines if indexes is None else indexes))
    page.opened.add(identity)
    return Included(path, identity, chunks)


def _ranges(indexes: list[int]) -> tuple[tuple[int, int], ...]:
    """Return the start and the exclusive end of each run of consecutive numbers."""
    chosen = set(indexes)
    starts = sorted(index for index in chosen if index - 1 not in chosen)
    ends = sorted(index + 1 for index in chosen if index + 1 not in chosen)
    return tuple(zip(starts, ends, strict=True))


def _encoding(page: ParserState, directive: Directive, name: str) -> str:
    """Return the encoding, or "" for UTF-8. As in Asciidoctor, an unknown one counts as UTF-8."""
    try:
        " ".encode(name)
    except (LookupError, ValueError):
        message = f"docweir knows no encoding '{name}'. Name one such as ISO-8859-1 or UTF-16LE."
        page.unsupported(directive.line.place, message)
        return ""
    return "" if codecs.lookup(name).name == "utf-8" else name


def _chunks(
    page: ParserState, file: SourceFile, tokens: Tokens, indexes: list[int] | None, given: _Given
) -> list[Chunk]:
    repairs = repairs_of(file) if page.mode.recover and tokens.is_asciidoc else {}
    if file.path in page.mode.repairs:
        repairs = {**repairs, **page.mode.repairs[file.path]}
    if indexes is None and not repairs and "indent" not in given:
        return tokens.chunks
    lines: Sequence[Line] = tokens.select(indexes, repairs)
    if "indent" in given:
        lines = reindent(lines, integer(given["indent"]), page.store.number("tabsize"))
    return tokens.chunks_of(lines)


def _level_offset_entries(directive: Line, offset: str, before: str | None) -> tuple[Chunk, Chunk]:
    """Return the lines that Asciidoctor puts around the text. They end a paragraph or an item."""
    place = directive.place
    blank = derived(StandIn("", place), place)
    return (_offset_entry(offset.strip(), place), blank), (blank, _offset_entry(before, place))


def _offset_entry(value: str | None, place: Span) -> Line:
    string = ":leveloffset!:" if value is None else f":leveloffset: {value}".rstrip()
    name, text = StandIn("leveloffset", place), StandIn(string, place)
    entry = AttributeEntry(name.string, name, StandIn(value or "", place), value is None)
    return DerivedLine(string, place.path, place.start, place, ENTRY, entry=entry, text=text)


def _selected(
    page: ParserState, directive: Directive, file: SourceFile, given: _Given
) -> list[int] | None:
    place = directive.line.place
    if given.keys().isdisjoint(_SELECTORS):
        return None
    if "lines" in given:
        indexes = selection.by_numbers(given["lines"], len(file.lines))
        if indexes == []:
            cause = f"'{file.path}' ends at line {len(file.lines)}. Correct 'lines'."
            page.report_missing(place, _LOST, cause)
            page.missing_includes.add(place)
        return indexes
    tagged = selection.by_tags(given.get("tag", given.get("tags", "")), file.lines)
    if tagged is None:
        return None
    for name in tagged.missing:
        page.missing_includes.add(place)
        if "{" not in name:  # Or else the cause is an undefined attribute.
            advice = page.hint(name, tagged.known) or " Correct the name, or add the tag."
            page.report_missing(place, _LOST, f"'{file.path}' has no tag '{name}'.{advice}")
    for name in tagged.unclosed:
        cause = f"The tag '{name}' runs on to the end of '{file.path}'"
        page.guess(
            RuleName.MISSING_FILE, place, f"{cause}. Add 'end::{name}[]' where it should stop."
        )
    return tagged.indexes
