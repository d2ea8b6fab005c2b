"""A tree of blocks as plain data, without positions: equal nodes are the same to readers."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Literal, NamedTuple

from msgspec import Struct, structs

from docweir.model import Block, Mark, Prose, Reference
from docweir.source import Span, Text

# The fields that a `Node` or a `Link` has by name, and those that say only how or where something
# is typed. Every other field is among the `details`, so a new one is compared without a word here.
_ACCOUNTED_FOR: dict[type, str] = {
    Block: "kind name number text prose references children at details",
    Prose: "text marks level kind within before attributes adornments source stands_alone _is_code",
    Reference: "kind target page span has_text may_be_elsewhere resource_id label",
}


class Detail(NamedTuple):
    """One of a block's details, or any other field of it that a `Node` has no name for."""

    name: str
    value: object
    at: tuple[int, int] | None = None  # The stretch of the text that it is about.


Details = tuple[Detail, ...]


class Link(NamedTuple):
    """A link as it is typed, or in a `Site`, with its text and the place that it leads to."""

    kind: str
    target: str  # An anchor, a URL, or the path of a file.
    page: str | None
    details: Details = ()
    leads_to: Literal["", "page", "file", "nothing"] = ""
    text: str = ""

    def __str__(self) -> str:
        return "#".join(filter(None, (self.page, self.target)))


class Translation(NamedTuple):
    language: str
    message: str
    text: str


class Node(NamedTuple):
    """One block, without its children. Those follow it, with a greater `depth`."""

    depth: int
    kind: str
    name: str
    number: int
    level: int
    details: Details
    text: str
    marks: tuple[Mark, ...]
    links: tuple[Link, ...]
    # Only a `Site` has these.
    file: str = ""  # That an image shows.
    translations: tuple[Translation, ...] = ()


def with_text(node: Node, text: str, offset: Callable[[int], int]) -> Node:
    """Return a node with other text. `offset` says where each offset of the old text then lies."""
    marks = tuple(Mark(kind, offset(start), offset(end)) for kind, start, end in node.marks)
    details = tuple(
        own._replace(at=(offset(own.at[0]), offset(own.at[1]))) if own.at else own
        for own in node.details
    )
    return node._replace(text=text, marks=marks, details=details)


def replaced(node: Node, start: int, end: int, text: str) -> Node:
    """Return a node with `text` in the place of a stretch of its own."""
    growth = len(text) - (end - start)
    whole = node.text[:start] + text + node.text[end:]
    return with_text(node, whole, lambda offset: offset + growth * (offset >= end))


def describe(top: Block) -> list[Node]:
    """Describe a page, or any one block. The nodes match `top.walk()` one for one."""
    nodes = []
    pending = [(0, top)]
    while pending:
        depth, block = pending.pop()
        if block.children:
            pending += [(depth + 1, child) for child in reversed(block.children)]
        details, level = _details(block, Block), 0
        if block.details:
            details += tuple([Detail(own.name, own.value, own.at) for own in block.details])
        marks: tuple[Mark, ...] = ()
        if prose := block.prose:
            details += _details(prose, Prose)
            level, marks = prose.level, tuple(prose.marks)
        links = tuple(map(_link, block.references)) if block.references else ()
        shape = depth, block.kind, block.name, block.number, level, details
        nodes.append(Node(*shape, block.string, marks, links))
    return nodes


def message_of(block: Block) -> str:
    """Return the text by which a catalogue knows a block."""
    source = block.prose and block.prose.source
    return as_message(source.string if source else block.string)


def as_message(message: str) -> str:
    """Drop what does not count: how lines are wrapped, and rST's colons before a sample."""
    return " ".join(message.split()).rstrip(": ") if message else ""


def _link(reference: Reference) -> Link:
    return Link(reference.kind, reference.target, reference.page, _details(reference, Reference))


def _details(value: Struct, base: type) -> Details:
    if not (fields := _other_fields(type(value), base)):
        return ()
    own = [(name, getattr(value, name), default) for name, default in fields]
    return tuple([Detail(name, _plain(field)) for name, field, default in own if field != default])


@cache
def _other_fields(kind: type[Struct], base: type) -> list[tuple[str, object]]:
    known = _ACCOUNTED_FOR[base].split()
    return [(f.name, f.default) for f in structs.fields(kind) if f.name not in known]


def _plain(value: object) -> object:
    if isinstance(value, Span):
        return None
    if isinstance(value, Text):
        return value.string
    if isinstance(value, Mapping | set | frozenset):
        return _plain(sorted(value.items() if isinstance(value, Mapping) else value))
    if isinstance(value, Struct):
        return _plain(structs.astuple(value))
    return tuple(map(_plain, value)) if isinstance(value, list | tuple) else value
