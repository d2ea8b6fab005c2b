"""`[tabs]`: an example block around a description list, read as Asciidoctor Tabs reads it."""

from docweir.formats.asciidoc.blocks.headings import generate_id
from docweir.formats.asciidoc.blocks.parser import Metadata, Parser
from docweir.formats.asciidoc.tree import Container, ListBlock

_COUNTER = "tabs-number"
_NO_TABS = (
    "Readers see a box instead of tabs, because {}. "
    "Give each tab a 'Label::' line, and join its blocks to it with '+'."
)


def count_tabs(parser: Parser) -> str:
    """Number a block of tabs before its content is read, so that an outer one comes first."""
    return parser.store.counter(_COUNTER, None)


def make_tabs(parser: Parser, block: Container, number: str, meta: Metadata) -> bool:
    """Turn an example into "tabs". False if it does not hold one description list and no more."""
    match block.blocks:
        case [ListBlock(context="dlist") as tabs]:
            pass
        case _:
            if number.isdecimal():
                parser.store.set(_COUNTER, str(int(number) - 1))
            _report(parser, block)
            return False
    block.context = "tabs"
    if block.id is None:
        block.id = generate_id(parser, f"tabs {number}")
        parser.anchor(block.id, block.span, None, "generated")
    for item in tabs.items:
        names = []
        for term in item.terms:
            names.append(generate_id(parser, term.id_text, inside=block.id))
            parser.anchor(names[-1], item.span, term.plain.strip(), "generated")
        item.attributes = {"ids": " ".join(names)}
        match item.blocks:  # An open block with nothing of its own only holds the tab together.
            case [Container(context="open", id=None, title=None, style=None, text=None) as wrapper]:
                item.blocks = item.blocks if wrapper.roles else wrapper.blocks
    is_synced = "sync" in meta.options or parser.store.get("tabs-sync-option") is not None
    if is_synced and "nosync" not in meta.options:
        labels = sorted({term.plain.strip() for item in tabs.items for term in item.terms})
        group = meta.get("sync-group-id") or "|".join(labels)
        block.attributes = {**block.attributes, "sync-group": group}
    return True


def _report(parser: Parser, block: Container) -> None:
    if not block.blocks or parser.mode.alone or parser.missing_includes:
        return
    starts_well = block.blocks[0].context == "dlist"
    stray = block.blocks[1] if starts_well else block.blocks[0]
    cause = "this block belongs to no tab" if starts_well else "this block comes before any label"
    parser.unsupported(stray.span, _NO_TABS.format(cause))
