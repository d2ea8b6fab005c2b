"""Sections, tables and lists whose versions are a record, whatever their sentences say."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from docweir.checks.versions.numbers import FLAGS, IN_A_COLUMN, Number, has, numerals, versions
from docweir.checks.versions.sentences import Use, differ, is_dated, use_of
from docweir.model import Prose

_RECORD = r"""\b(?: change[\s_-]?logs? | rel(?:ease)?[\s_-]?notes | road[\s_-]?maps?
      | (?:version|release|revision)\shistory | (?:known|fixed|resolved)\sissues | bug\s?fixes
      | (?:breaking|notable|major|minor)\schanges | (?:deprecated|removed)\sfeatures
      | porting[\s_-]guides? | (?:support|compatibility)\smatri(?:x|ces) | upgrade\spaths?
    )(?![a-z])"""
_RECORD_HEADING = rf"""{_RECORD} | \A(?: history | news | changes | deprecations )\Z
    | \A(?: what[’']s\snew | what\sis\snew | changes | new\sfeatures ) \s(?:in|since|between)\b
    | \b(?:upgrad|migrat|chang)\w*\s .* \d\.[\dx]"""
_ABOUT_RELEASES = (
    r"\b(?: upgrad\w+ | versioning | version\snumber\w* | compatibility | life\s?cycle )\b"
)
_ONLY_A_RELEASE = r"(?:(?!\w+ing\s)[\w-]+\s){0,3} v?\d+(?:\.[\dx]+)+ (?:\s(?:series|releases?))?"
_VERSION_HEADER = r"\b(?:version|release)s?\b"
_HISTORY_HEADER = r"\b(?:since|added|introduced|removed|deprecated|fixed|first)\b"
_BARE_VERSION = re.compile(r"v?\d+(?:\.[\dx]+)+")
_LONGEST_ENTRY = 8  # Words. A longer cell or item is a sentence, and is judged as one.


class Mention(NamedTuple):
    block: Prose
    number: Number
    use: Use

    @property
    def typed(self) -> str:
        return self.block.text.string[self.number.start : self.number.end]


def mentions(prose: Sequence[Prose], page: str) -> Iterator[Mention]:
    """Yield the versions that are typed in the page and are not fixed facts."""
    if has(page, _RECORD):
        return
    numbered = [i for i, block in enumerate(prose) if numerals[block.text.string]]
    typed = {prose[index]: index for index in numbered if _has_typed_number(prose[index])}
    for place, group in groupby(_in_sections(prose, typed.values()), lambda pair: _place(pair[0])):
        blocks = list(group)
        if not any(block in typed for block, _ in blocks):
            continue
        found = [
            Mention(block, number, most)
            for block, most in blocks
            if place or block in typed  # Only in a table or a list do the others count.
            for number in versions[block.text.string]
            if not block.code_in(number.start, number.end)
        ]
        if found and place == "table":
            found = _in_table(found, [b.text.string for b, _ in blocks if b.kind == "header"])
        elif place == "list":
            found = _in_list(found)
        for block, number, most in found:
            if not block.text.touches_value(number.start, number.end):
                use = min(most, use_of(block.text.string, number), _in_markup(block, number))
                if use > Use.FIXED:
                    yield Mention(block, number, use)


def _in_sections(prose: Sequence[Prose], indexes: Iterable[int]) -> Iterator[tuple[Prose, Use]]:
    """Yield the blocks of the sections that hold these indexes, each with its highest use."""
    starts = [i for i, block in enumerate(prose) if block.kind == "heading" and not block.within]
    wanted = {bisect_right(starts, index) for index in indexes}
    headings: list[Prose] = []
    for number, (start, end) in enumerate(pairwise((0, *starts, len(prose)))):
        if number in wanted:
            yield from _in_section(prose[start:end], headings)
        elif number:
            _enter(prose[start], headings)


def _has_typed_number(block: Prose) -> bool:
    text = block.text
    return any(
        any(map(text.may_have_typed, filter(str.isdigit, text.string[start:end])))
        and not text.touches_value(start, end)
        for start, end in numerals[text.string]
    )


def _in_section(blocks: Sequence[Prose], headings: list[Prose]) -> Iterator[tuple[Prose, Use]]:
    most, in_dated_list = Use.CURRENT, False
    for block in blocks:
        text = block.text.string
        if "list" not in block.within:
            in_dated_list = block.before == "list" and text.endswith(":") and is_dated(text)
        elif in_dated_list:
            continue
        if block.kind == "heading":
            # One inside a box or a table holds only to the end of this section.
            headings = list(headings) if block.within else headings
            _enter(block, headings)
            most = min(_under(heading.text.string, heading.level) for heading in headings)
        if most > Use.FIXED and "history" not in block.within:
            yield block, most


def _enter(heading: Prose, around: list[Prose]) -> None:
    while around and around[-1].level >= heading.level:
        around.pop()
    around.append(heading)


@lru_cache(maxsize=4096)
def _under(heading: str, level: int) -> Use:
    if has(heading, _RECORD_HEADING):
        return Use.FIXED
    is_unclear = names_a_release(heading, level) or has(heading, _ABOUT_RELEASES)
    return Use.UNCLEAR if is_unclear else Use.CURRENT


def names_a_release(heading: str, level: int) -> bool:
    """Return whether a section's heading is only a release, such as "Version 2.1"."""
    return level > 1 and re.fullmatch(_ONLY_A_RELEASE, heading, FLAGS) is not None


def _place(block: Prose) -> str:
    if block.kind in ("cell", "header") or "table" in block.within:
        return "table"
    return "list" if "list" in block.within or block.kind in ("item", "term") else ""


def _is_an_entry(mention: Mention) -> bool:
    text = mention.block.text.string
    is_a_demand = re.match(r"(?:Need|Require|Install|Use)s?\s|(?:It|You)\s", text)
    return len(text.split()) <= _LONGEST_ENTRY and not is_a_demand


def _in_table(found: list[Mention], headers: Sequence[str]) -> list[Mention]:
    """Drop the versions that head the rows or columns of a matrix, or are a table's history."""
    entries = list(filter(_is_an_entry, found))
    cells = len({id(mention.block) for mention in entries})
    is_matrix = cells > 2 or (cells == 2 and len({m.typed for m in entries}) > 1)
    if is_matrix or any(has(header, _HISTORY_HEADER) for header in headers):
        others = (mention for mention in found if not _is_an_entry(mention))
        return [m._replace(use=min(m.use, Use.UNCLEAR)) if is_matrix else m for m in others]
    if not any(has(header, _VERSION_HEADER) for header in headers):
        return found
    return [
        m._replace(number=m.number._replace(certain=True, name=IN_A_COLUMN))
        if _BARE_VERSION.fullmatch(m.block.text.string)
        else m
        for m in found
    ]


def _in_list(found: list[Mention]) -> list[Mention]:
    """Drop the entries of a list that has several versions of one thing."""
    entries = [(m.number, m.typed) for m in found if m.number.name.last and _is_an_entry(m)]
    return [m for m in found if not (_is_an_entry(m) and differ(entries, m.number, m.typed))]


def _in_markup(block: Prose, number: Number) -> Use:
    """Return UNCLEAR in the text of a link or an image, or in one that explains code."""
    in_link = any(m.kind == "link" and m.start <= number.start < m.end for m in block.marks)
    # "`--python 3.9`: uses Python 3.9" explains the code.
    code = next((m for m in block.marks if m.kind == "code" and m.start == 0), None)
    text = block.text.string
    explains = code and re.search(r"\d\.\d", text[: code.end])
    return Use.UNCLEAR if in_link or explains or block.kind == "alt" else Use.CURRENT
