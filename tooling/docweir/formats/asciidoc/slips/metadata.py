"""Titles and attribute lines that have no effect, so that readers lose them."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from docweir.formats.asciidoc.delimiters import ADMONITIONS, LABEL
from docweir.formats.asciidoc.lines import (
    ATTRIBUTES,
    BLANK,
    COMMENT,
    CONTINUATION,
    DELIMITER,
    TITLE,
    Line,
)
from docweir.formats.asciidoc.slips.page import PageSlips, line_before
from docweir.formats.asciidoc.slips.registry import BlockCheck
from docweir.formats.asciidoc.slips.slip import BlockSlip, quote
from docweir.formats.asciidoc.tree import Block
from docweir.memo import Memo
from docweir.model import Change, nearest
from docweir.source import Span

_SYNONYMS = {
    "INFO": "NOTE",
    "INFORMATION": "NOTE",
    "HINT": "TIP",
    "WARN": "WARNING",
    "DANGER": "WARNING",
    "ATTENTION": "IMPORTANT",
}
_ADMONITION, _LOST = "MalformedAdmonition", "LostAttributes"
_LABEL_LINE = r"\[+[ !.]*([A-Za-z]+)[ :]*\]+"
_CAN_BE_ADMONITIONS = ("paragraph", "example", "open")
# What shows in the page, and not merely in its classes.
_VISIBLE = rf"\[(?:{LABEL})\b|.*\b(?:cols=|header\b|subs=|%collapsible)"
_MISQUOTED = re.compile(r'[\[, ](id|options|subs)=(?:[“”]|"[^"]*\]$|[\w{}+-]+"\]$)')
_SUBSTITUTED = r"(?<![$\\{])\{[\w-]+\}|[_*]<|pass:|\*\w.*\*"
_WORDS = r"\[(?:[A-Z][a-z]+\]|\w[\w-]*:? [\w:/ -]*\w[\],.])"  # No style is like these.
_MAY_BRING_A_BLOCK = ("ifdef::", "ifndef::", "ifeval::", "include::")
_Fault = tuple[str, str, str | None]  # The check, the message, and any line to write instead.


@BlockCheck("MalformedAttributes", Block, needs_metadata=True)
def _attribute_lines(_: PageSlips, block: Block) -> Iterator[BlockSlip]:
    for line in block.above or ():
        if line.kind == ATTRIBUTES and (fault := _fault[line.string, block.context]):
            name, message, meant = fault
            yield BlockSlip(line.place, message, [Change(line.place, meant)] if meant else (), name)


@BlockCheck("LostTitle", Block, needs_metadata=True)
def _titles(page: PageSlips, block: Block) -> Iterator[BlockSlip]:
    if not (titles := [line for line in block.above or () if line.kind == TITLE]):
        return
    for first, second in pairwise(titles):
        # An empty list of prerequisites is better left out.
        if (
            first.string != ".Prerequisites"
            and not second.string.endswith(".")
            and _are_neighbours(page, first, second)
        ):
            message = (
                f"Readers do not see the title {quote(first.string[1:])}, because a block has only "
                "one, and the next replaces it. Put some text between them, or drop one."
            )
            yield BlockSlip(first.place, message)
    if block.context == "example" and titles[-1].string[1:].upper() in ADMONITIONS:
        meant = f"[{titles[-1].string[1:].upper()}]"
        message = f"Readers see a numbered example, and no admonition. Write '{meant}'."
        yield BlockSlip(titles[-1].place, message, [Change(titles[-1].place, meant)], _ADMONITION)
    if block.context in ("thematic_break", "page_break"):
        yield BlockSlip(titles[-1].place, "Readers do not see this title: no block follows it.")


@Memo
def _fault(key: tuple[str, str]) -> _Fault | None:
    """Return what is wrong with an attribute line above a block of some context."""
    string, context = key
    if found := _MISQUOTED.search(string):
        message = (
            f"The quotation mark becomes a part of the value of '{found[1]}', which then does "
            "not work. Put the value between two straight double quotes."
        )
        return "MalformedAttributes", message, None
    if context == "admonition" or _is_usual(string, context):
        return None
    found = re.fullmatch(_LABEL_LINE, string)
    meant = found and (_SYNONYMS.get(found[1].upper()) or nearest(found[1], ADMONITIONS, 0.8))
    if found and meant and not (string.startswith("[[") and found[1] != meant):
        return _lost_label(string, context, meant)
    if _is_sentence(string) or (context == "paragraph" and re.match(_WORDS, string)):
        return "AccidentalAttributes", _vanished(string), None
    if string.startswith("[cols=") and context == "paragraph":
        message = "This line is taken for the paragraph's, so no table gets it. Move it to '|==='."
        return _LOST, message, None
    if string == "[discrete]" and context == "paragraph":
        message = "Readers see no heading here. Start the next line with '==' and a space."
        return "MalformedHeading", message, None
    if context in ("paragraph", "example", "quote") and re.match(r"\[ ?source\b", string):
        message = (
            "Readers see this code as prose. Write '[source,language]', and put the code between "
            "two lines of '----'."
        )
        return "CodeAsProse", message, None
    return None


def _is_usual(string: str, context: str) -> bool:
    own = {"listing": ("[source",), "table": ("[cols=",)}.get(context, ())
    is_label = string.startswith("[.") and string[2:-1] in ADMONITIONS
    return string.startswith(("[id=", "[role=", "[#", "[.", *own)) and not is_label


def _lost_label(string: str, context: str, meant: str) -> _Fault:
    fits, fix = context in _CAN_BE_ADMONITIONS, None
    if string != f"[{meant}]":
        cause, fix = f"because of its spelling. Write '[{meant}]'.", f"[{meant}]" if fits else None
    elif fits:
        cause = "because a later line gives the block another style."
    else:
        shown = "as code" if context in ("listing", "literal") else "without a box"
        cause = f"and the block under it {shown}. Put the text between two lines of '===='."
    return _ADMONITION, f"Readers see no {meant} label, {cause}", fix


def _is_sentence(string: str) -> bool:
    """Tell whether a bracket closes before the last one opens, as in "[1] See link:a[b]"."""
    return bool(re.match(r"\[[^\[\]=\"]*\].*\w.*\[", string))


def _vanished(string: str) -> str:
    return (
        f"Readers do not see {quote(string)}: a line in square brackets is taken for the "
        "attributes of the next block. Start it with '{empty}', or put it in a code block."
    )


def _are_neighbours(page: PageSlips, first: Line, second: Line) -> bool:
    """Tell whether no condition or include, which might hold a block, stands between two lines."""
    if first.path != second.path:
        return False
    lines, index = page.lines_around(first.place)
    between = lines[index + 1 : page.lines_around(second.place)[1]]
    return all(line.kind in (BLANK, ATTRIBUTES) for line in between)


def check_unattached(page: PageSlips, above: Sequence[Line]) -> None:
    """Report lines that were read at the end of an item or a block, with no block after them."""
    for sentence in (x for x in above if _is_sentence(x.string)):
        page.report("AccidentalAttributes", sentence.place, _vanished(sentence.string))
    line = next((x for x in above if x.kind == TITLE or re.match(_VISIBLE, x.string)), None)
    if line is None:
        return
    name = "LostTitle" if line.kind == TITLE else _LOST
    lines, top = page.lines_around(above[0].place)
    if line.kind == TITLE and lines[top].offset != above[0].place.start:
        message = (
            f"Readers see an empty cell: with its dot, {quote(line.string)} is a title, and no "
            "block follows it. Start it with '{empty}'."
        )
        page.report(name, line.place, message, [Change(line.place, f"{{empty}}{line.string}")])
        return
    index = page.lines_around(above[-1].place)[1] + 1 if above[-1].path == above[0].path else top
    while index < len(lines) and lines[index].kind in (BLANK, COMMENT):
        index += 1
    # Its block may be in another file, or under a condition.
    if index in (top, len(lines)) or lines[index].string.startswith(_MAY_BRING_A_BLOCK):
        return
    what = "this title" if line.kind == TITLE else f"the effect of {quote(line.string)}"
    if label := re.match(_LABEL_LINE, line.string):
        what = f"the {label[1]} label"
    elif line.kind != TITLE and "subs=" in line.string:
        code = list(takewhile(lambda x: x.string != lines[index].string, lines[index + 1 :]))
        if not any(re.search(_SUBSTITUTED, x.string) for x in code):
            return
        page.without_subs.append(Span(line.path, line.offset + 1, code[-1].place.end))
    before = next((lines[i] for i in reversed(range(top)) if lines[i].kind != BLANK), None)
    page.broken_lines.add((line.path, line.offset))
    if before and before.kind == CONTINUATION:
        if lines[index].kind != DELIMITER:  # Or else the block is left open, which is reported.
            message = f"Readers lose {what}: the '+' above attaches it to a list item. Remove that."
            page.report(name, line.place, message)
    elif lines[index].kind == DELIMITER and (top == 0 or lines[top - 1].kind != BLANK):
        message = (
            f"Readers lose {what}: it is read as the end of the list item above, and its block "
            "stands outside the list. Put a line with '+' before it, or a blank line."
        )
        is_plain = before is not None and not before.string.endswith("+")
        page.report(name, line.place, message, [line_before(lines[top], "+")] if is_plain else ())
    else:
        page.report(name, line.place, f"Readers lose {what}, because no block follows it directly.")
