"""The attributes that the settings and `antora.yml` name."""

import re
from collections.abc import Iterator

from docweir.model.names import Name
from docweir.settings.places import Token, entries
from docweir.source import SourceFile, Span

_REFERENCE = re.compile(r"(?<!\\)\{(\w[\w-]*)\}")
_ATTRIBUTES = ("asciidoc", "attributes")


def names_in_settings(file: SourceFile) -> dict[Name, str | None]:
    """Return each attribute's name with its variant, or with None if it is for all."""
    names: dict[Name, str | None] = {}
    for keys, is_key, text, span in entries(file):
        match keys, is_key:
            case ("attributes", _) | ("book-attributes", _, _), True:
                names[Name("attribute", "definition", span, text)] = None
            case ("variants", variant, "attributes", _), True:
                names[Name("attribute", "definition", span, text)] = variant
            case ("name-attributes" | "other-conditions",), False:
                names[Name("attribute", "use", span, text)] = None
            case ("macros", _, *_), False:
                for use in _REFERENCE.finditer(file.text, span.start, span.end):
                    if use[1] not in ("target", "text") and not use[1].isdecimal():
                        place = Span(file.path, *use.span(1))
                        names[Name("attribute", "use", place, use[1])] = None
    return names


def names_in_descriptor(file: SourceFile) -> Iterator[Name]:
    for keys, is_key, text, span in yaml_entries(file):
        if is_key and keys == _ATTRIBUTES:
            yield Name("attribute", "definition", span, text)
        elif keys[:2] == _ATTRIBUTES:
            for use in _REFERENCE.finditer(file.text, span.start, span.end):
                yield Name("attribute", "use", Span(file.path, *use.span(1)), use[1])


def yaml_entries(file: SourceFile) -> Iterator[Token]:
    """Yield each scalar of a valid YAML file, with the keys above it."""
    import yaml

    def token(keys: tuple[str, ...], node: yaml.Node, *, is_key: bool) -> Token:
        start, end = node.start_mark.index, node.end_mark.index
        quotes = int(file.text.startswith(("'", '"'), start))
        return Token(keys, is_key, node.value, Span(file.path, start + quotes, end - quotes))

    pending: list[tuple[tuple[str, ...], yaml.Node | None]] = [((), yaml.compose(file.text))]
    seen = set()  # An alias can lead back to its own anchor.
    while pending:
        keys, node = pending.pop()
        if id(node) in seen:
            continue
        seen.add(id(node))
        if isinstance(node, yaml.MappingNode):
            yield from (token(keys, key, is_key=True) for key, _ in node.value)
            pending += (((*keys, str(key.value)), value) for key, value in node.value)
        elif isinstance(node, yaml.SequenceNode):
            pending += ((keys, item) for item in node.value)
        elif node:
            yield token(keys, node, is_key=False)
