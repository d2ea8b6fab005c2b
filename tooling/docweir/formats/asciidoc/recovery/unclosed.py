"""Reporting a delimiter that has no partner, and how to read on as if it had one."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from docweir.formats.asciidoc.blocks.parser import Parser
from docweir.formats.asciidoc.delimiters import CONTAINERS, LABEL, kind_of
from docweir.formats.asciidoc.lexer import KEYWORDS, Repairs, lex, looks_like_directive
from docweir.formats.asciidoc.lines import (
    ATTRIBUTES,
    BLANK,
    CONTINUATION,
    DELIMITER,
    HEADING,
    TITLE,
    Line,
)
from docweir.formats.asciidoc.outline import outline
from docweir.formats.asciidoc.recovery.pairing import Culprit, Delimiter, find_culprit, find_nested
from docweir.model import Change, Problem, RuleName
from docweir.source import SourceFile

_STYLES = f"source|listing|literal|quote|verse|example|sidebar|{LABEL}"
_BLOCK_ATTRIBUTES = rf"\[(?:(?:{_STYLES})[],%#.]|%\w|(?:cols|options|subs)=)"
_LEAD_IN = (BLANK, ATTRIBUTES, TITLE, CONTINUATION)
_CONDITIONALS = tuple(f"{keyword}::" for keyword in KEYWORDS if keyword != "include")


class Stray(NamedTuple):
    line: Line
    problem: Problem
    repairs: Repairs  # For its file.


def find_stray(parser: Parser, lines: Sequence[Line]) -> Stray | None:
    """Return the first delimiter among `lines` that lacks its partner, if any does."""
    delimiters = list(_delimiters(parser, lines))
    culprit = find_culprit(delimiters)
    if nested := find_nested(delimiters, is_troubled=culprit is not None):
        return _report_nested(parser, delimiters, *nested)
    if culprit is None:
        return None
    line = culprit.stray.line
    file = parser.sources.read(line.path)
    is_harmless = False
    if culprit.meant:
        other, line = sorted((line, culprit.meant.line), key=lambda each: len(each.string))
        message = (
            f"This '{line.string}' is longer than its partner at {parser.where(other.place)}, so "
            "the block runs on over the text after it. Give both the same length."
        )
        repairs: Repairs = {_index(file, line): [other.string]}
    elif spoilt := _spoilt_partner(file, culprit.stray):
        partner, (line, meant) = line, spoilt
        message = (
            f"This '{partner.string}' has other characters on its line, so it does not pair up "
            f"with the one at {parser.where(partner.place)}. Put it on a line of its own."
        )
        repairs = {_index(file, line): meant}
    elif culprit.stray.looks_closing and (lead := _lead_of_unopened(file, line)):
        message = (
            f"This '{line.string}' ends a block that nothing opens, so readers do not get the "
            f"block. Add '{line.string}' after {parser.where(lead.place)}."
        )
        repairs = {_index(file, lead): [lead.string, line.string]}
    else:
        is_last = line is next(each for each in reversed(lines) if each.string)
        message = _unpaired_message(parser, culprit, is_last)
        repairs = _repairs_without(culprit.stray, file)
        # An open block has no look of its own, and the block around it keeps it from headings.
        is_harmless = culprit.stray.kind == "open" and bool(culprit.limit) and not culprit.taken
    problem = Problem(RuleName.UNCLOSED_BLOCK, line.place, message)
    return Stray(line, problem.uncertain(is_harmless), repairs)


def _report_nested(
    parser: Parser, delimiters: Sequence[Delimiter], opener: Line, inner: Line, closer: Line
) -> Stray:
    longer, taken = opener.string, {delimiter.line.string for delimiter in delimiters}
    while longer in taken:
        longer += longer[-1]
    can_grow = opener.string not in ("--", "```")
    advice = f"Give this block a longer delimiter, such as '{longer}'."
    message = (
        f"The block at {parser.where(inner.place)} is nested in this one and has the same "
        f"delimiter, so it ends this block instead, and readers get its text outside both. "
        f"{advice if can_grow else 'Give one of them another delimiter.'}"
    )
    file = parser.sources.read(opener.path)
    repairs = {_index(file, line): [longer] * can_grow for line in (opener, closer)}
    fix = tuple(Change(line.place, longer) for line in (opener, closer)) if can_grow else ()
    return Stray(opener, Problem(RuleName.UNCLOSED_BLOCK, opener.place, message, fix), repairs)


def _delimiters(parser: Parser, lines: Sequence[Line]) -> Iterator[Delimiter]:
    headings, lost_opener = 0, False
    for index, line in enumerate(lines):
        before = lines[index - 1] if index else None
        typed = before.string if before and before.kind == ATTRIBUTES else ""
        is_announced = bool(typed and re.match(_BLOCK_ATTRIBUTES, typed))
        if _is_heading(line, before):
            headings, lost_opener = headings + 1, False
        if line.kind != DELIMITER or line in parser.not_delimiters:
            lost_opener |= is_announced and line.kind not in (ATTRIBUTES, TITLE)
            continue
        leads_in = before is None or before.kind in _LEAD_IN
        leads_out = index + 1 == len(lines) or _follows_a_block(lines[index + 1])
        if leads_out and index > 1 and lines[index - 2].kind not in _LEAD_IN:
            is_announced = False  # The attributes are the end of a sample.
        kind = kind_of(line.string, before.style if before and typed else None)
        # In code, the line before a closer may well start with a dot.
        is_titled = before is not None and before.kind == TITLE and kind in (*CONTAINERS, "table")
        yield Delimiter(
            line,
            kind,
            headings,
            _branch_of(parser.sources.read(line.path), line),
            is_announced or is_titled,
            follows_lost_opener=lost_opener and not leads_in,
            looks_opening=leads_in and not leads_out,
            looks_closing=(leads_out and not typed) or (lost_opener and not leads_in),
        )
        lost_opener = False


def _is_heading(line: Line, before: Line | None) -> bool:
    """Tell whether the line would be a heading outside a block. With "#", it is likelier code."""
    if line.kind != HEADING or line.string[0] != "=":
        return False
    if before and before.kind == ATTRIBUTES:
        return not re.match(_BLOCK_ATTRIBUTES, before.string)
    return before is None or before.kind == BLANK


def _follows_a_block(line: Line) -> bool:
    return line.kind in (BLANK, CONTINUATION) or line.list_type == "colist"


def _index(file: SourceFile, line: Line) -> int:
    return file.position(line.offset)[0] - 1


def _branch_of(file: SourceFile, line: Line) -> int:
    """Return where the innermost conditional around a line starts, or -1."""
    around = (b.directive.start for b in outline(file).branches if b.body.contains(line.place))
    return max(around, default=-1)


def _spoilt_partner(file: SourceFile, stray: Delimiter) -> tuple[Line, list[str]] | None:
    """Return a line that would be the partner but for what else is on it, and what it should be."""
    fence, index = stray.line.string, _index(file, stray.line)
    if len(fence) < 4 or stray.kind == "comment":
        return None
    other = f"[^{re.escape(fence)}]"
    before = r"\+|\[.*\]" if stray.looks_closing else rf"{other}*[\w.)\]`]"
    spoilt = re.compile(rf"({before}) ?{re.escape(fence)}|{re.escape(fence)}{other}{{1,2}}")
    typed = lex(file).lines
    lines = reversed(typed[:index]) if stray.looks_closing else typed[index + 1 :]
    for line in takewhile(lambda each: each.string != fence, lines):
        if found := spoilt.fullmatch(line.string):
            return line, [found[1], fence] if found[1] else [fence]
    return None


def _lead_of_unopened(file: SourceFile, closer: Line) -> Line | None:
    """Return the attributes, title or "+" that announce a block which lacks its first delimiter."""
    lines = lex(file).lines
    for index in reversed(range(_index(file, closer) - 1)):
        line, following = lines[index], lines[index + 1]
        if following.kind == DELIMITER or following.string.startswith(_CONDITIONALS):
            return None
        if _is_heading(following, line):
            return None
        is_plain = following.kind != BLANK and not following.list_type
        if (is_plain and line.kind in (TITLE, CONTINUATION)) or re.match(
            _BLOCK_ATTRIBUTES, line.string
        ):
            return line
    return None


def _unpaired_message(parser: Parser, culprit: Culprit, is_last: bool) -> str:
    stray, closer = culprit.stray, culprit.stray.line.closer
    if culprit.taken:
        effect = f"it pairs up with the one at {parser.where(culprit.taken.line.place)}"
    elif culprit.limit:
        end = parser.where(culprit.limit.line.place)
        effect = f"it runs on until the block around it ends, at {end}"
    elif stray.kind == "comment":
        effect = "readers lose all the text after it"
    elif is_last:
        effect = "readers get an empty block"
    else:
        effect = "readers get all the text after it inside the block"
    if stray.looks_closing:
        cause, advice = "has no block to close", "Remove it"
    else:
        cause, advice = "is never closed", f"Add '{closer}' after the block"
    if stray.branch >= 0 or stray.looks_closing:
        advice += ", or put both delimiters under the same condition"
    return f"This '{closer}' {cause}, so {effect}. {advice}."


def _repairs_without(stray: Delimiter, file: SourceFile) -> Repairs:
    """Return repairs that leave out the delimiter, and any code that seems to belong to it."""
    index = _index(file, stray.line)
    if stray.kind in CONTAINERS or stray.looks_closing:
        return {index: [""] if stray.looks_closing else []}
    repairs: dict[int, list[str]] = {index: [stray.line.closer] * 2}
    lines = lex(file).lines
    for number, line in enumerate(lines[index + 1 :], index + 1):
        if _ends_code(line, lines[number - 1]):
            break
        if line.string and not looks_like_directive(line.string):
            repairs[number] = []
        elif line.string.startswith("include::"):
            repairs[number] = [stray.line.closer, line.string, stray.line.closer]
    return repairs


def _ends_code(line: Line, before: Line) -> bool:
    if line.kind in (DELIMITER, CONTINUATION) or line.list_type == "colist":
        return True
    if before.kind != BLANK:
        return False
    if line.kind in (ATTRIBUTES, TITLE) or line.string.startswith(("= ", "==", "include::")):
        return True
    return line.marker[:1] in ("*", ".") and not line.is_indented
