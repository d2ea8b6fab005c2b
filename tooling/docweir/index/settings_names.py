"""The attributes that the settings and `antora.yml` name."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from docweir.model.names import Name
from docweir.settings.places import entries
from docweir.source import SourceFile, Span

if TYPE_CHECKING:
    import yaml

_REFERENCE = re.compile(r"(?<!\\)\{(\w[\w-]*)\}")
_ATTRIBUTES = ("asciidoc", "attributes")


def names_in_settings(file: SourceFile) -> dict[Name, str | None]:
    """Return each attribute's name with its variant, or with None if it is for all."""
    names: dict[Name, str | None] = {}
    for keys, is_key, text, span in entries(file):
        match keys, is_key:
            case ("attributes", _), True:
                names[Name("attribute", "definition", span, text)] = None
            case ("variants", variant, "attributes", _), True:
                names[Name("attribute", "definition", span, text)] = variant
            case ("name-attributes" | "other-conditions",), False:
                names[Name("attribute", "use", span, text)] = None
    return names


def names_in_descriptor(file: SourceFile) -> Iterator[Name]:
    for keys, node, is_key in _scalars(file):
        span = _span(file, node)
        if is_key and keys == _ATTRIBUTES:
            yield Name("attribute", "definition", span, node.value)
        elif keys[:2] == _ATTRIBUTES:
            for use in _REFERENCE.finditer(file.text, span.start, span.end):
                yield Name("attribute", "use", Span(file.path, *use.span(1)), use[1])


def descriptor_values(file: SourceFile) -> Iterator[tuple[tuple[str, ...], str, Span]]:
    """Yield each value of a YAML file, with the keys that lead to it."""
    scalars = _scalars(file)
    return ((keys, node.value, _span(file, node)) for keys, node, is_key in scalars if not is_key)


def _span(file: SourceFile, node: "yaml.Node") -> Span:
    quotes = int(file.text[node.start_mark.index : node.start_mark.index + 1] in ("'", '"'))
    return Span(file.path, node.start_mark.index + quotes, node.end_mark.index - quotes)


def _scalars(file: SourceFile) -> "Iterator[tuple[tuple[str, ...], yaml.Node, bool]]":
    """Yield each scalar of a valid YAML file with its keys, and whether it is a key itself."""
    import yaml

    pending: list[tuple[tuple[str, ...], yaml.Node | None]] = [((), yaml.compose(file.text))]
    seen = set()  # An alias can lead back to its own anchor.
    while pending:
        keys, node = pending.pop()
        if id(node) in seen:
            continue
        seen.add(id(node))
        if isinstance(node, yaml.MappingNode):
            yield from ((keys, key, True) for key, _ in node.value)
            pending += (((*keys, str(key.value)), value) for key, value in node.value)
        elif isinstance(node, yaml.SequenceNode):
            pending += ((keys, item) for item in node.value)
        elif node:
            yield keys, node, False
