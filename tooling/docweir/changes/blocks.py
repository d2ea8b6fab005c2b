"""A page as the run of headings, paragraphs, samples and links that its readers meet."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import merge
from sys import maxsize
from typing import Literal, NamedTuple

from docweir.model import Inclusion, Prose, Reading, Reference
from docweir.source import Span, Text

Kind = Literal["heading", "text", "code", "link"]


class Block(NamedTuple):
    kind: Kind
    text: str
    level: int = 0  # Of a heading.


def page_blocks(path: str, reading: Reading) -> list[Block]:
    stretches = _stretches(path, reading.inclusions)
    streams: list[list[tuple[Span | None, Block]]] = [
        [(_place(prose.text), _prose_block(prose)) for prose in reading.prose],
        [(_place(code), _code_block(code)) for code in reading.code],
        [(link.span, _link_block(link)) for link in reading.references if link.kind == "link"],
        [(link.span, _link_block(link)) for link in reading.references if link.kind != "link"],
    ]
    # A reader lists URLs and cross-references in one order each, but not always in a common one.
    ordered = merge(*(_positioned(s, stretches) for s in streams), key=lambda entry: entry[0])
    return [block for _, block in ordered if block.text]


def _prose_block(prose: Prose) -> Block:
    # Wrapping lines differently changes nothing for readers.
    text = " ".join(prose.text.string.split())
    return Block("heading", text, prose.level) if prose.kind == "heading" else Block("text", text)


def _code_block(code: Text) -> Block:
    return Block("code", "\n".join(line.rstrip() for line in code.string.split("\n")).strip("\n"))


def _link_block(link: Reference) -> Block:
    return Block("link", "#".join(filter(None, (link.page, link.target))))


def _place(text: Text) -> Span | None:
    """Where the text starts in the page, rather than where an attribute in it is defined."""
    pieces = text.pieces(0, len(text.string)) if text.string else ()
    places = (piece.references[0] if piece.references else piece.span for piece in pieces)
    return next(filter(None, places), None)


def _stretches(path: str, inclusions: Sequence[Inclusion]) -> list[Span]:
    """The parts of files that make up the page, in reading order."""
    stretches: list[Span] = []
    unfinished = [Span(path, 0, maxsize)]
    for inclusion in inclusions:
        directive = inclusion.directive
        if not any(span.contains(directive) for span in unfinished):
            continue  # Made by an attribute file or by rst_prolog.
        while not unfinished[-1].contains(directive):
            stretches.append(unfinished.pop())
        stretches.append(Span(directive.path, unfinished.pop().start, directive.start))
        unfinished += [
            Span(directive.path, directive.end, maxsize),
            Span(inclusion.path, 0, maxsize),
        ]
    return stretches + unfinished[::-1]


def _positioned(
    stream: Iterable[tuple[Span | None, Block]], stretches: Sequence[Span]
) -> Iterator[tuple[tuple[int, int], Block]]:
    """Blocks in reading order, each with a position that compares with other streams'."""
    visits: dict[str, list[int]] = {}
    for index, stretch in enumerate(stretches):
        visits.setdefault(stretch.path, []).append(index)
    position = (0, -1)
    seen: set[tuple[int, int]] = set()
    for span, block in stream:
        if span:
            # The nearest visit, and not the next one: a title can be listed after its block.
            near = [
                (abs(index - position[0]), index)
                for index in visits.get(span.path, ())
                if stretches[index].contains(span) and (index, span.start) not in seen
            ]
            place = (min(near)[1], span.start) if near else position
            seen.add(place)
            position = max(position, place)
        yield position, block
