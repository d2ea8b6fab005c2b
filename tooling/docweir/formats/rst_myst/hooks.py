"""A page's text as the project's `source-read` hooks leave it, with the way back to its file."""

import dataclasses
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from msgspec.structs import replace

from docweir.formats.rst_myst.extensions import extensions_of
from docweir.formats.rst_myst.options import Options
from docweir.model.sphinx_conf import Edit
from docweir.source import Joined, Sources, Span, StandIn, Text, Typed

_TOKEN = re.compile(r"\w+|[^\S\n]+|.", re.DOTALL)
_AT_MOST_A_WORD = re.compile(r" ?\w* ?")


def edits_between(old: str, new: str) -> list[Edit]:
    """Return the edits that turn one text into another. Two that a word parts become one."""
    edits: list[Edit] = []
    for start, gone, come in _changes(old, new):
        between = old[edits[-1].start + len(edits[-1].old) : start] if edits else "\n"
        if _AT_MOST_A_WORD.fullmatch(between):  # As in "{{ kiln }}" for "The kiln is".
            last = edits.pop()
            start, gone, come = last.start, last.old + between + gone, last.new + between + come
        edits.append(Edit(start, gone, come))
    return edits


def _changes(old: str, new: str) -> Iterator[Edit]:
    """Compare the lines, and then the words and signs of those that differ."""
    for lines in _differences(old.splitlines(keepends=True), new.splitlines(keepends=True)):
        for words in _differences(_TOKEN.findall(lines.old), _TOKEN.findall(lines.new)):
            yield words._replace(start=lines.start + words.start)


def _differences(old: list[str], new: list[str]) -> Iterator[Edit]:
    from rapidfuzz.distance import Indel

    old_starts, position = [0, *accumulate(map(len, old))], (0, 0)
    for same in Indel.opcodes(old, new).as_matching_blocks():  # The last is empty, at the ends.
        if position != (same.a, same.b):
            gone, come = old[position[0] : same.a], new[position[1] : same.b]
            yield Edit(old_starts[position[0]], "".join(gone), "".join(come))
        position = same.a + same.size, same.b + same.size


def as_read(options: Options, path: str) -> Text:
    """Return the text of a page. What a hook put in is placed at what it replaces."""
    file, sources = options.sources.read(path), options.sources
    whole, by_page = Typed(file.text, file.path, 0), extensions_of(options.conf).edits
    if not by_page:
        return whole
    saved = next((old for old, new in sources.moves.items() if new == path), path)
    edits: Sequence[Edit] = by_page.get(saved, ())
    if edits and file.path in sources.unsaved:
        edits = list(_moved(edits, Sources(sources.base).read(saved).text, file.text))
    parts: list[Text] = []
    position, size = 0, len(file.text)
    for start, old, new in edits:
        if position <= start <= size and file.text.startswith(old, start):
            # Added text needs a place too, or its labels and links would not be noted.
            first = min(start, max(size - 1, 0))
            place = Span(file.path, first, min(max(start + len(old), first + 1), size))
            parts += whole.slice(position, start), StandIn(new, place)
            position = start + len(old)
    return Joined([*parts, whole.slice(position)]) if parts else whole


def without_hooks(options: Options) -> Options:
    """Return the options for reading pages as they are typed."""
    conf = options.conf
    return dataclasses.replace(options, conf=replace(conf, edits=())) if conf.edits else options


def _moved(edits: Sequence[Edit], saved: str, unsaved: str) -> Iterator[Edit]:
    """Carry the edits over to unsaved text, which the hooks have not seen."""
    changes = [(start, len(gone), len(come)) for start, gone, come in _changes(saved, unsaved)]
    for edit in edits:
        if edit.start == 0 and not edit.old:  # A header stays at the top.
            yield edit
        else:
            before = (come - gone for start, gone, come in changes if start + gone <= edit.start)
            yield edit._replace(start=edit.start + sum(before))
