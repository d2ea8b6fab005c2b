"""A block's details in words: in its text where readers see a sign, and else as its form."""

import re
from collections.abc import Iterator, Sequence

from docweir.comparison.nodes import Detail, Node, replaced

_SIGNS = {"icon": "[{}]", "image": "[{}]", "callout": " ({})"}
LINKS = ("file", "address")  # These details are shown as links are.
# They tell a comparison where something ends, or that it is used elsewhere.
_SILENT = ("end", "definition")


def with_signs(nodes: Sequence[Node]) -> Iterator[Node]:
    """Yield the nodes with their icons, images and callouts in their texts."""
    for index, node in enumerate(nodes):
        signs = [own for own in node.details if own.at and own.name in _SIGNS]
        later = (nodes[i] for i in range(index + 1, len(nodes)))
        images = (other.name for other in later if other.kind == "image")
        values = [next(images, "image") if own.name == "image" else own.value for own in signs]
        if signs:
            node = node._replace(details=tuple(own for own in node.details if own not in signs))
        # Without words around them, images are blocks like any other.
        for sign, value in reversed(list(zip(signs, values, strict=True))) if node.text else ():
            assert sign.at
            marks = tuple(mark for mark in node.marks if mark[1:] != sign.at)
            node = replaced(node._replace(marks=marks), *sign.at, _SIGNS[sign.name].format(value))
        yield node


def form_of(node: Node) -> tuple[str, ...]:
    """Describe all that a node has besides its text and its links."""
    marks = [f"{kind} {node.text[a:b]!r}" for kind, a, b in node.marks if kind != "link"]
    named = node.kind in ("term", "caption", "raw", "code") and f"{node.name} {node.kind}".strip()
    details = [_in_words(own, node.text) for own in node.details if own.name not in LINKS + _SILENT]
    return (*([named] if named else []), *marks, *details)


def _in_words(detail: Detail, text: str) -> str:
    name, value, at = detail
    if name in ("rows", "columns") and at is None:
        return f"spans {value} {name}"
    if name == "fault":
        return f"a mistake that {value} reports"
    if name == "numbered":  # The number follows from the order, and would mark all that is later.
        value = re.sub(r"\b(?:[0-9]+|[A-Z]|[IVXL]+)\b", "N", str(value))
    words = str(value) if name == "html" else f"{name} {value}".strip()
    if at is None or not text:
        return words
    if at[0] < at[1]:
        return f"{words} {text[slice(*at)]!r}"
    before = text[: at[0]].rsplit(maxsplit=1)
    return f"{words} after {before[-1]!r}" if before else f"{words} at the start"
