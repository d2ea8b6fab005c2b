"""The tree of a finished run, for the converter."""

import re
from collections.abc import Iterable, Sequence

from docweir import limits
from docweir.formats.asciidoc.inline import elements as e
from docweir.formats.asciidoc.inline.run import (
    CLOSE,
    OPEN,
    SYMBOLS,
    TOKEN,
    Run,
    kind_of,
    number_of,
    pattern,
)


def nest(run: Run, elements: Sequence[e.Element]) -> list[e.Node | str]:
    """Return a run's tree. Markup that overlaps, as in `*a _b* c_`, is mended as browsers do."""
    if run.string.isascii():
        return [run.string] if run.string else []

    def shown(symbol: re.Match[str]) -> str:
        element = elements[number_of(symbol[0])]
        assert isinstance(element, e.Symbol)
        return element.shown

    stack = [e.Node(e.Element(), [])]  # The text itself, and then each element that is open.
    string = pattern(f"[{SYMBOLS}]").sub(shown, run.string)
    for index, part in enumerate(pattern(f"({TOKEN})").split(string)):
        if index % 2 == 0:
            stack[-1].children.extend([part] if part else [])
            continue
        element = elements[number_of(part)]
        if kind_of(part) == CLOSE:
            _close(element, stack)
        elif kind_of(part) != OPEN:
            stack[-1].children.append(e.Node(element, _held(element, elements)))
        elif len(stack) <= limits.NESTING:
            _open(element, stack)
    return stack[0].children


def _open(element: e.Element, stack: list[e.Node]) -> None:
    stack[-1].children.append(node := e.Node(element, []))
    stack.append(node)


def _close(element: e.Element, stack: list[e.Node]) -> None:
    for depth in reversed(range(len(stack))):
        if stack[depth].element is element:
            interrupted = stack[depth + 1 :]
            del stack[depth:]
            for node in interrupted:
                _open(node.element, stack)
            return


def _held(element: e.Element, elements: Sequence[e.Element]) -> list[e.Node | str]:
    if isinstance(element, e.Image | e.Icon):
        return nest(element.alt, elements)
    if isinstance(element, e.Footnote) and element.text:
        return nest(element.text, elements)
    return []


def plain_text(nodes: Iterable[e.Node | str]) -> str:
    """Return the characters that a reader sees in the line."""
    return "".join(node if isinstance(node, str) else _plain(node) for node in nodes)


def _plain(node: e.Node) -> str:
    if isinstance(node.element, e.Footnote | e.Image):
        return ""
    return " › " if isinstance(node.element, e.MenuArrow) else plain_text(node.children)
