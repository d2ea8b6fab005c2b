"""What the directives of extensions hold, in rST and in Markdown alike."""

import re
from collections.abc import Iterable, Iterator

from docweir.formats.rst_myst import tree
from docweir.formats.rst_myst.specs import BUILT_IN
from docweir.model.names import Name, NameKind
from docweir.source import Span, Text

_FILE = re.compile(r"[^\s:]*[^\s:./]\.\w+")
_WORDS = ("alt", "caption", "img-alt", "label", "link-alt", "name", "title")
# The `:link:` of a card is an address, unless its `:link-type:` says otherwise.
_LINK_TYPES: dict[str, tuple[NameKind, ...]] = {
    "any": ("file", "id"),
    "doc": ("file",),
    "ref": ("id",),
}


def directives(blocks: Iterable[tree.Block]) -> Iterator[tree.Directive]:
    """Yield the directives that are not Sphinx's own, at any depth and in all branches."""
    return (block for block in tree.directives(blocks) if block.name not in BUILT_IN)


def names(blocks: Iterable[tree.Block]) -> Iterator[Name]:
    """Yield the targets of cards, and whatever else may be a path, such as a diagram's file."""
    for block in directives(blocks):
        values = [option.value for name, option in block.options.items() if name not in _WORDS]
        if block.argument and block.kind.family in ("silent", "unknown"):
            values.append(block.argument)
        found: list[tuple[NameKind, Text]] = [
            ("file", value) for value in values if _FILE.fullmatch(value.string)
        ]
        if "link" in block.options:
            kinds = _LINK_TYPES.get(block.option("link-type") or "", ())
            found += [(kind, block.options["link"].value) for kind in kinds]
        for kind, text in found:
            if span := text.typed_span():
                yield Name(kind, "use", span, text.string, kind == "file", for_extension=True)


def unread_parts(blocks: Iterable[tree.Block]) -> Iterator[Span]:
    """Yield their arguments and options, and the bodies that are neither markup nor code."""
    for block in directives(blocks):
        body = None if block.kind.body == "code" else block.body
        texts = (block.argument, body, *(option.value for option in block.options.values()))
        yield from filter(None, (text.span() for text in texts if text))
