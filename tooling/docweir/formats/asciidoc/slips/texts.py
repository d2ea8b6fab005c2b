"""All the slips of one text, worked out once however many pages and variants have it."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from docweir.formats.asciidoc.inline import Inline
from docweir.formats.asciidoc.inline.digest import Digest
from docweir.formats.asciidoc.inline.elements import Argument, Footnote
from docweir.formats.asciidoc.inline.run import Run, pattern
from docweir.formats.asciidoc.slips import (
    braces,
    foreign,
    links,
    macros,
    marks,
    undeclared,
    vanished,
)
from docweir.formats.asciidoc.slips.block_syntax import Printed, may_have_printed_line, printed_line
from docweir.formats.asciidoc.slips.output import Output, Place
from docweir.formats.asciidoc.slips.registry import MOST_SLIPS, TEXT_CHECKS, TextCheck
from docweir.formats.asciidoc.slips.slip import Slip
from docweir.memo import Memo

_LONGEST_PROSE = 10_000  # Some patterns take quadratic time on a text that is made for them.
# Causes come before their effects.
_MODULES = (braces, foreign, undeclared, macros, marks, links, vanished)
_CHECKS = [entry for module in _MODULES for entry in TEXT_CHECKS[module.__name__]]
_OF_TYPED_TEXT = [(check, find) for check, find in _CHECKS if not check.shown]
_ANY_SHOWN = re.compile("|".join(check.shown for check, _ in _CHECKS if check.shown))
_ANY_TYPED = re.compile("|".join(dict.fromkeys(c.typed for c, _ in _OF_TYPED_TEXT if c.typed)))


class Found(NamedTuple):
    line: Printed | None
    slips: tuple[Slip, ...]


def slips_in(inline: Inline, place: Place) -> Found | None:
    source = inline.source.string
    if place != "code" and len(source) > _LONGEST_PROSE:
        return None
    if place == "cell" and len(source) == 1:  # A table of signs.
        return None
    if inline.is_simple and _is_harmless[source, inline.prose.string]:
        return None
    return _slips[source, inline.in_full().digest, place]


@Memo
def _is_harmless(key: tuple[str, str]) -> bool:
    """Tell whether a simple text and its prose meet no trigger, and so need no parsing."""
    source, prose = key
    return not (
        may_have_printed_line(source) or _ANY_SHOWN.search(prose) or _ANY_TYPED.search(source)
    )


@Memo
def _slips(key: tuple[str, Digest | None, Place]) -> Found | None:
    source, digest, place = key
    if digest:
        output = Output(source, digest.shielded, digest.elements, place)
    else:
        output = Output(source, Run.numbered(source, 0), (), place)
    if place == "code":  # They all have one cause: the block's subs.
        found = Found(None, tuple(islice(vanished.garbled_block(output), 1)))
    else:
        line = printed_line(output) if place != "title" else None
        slips = _inline_slips(output)
        for note in _held_texts(output) if "[" in source else ():
            slips += _inline_slips(note)
        # Whatever follows a line that was not read as meant may only be its effect.
        found = Found(line, tuple(s for s in _distinct(slips) if not line or s.at[1] < line.start))
    return found if found.line or found.slips else None


def _held_texts(output: Output) -> Iterator[Output]:
    """Yield each footnote and each declared macro's text, which are one token of the sentence."""
    for element in output.elements:
        if isinstance(element, Footnote) and element.text:
            yield Output(output.source, element.text, output.elements, "title")
        elif isinstance(element, Argument):
            yield Output(output.source, element.content, output.elements, "title")


def _inline_slips(output: Output) -> list[Slip]:
    source, string, made = output.source, output.string, set(map(type, output.elements))
    found = [
        (check, slip._replace(name=slip.name or check.name))
        for check, find in (_CHECKS if _ANY_SHOWN.search(string) else _OF_TYPED_TEXT)
        if not (check.made and made.isdisjoint(check.made))
        and (not check.shown or pattern(check.shown).search(string))
        and (not check.typed or pattern(check.typed).search(source))
        for slip in islice(find(output), check.most)
    ]
    return list(islice(_causes(source, found), MOST_SLIPS)) if found else []


def _causes(source: str, found: list[tuple[TextCheck, Slip]]) -> Iterator[Slip]:
    """Yield the slips, without those that may only follow from another."""
    has_open_code = any(
        check.name in marks.OPEN_CODE and source.startswith("`", slip.at[0])
        for check, slip in found
    )
    has_exclusive = False
    for check, slip in found:
        is_effect = check.needs_paired_code and has_open_code
        if not (is_effect or (check.is_exclusive and has_exclusive)):
            has_exclusive |= check.is_exclusive and not slip.is_page_wide
            yield slip


def _distinct(slips: list[Slip]) -> Iterator[Slip]:
    """Yield each slip that no earlier one overlaps."""
    for count, slip in enumerate(slips):
        first, last = slip.at
        if not any(
            s.at[0] <= last and first <= s.at[1] and not s.if_defined for s in slips[:count]
        ):
            yield slip
