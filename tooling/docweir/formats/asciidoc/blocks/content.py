"""Reading one block, and a run of blocks, by whichever rule fits."""

from docweir.formats.asciidoc.blocks.metadata import read_metadata
from docweir.formats.asciidoc.blocks.parser import Metadata, Parser
from docweir.formats.asciidoc.cursor import Cursor
from docweir.formats.asciidoc.lines import BLANK
from docweir.formats.asciidoc.tree import Block


def read_block(parser: Parser, cursor: Cursor, meta: Metadata) -> Block | None:
    """Read the block at the cursor, whose metadata has been read."""
    rule = parser.choose(cursor, meta)
    if not parser.comments.waiting:
        return rule(parser, cursor, meta)
    comments = parser.comments.take()
    block = rule(parser, cursor, meta)
    parser.comments.settle(comments, cursor.lines[meta.start : cursor.index])
    return block


def read_blocks(parser: Parser, cursor: Cursor, list_type: str = "") -> list[Block]:
    """Read all the blocks left in a delimited block, or in an item of a list of this type."""
    blocks = []
    while (line := cursor.peek()) is not None:
        meta = Metadata()
        if list_type and line.kind != BLANK:
            meta.after_item = list_type
        if read_metadata(parser, cursor, meta) is None:
            break
        if block := read_block(parser, cursor, meta):
            blocks.append(block)
    return blocks
