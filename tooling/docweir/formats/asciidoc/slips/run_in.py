"""Why a line of block markup was read as a part of the text above it, and how to part them."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from docweir.formats.asciidoc.lines import (
    ATTRIBUTES,
    BLANK,
    COMMENT,
    CONTINUATION,
    DELIMITER,
    HEADING,
    Line,
)
from docweir.formats.asciidoc.slips.block_syntax import Printed
from docweir.formats.asciidoc.slips.page import PageSlips, changes, first_above, line_before
from docweir.formats.asciidoc.slips.slip import quote
from docweir.formats.asciidoc.tree import Cell
from docweir.model import Change
from docweir.source import Span, Text

_RUNS_IN, _PLUS = "MissingBlankLine", "StrayContinuation"
_FARTHEST = 400  # How many lines up a cause is looked for.


def report_in_cell(page: PageSlips, cell: Cell, text: Text, printed: Printed) -> None:
    span = text.span(printed.start, printed.end)
    if not printed.noun and printed.kind not in ("continuation", "code"):
        page.report(printed.check, span, printed.message)
        return
    advice, fix = "Start the cell with 'a|'.", _as_asciidoc(page, cell)
    if printed.kind == "continuation":
        advice, fix = "Part its paragraphs with a blank line.", []
    elif printed.kind == "code":
        advice, fix = "Start the cell with 'a|', and put code between two lines of '----'.", []
    elif printed.start:
        advice, fix = "Start the cell with 'a|', and put a blank line before this one.", []
    seen = f"Readers see {quote(printed.line)} as typed, because a plain cell holds only text."
    page.report("BlockInCell", span, f"{seen} {advice}", fix, is_guess=printed.kind == "code")


def report_cut_code(page: PageSlips, text: Text) -> bool:
    """Report a bar that cuts a code span in two, and tell whether the text is one half."""
    span = text.span() if text.string.count("`") % 2 else None
    if span is None:
        return False
    typed = page.parser.sources.read(span.path).text
    if re.search(r"(?<!\S)`[^`\s][^`\n]*\| *\Z", typed[max(span.start - 200, 0) : span.start]):
        return True
    bar = re.compile(r" *(\|)[^`\n]*[^`\s]`").match(typed, span.end)
    if bar:
        message = "This bar ends the cell in the middle of its code. Write '\\|' to show a bar."
        page.report("BarInCode", Span(span.path, *bar.span(1)), message)
    return bar is not None


def _as_asciidoc(page: PageSlips, cell: Cell) -> list[Change]:
    start = cell.paragraphs[0].source.span(0, 1)
    if start is None or start.path != cell.span.path:
        return []
    before = page.parser.sources.read(start.path).text[cell.span.start : start.start]
    bar = re.search(r"(?:^|\s)[\d.+*<^>]*(\|)\s*\Z", before)
    offset = cell.span.start + bar.start(1) if bar else 0
    return [Change(Span(start.path, offset, offset), "a")] if bar else []


def report_in_text(page: PageSlips, text: Text, printed: Printed, *, in_list: bool) -> None:
    span = text.span(printed.start, printed.end)
    if span is None:
        return
    lines, index = page.lines_around(span)
    line = lines[index]
    if printed.kind in ("row", "tag") and page.parser.mode.alone:  # It is a part of something.
        return
    is_word = printed.kind == "label" and text.string.isalpha()  # Such as a level of logging.
    if is_word and DELIMITER not in (below.kind for below in lines[index + 1 : index + 3]):
        return
    if index and _is_full_stop(text, printed, lines[index - 1]):
        return
    follows_on = printed.kind in ("continuation", "list", "fence") and any(
        (above.path, above.offset) in page.broken_lines for above in _chain(lines, index)
    )
    # Where no list was broken, each "+" is a slip of its own, and takes an edit of its own.
    if printed.kind != "continuation" or _follows_a_list(lines, index):
        page.broken_lines.add((line.path, line.offset))
    if follows_on or _closes_a_fence(page, text, printed, line):
        return
    if printed.kind == "continuation":
        _report_plus(page, lines, index, span, in_list=in_list)
        return
    if not printed.noun:
        page.report(printed.check, span, printed.message, changes(text, printed.fix))
        return
    seen = f"Readers see {quote(printed.line)} as typed"
    top = first_above(lines, index, ATTRIBUTES, COMMENT)
    follows_text = top == 0 or lines[top - 1].kind not in (BLANK, CONTINUATION)
    if printed.kind == "term" and (line.list_type != "dlist" or not printed.start):
        advice = "A term cannot have a list's marker too. Drop the marker, or one ':'."
        if not line.list_type:
            advice = "Put a space after it, or drop one ':'."
        seen = f"Readers see the '::' in {quote(printed.line)} as typed"
        page.report("MalformedList", span, f"{seen}. {advice}")
    elif line.place.start < span.start and printed.kind not in ("list", "term"):
        advice = f"The {printed.noun} must start in the first column."
        page.report("UnexpectedIndent", span, f"{seen}. {advice}")
    elif printed.start or (in_list and follows_text):
        _report_joined(page, line, lines[top], printed, in_list=in_list)
    elif printed.kind == "heading":
        advice = "Close the block or the list before it, or put '[discrete]' above it."
        message = f"{seen}, because a section cannot start inside a block. {advice}"
        page.report("MisplacedBlock", span, message)
    else:
        page.report(_RUNS_IN, span, f"{seen}. Put a blank line before the {printed.noun}.")


def _is_full_stop(text: Text, printed: Printed, above: Line) -> bool:
    """Tell whether a list's marker really closes a sentence whose last words are conditional."""
    before, after = text.string[: printed.start].rstrip(), text.string[printed.end :]
    is_open = bool(before) and not before.rstrip("*_").endswith((".", ":", "!", "?"))
    is_alone = printed.line.startswith(". ") and "\n. " not in after
    return is_open and is_alone and above.string.startswith(("endif::", "ifdef::", "ifndef::"))


def _closes_a_fence(page: PageSlips, text: Text, printed: Printed, line: Line) -> bool:
    """Tell whether a wrong delimiter is the second of a pair, which is one slip."""
    if printed.kind != "fence" or text.string.split("\n").count(printed.line) != 1:
        return False
    page.open_fences ^= {(line.path, printed.line)}
    return (line.path, printed.line) not in page.open_fences


def _report_joined(
    page: PageSlips, line: Line, top: Line, printed: Printed, *, in_list: bool
) -> None:
    """Report a line that needs a gap before `top`, the first of its attributes and comments."""
    span = line.place
    seen = f"Readers see {quote(printed.line)} as typed, inside the text above it."
    attaches = in_list and printed.kind in ("admonition", "macro")
    gap, name = ("+", "a line with '+'") if attaches else ("", "a blank line")
    advice = f"Put {name} before the {printed.noun}."
    if line.string.startswith("include::"):  # Its `leveloffset` makes an attribute entry.
        advice = f"Put {name} before this include."
    elif top.offset == 0 and (include := _tight_include(page, top.path)):
        span, top, advice = include.place, include, f"Put {name} before this include."
    # In a list, a title may be for the item's next block or for one after the list.
    is_plain = not (in_list and printed.kind in ("title", "delimiter", "attributes"))
    page.report(_RUNS_IN, span, f"{seen} {advice}", [line_before(top, gap)] if is_plain else ())


def _tight_include(page: PageSlips, path: str) -> Line | None:
    """Return the directive that includes `path` with no blank line before it."""
    for inclusion in page.parser.reading.inclusions:
        if inclusion.path == path and inclusion.directive.end:
            lines, index = page.lines_around(inclusion.directive)
            is_tight = index and lines[index - 1].kind != BLANK
            if is_tight and lines[index].string.startswith("include::"):
                return lines[index]
    return None


def _chain(lines: list[Line], index: int) -> Iterator[Line]:
    """Yield the lines above `index` up to a blank one, passing over delimited blocks."""
    closer = None
    for line in reversed(lines[max(index - _FARTHEST, 0) : index]):
        if closer:
            closer = None if line.string == closer else closer
        elif line.kind == BLANK:
            return
        else:
            closer = line.string if line.kind == DELIMITER else None
            yield line


def _follows_a_list(lines: list[Line], index: int) -> bool:
    """Tell whether the blocks right above `index` were meant to continue a list item."""
    chain = list(_chain(lines, index))
    top = lines.index(chain[-1], max(index - _FARTHEST, 0)) if chain else index
    return any(line.list_type for line in (*chain, *_chain(lines, first_above(lines, top, BLANK))))


def _report_plus(
    page: PageSlips, lines: list[Line], index: int, span: Span, *, in_list: bool
) -> None:
    line, seen = lines[index], "Readers see this '+'"
    above = takewhile(
        lambda x: x.kind != HEADING or x.string[0] != "=",
        reversed(lines[max(index - _FARTHEST, 0) : index]),
    )
    if line.is_indented:
        page.report(_PLUS, span, f"{seen}. A continuation must stand in the first column.")
    elif in_list and index and lines[index - 1].kind == CONTINUATION:
        page.report(_PLUS, span, f"{seen}, because it is the second in a row. Remove it.")
    elif any(
        x.list_type or x.string.startswith(("include::", "ifdef::", "ifndef::")) for x in above
    ):
        message = (
            f"{seen}, because no list is open here for it to continue. Join each block between "
            "the item and here with a '+' of its own, or replace this one with a blank line."
        )
        page.report(_PLUS, span, message)
    elif not page.parser.mode.alone or any(
        x.kind == HEADING for x in islice(lines, min(index, _FARTHEST))
    ):
        message = f"{seen}, because there is no list item to continue. Use a blank line instead."
        is_own_page = line.path == page.parser.path and line.string == "+"
        page.report(_PLUS, span, message, [Change(line.place, "")] if is_own_page else ())
