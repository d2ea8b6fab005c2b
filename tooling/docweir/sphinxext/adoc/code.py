"""Listings and literal blocks, with highlighting and callouts."""

import re
from collections.abc import Callable
from functools import cache

from docutils import nodes
from pygments.lexers import get_all_lexers
from sphinx import highlighting

from docweir.formats.asciidoc.inline import elements as e
from docweir.formats.asciidoc.tree import Verbatim
from docweir.sphinxext.adoc import elements

_Parts = list[e.Node | str]

# What other highlighters call languages that Pygments has.
_ALIASES = {
    "cli": "console",
    "conf": "ini",
    "containerfile": "docker",
    "curl": "bash",
    "jsonc": "json",
    "terminal": "console",
    "yml": "yaml",
}
_XML_GUARD = "<!--"
_LINE_RANGE = re.compile(r"(!?)([0-9]{1,7})(?:(\.\.|-)([0-9]{0,7}))?")


def listing(
    block: Verbatim, convert: Callable[[_Parts], list[nodes.Node]], icons: bool = False
) -> nodes.Element:
    parts = _without_guards(trimmed(block.text.nodes()), block, icons)
    node = elements.code_block(language=_language(block), force=True, trim_flags=False)
    node["linenos"] = "linenums" in block.options or "linenums" in block.attributes
    node["highlight_args"] = {}
    if any(isinstance(p, e.Node) and not isinstance(p.element, e.Callout) for p in parts):
        node += convert(parts)
        return node
    # Builders that know nothing of callouts show them in brackets.
    node.rawsource = "".join(p if isinstance(p, str) else f"({_number(p)})" for p in parts)
    node += nodes.Text(node.rawsource)
    if not all(isinstance(part, str) for part in parts):
        node["code"], node["marks"] = _code_and_marks(parts)
        node["icons"] = icons
    start = block.attributes.get("start", "")
    first = int(start) if node["linenos"] and re.fullmatch("[0-9]{1,9}", start) else 1
    if first != 1:
        node["highlight_args"]["linenostart"] = first
    if "highlight" in block.attributes:
        lines = _chosen_lines(block.attributes["highlight"], first, node.rawsource.count("\n") + 1)
        node["highlight_args"]["hl_lines"] = lines
    return node


def trimmed(parts: _Parts) -> _Parts:
    """Drop the blank lines at either end."""
    if parts and isinstance(parts[0], str):
        blank = len(parts[0]) - len(parts[0].lstrip())
        parts[0] = parts[0][parts[0].rfind("\n", 0, blank) + 1 :]
    if parts and isinstance(parts[-1], str):
        parts[-1] = parts[-1].rstrip("\n")
    return parts


def _without_guards(parts: _Parts, block: Verbatim, icons: bool) -> _Parts:
    """Drop the comment signs that keep callouts from being code in the source."""
    # With icons, Asciidoctor also drops the rarer ones, or the one that the block names.
    own = block.attributes.get("line-comment")
    with_icons = ("//", "#", "--", ";;") if own is None else (own,) if own else ()
    guards = with_icons if icons else ("//", "#")
    for index in range(len(parts) - 1):
        part = parts[index]
        if not isinstance(part, str) or _number(parts[index + 1]) is None:
            continue
        after = parts[index + 2] if index + 2 < len(parts) else ""
        if icons and part.endswith(_XML_GUARD) and isinstance(after, str) and after[:3] == "-->":
            parts[index], parts[index + 2] = part.removesuffix(_XML_GUARD), after[3:]
        elif guard := next(filter(part.removesuffix(" ").endswith, guards), None):
            parts[index] = part.removesuffix(" ").removesuffix(guard)
    return parts


def _number(part: e.Node | str) -> int | None:
    element = None if isinstance(part, str) else part.element
    return element.number if isinstance(element, e.Callout) else None


def _code_and_marks(parts: _Parts) -> tuple[str, dict[int, list[int | str]]]:
    """Return the code to highlight, and by line, all that follows from the first mark on."""
    code: list[str] = []
    marks: dict[int, list[int | str]] = {}
    line = 0
    for part in parts:
        if not isinstance(part, str):
            if line not in marks and code and code[-1].endswith(_XML_GUARD):
                # Without its end, which follows the mark, it would make a comment of the rest.
                code[-1], marks[line] = code[-1].removesuffix(_XML_GUARD), [_XML_GUARD]
            marks.setdefault(line, []).append(_number(part) or 0)
            continue
        if line in marks:
            between, newline, rest = part.partition("\n")
            marks[line].append(between)
            part = newline + rest
        code.append(part)
        line += part.count("\n")
    return "".join(code), marks


def _language(block: Verbatim) -> str:
    """Return the name that Sphinx knows the language by, or "text"."""
    name = (block.language or "").lower() if block.style == "source" else ""
    if name in highlighting.lexers or name in highlighting.lexer_classes:
        return name
    name = _ALIASES.get(name, name)
    return name if name and name in _known_languages() else "text"


@cache
def _known_languages() -> frozenset[str]:
    return frozenset(
        alias for _, aliases, _, _ in get_all_lexers(plugins=False) for alias in aliases
    )


def _chosen_lines(spec: str, first: int, count: int) -> list[int]:
    """Return the lines that `highlight=2..4,!3` names, from 1. The page numbers from `first`."""
    chosen: set[int] = set()
    for excluded, low, is_range, high in _LINE_RANGE.findall(spec):
        last = int(high or first + count) if is_range else int(low)
        lines = range(max(int(low) - first + 1, 1), min(last - first + 1, count) + 1)
        chosen = chosen.difference(lines) if excluded else chosen.union(lines)
    return sorted(chosen)
