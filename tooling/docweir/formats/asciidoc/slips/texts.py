"""All the slips of one text, worked out once however many pages and variants have it."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from docweir.formats.asciidoc.inline import Inline
from docweir.formats.asciidoc.inline.digest import Digest
from docweir.formats.asciidoc.inline.elements import Footnote
from docweir.formats.asciidoc.inline.run import Run
from docweir.formats.asciidoc.slips.block_syntax import Printed, may_have_printed_line, printed_line
from docweir.formats.asciidoc.slips.braces import broken_references
from docweir.formats.asciidoc.slips.cut_text import cut_texts
from docweir.formats.asciidoc.slips.macros import printed_macros, spoilt_xrefs
from docweir.formats.asciidoc.slips.marks import unpaired_marks
from docweir.formats.asciidoc.slips.output import Output, Place
from docweir.formats.asciidoc.slips.slip import Slip
from docweir.formats.asciidoc.slips.vanished import (
    garbled_block,
    garbled_spans,
    hidden_tags,
    vanished_from_prose,
)
from docweir.memo import Memo

_MOST_SLIPS = 20  # In one text.
_LONGEST_PROSE = 10_000  # Some patterns take quadratic time on a text that is made for them.
# Quick to look for, and in every text that has such a slip.
_MARKS = re.compile(r"[`*_~+\\]")
_LEFT_BY_MACROS = re.compile(
    r"[\[\]<>&=^*/:.-](?:(?<![/:.-])|(?<=[^:]/)/|(?<=\A/)/|(?<=-)---|(?<=[.:] \.)[A-Z]"
    r"|(?<=(?i:link|xref):)|(?<=(?i:image|video):)|(?<=mailto:))"
)
_MAY_VANISH = re.compile(
    r"[_+^~#*(<=\]-](?:(?<=[+^~])|(?<=[_#])(?:(?<![^\W_].)|(?![^\W_]))"
    r"|(?<=\()(?:\(|[CR]\)|TM\))|(?<=[<=-])[-=>]|(?<=\])[*`]"
    r"|(?<=[^\w\s]\*)|(?<=\w\*)[\w/`*]|(?<!\w\*)(?<=\*)\W)"
)


class Found(NamedTuple):
    line: Printed | None
    slips: tuple[Slip, ...]


def slips_in(inline: Inline, place: Place) -> Found | None:
    source = inline.source.string
    if place != "code" and len(source) > _LONGEST_PROSE:
        return None
    if place == "cell" and len(source) == 1:  # A table of signs.
        return None
    if inline.parsed is None and _is_harmless[source, inline.prose.string]:
        return None
    return _slips[source, inline.in_full().digest, place]


@Memo
def _is_harmless(key: tuple[str, str]) -> bool:
    """For a simple text and its prose, which has no marks or braces. False if in doubt."""
    source, prose = key
    return not (
        may_have_printed_line(source) or _LEFT_BY_MACROS.search(prose) or _MAY_VANISH.search(source)
    )


@Memo
def _slips(key: tuple[str, Digest | None, Place]) -> Found | None:
    source, digest, place = key
    if digest:
        output = Output(source, digest.shielded, digest.elements, place)
    else:
        output = Output(source, Run.numbered(source, 0), (), place)
    if place == "code":  # They all have one cause: the block's subs.
        found = Found(None, tuple(islice(chain(hidden_tags(output), garbled_block(output)), 1)))
    else:
        line = printed_line(output) if place != "title" else None
        slips = _inline_slips(output)
        for note in _footnotes(output) if "footnote" in source else ():
            slips += _inline_slips(note)
        if not slips and not line:
            return None
        # Whatever follows a line that was not read as meant may only be its effect.
        found = Found(line, tuple(s for s in _distinct(slips) if not line or s.at[1] < line.start))
    return found if found.line or found.slips else None


def _footnotes(output: Output) -> Iterator[Output]:
    """Each is one token of its sentence, and a text of its own."""
    for element in output.elements:
        if isinstance(element, Footnote) and element.text:
            yield Output(output.source, element.text, output.elements, "title")


def _inline_slips(output: Output) -> list[Slip]:
    """Causes come before their effects."""
    source, string = output.source, output.string
    found: list[Iterable[Slip]] = []
    has_marks = _MARKS.search(string) or "__<" in source
    marks = list(islice(unpaired_marks(output), _MOST_SLIPS)) if has_marks else []
    has_open_code = bool(marks) and any(source.startswith("`", slip.at[0]) for slip in marks)
    if "{" in source or "}" in source:
        found.append(broken_references(output))
    if _LEFT_BY_MACROS.search(string):
        found.append(printed_macros(output, brackets_too=not has_open_code))
    if marks:
        found.append(marks)
    if "xref:" in source or "<<" in source:
        found.append(spoilt_xrefs(output))
    if output.elements and "]" in source:
        found.append(cut_texts(output))
    if output.elements and _MAY_VANISH.search(source):
        found.append(vanished_from_prose(output))
        if not has_open_code:
            found.append(garbled_spans(output))
    return list(islice(chain.from_iterable(found), _MOST_SLIPS)) if found else []


def _distinct(slips: list[Slip]) -> Iterator[Slip]:
    """Each slip that no earlier one overlaps."""
    for count, slip in enumerate(slips):
        first, last = slip.at
        if not any(
            s.at[0] <= last and first <= s.at[1] and not s.if_defined for s in slips[:count]
        ):
            yield slip
