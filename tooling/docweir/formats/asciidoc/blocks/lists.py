"""Lists of every kind."""

from msgspec.structs import replace

from docweir.formats.asciidoc.blocks.content import read_block, read_blocks
from docweir.formats.asciidoc.blocks.item_lines import is_sibling, item_lines
from docweir.formats.asciidoc.blocks.metadata import apply_metadata, read_metadata
from docweir.formats.asciidoc.blocks.paragraphs import plain_text, read_plain, read_quoted
from docweir.formats.asciidoc.blocks.parser import Metadata, Parser
from docweir.formats.asciidoc.cursor import Cursor
from docweir.formats.asciidoc.inline import Inline
from docweir.formats.asciidoc.inline.subs import NORMAL
from docweir.formats.asciidoc.lines import BLANK, COMMENT, Line, find_term, join
from docweir.formats.asciidoc.tree import Block, ListBlock, ListItem
from docweir.source import Text

_NUMBERINGS = {
    **dict.fromkeys((".", "1."), "arabic"),
    **dict.fromkeys(("..", "a."), "loweralpha"),
    **dict.fromkeys(("...", "i)"), "lowerroman"),
    **dict.fromkeys(("....", "A."), "upperalpha"),
    **dict.fromkeys((".....", "I)"), "upperroman"),
}
_CHECKBOXES = ("[ ] ", "[x] ", "[*] ")


def read_list(parser: Parser, cursor: Cursor, meta: Metadata) -> Block:
    first = cursor.lines[cursor.index]
    block = apply_metadata(parser, ListBlock(context=first.list_type, span=first.place), meta)
    if first.list_type == "olist":
        block.style = block.style or _NUMBERINGS.get(first.marker, "arabic")
    elif first.list_type == "ulist" and meta.section_name == "bibliography":
        block.style = block.style or "bibliography"
    parser.lead_into(None if first.list_type == "colist" else "list")
    with parser.inside(first, "list"):
        if first.list_type == "dlist":
            _read_descriptions(parser, cursor, first, block)
        else:
            _read_items(parser, cursor, block)
    parser.pass_list_end(cursor.peek())
    return block


def _read_items(parser: Parser, cursor: Cursor, block: ListBlock) -> None:
    is_callouts = block.context == "colist"
    # An item may hold code with marks of its own, which are for a later list.
    marks = parser.callouts.take() if is_callouts else None
    firsts = []
    while (line := cursor.skip_blank()) is not None and line.list_type == block.context:
        item = _read_item(parser, cursor, line, block)
        if item.checked is not None:
            block.options |= {"checklist"}
        block.items.append(item)
        firsts.append(line)
    if is_callouts:
        parser.callouts.check_list(marks, firsts)


def _read_item(parser: Parser, cursor: Cursor, line: Line, block: ListBlock) -> ListItem:
    item = ListItem(context="list_item", span=line.place, style=block.style)
    text = line.rest
    assert text
    if block.context == "olist":
        item.numbering = block.style or ""
    elif block.context == "ulist" and text.string.startswith(_CHECKBOXES):
        item.checked, text = text.string[1] != " ", text.slice(len(_CHECKBOXES[0]))
    _fill_item(parser, cursor, line, text, item)
    return item


def _read_descriptions(parser: Parser, cursor: Cursor, first: Line, block: ListBlock) -> None:
    line: Line | None = first
    while line is not None:
        marker = find_term(line.string, first.marker) or find_term(line.string)
        assert marker is not None
        # Terms in a row share the description of the last.
        if not block.items or block.items[-1].text or block.items[-1].blocks:
            block.items.append(ListItem(context="list_item", span=line.place))
        item = block.items[-1]
        margin = len(line.string) - len(line.string.lstrip(" \t"))
        item.terms.append(_term(parser, line.slice(margin, marker.start())))
        text = line.slice(marker.end()) if marker.end() < len(line.string) else None
        _fill_item(parser, cursor, first, text, item)
        line = cursor.peek()
        if line and not is_sibling(line, first):
            break


def _term(parser: Parser, text: Text) -> Inline:
    """Parse a term. An anchor that starts it, and has no text of its own, takes the term's."""
    anchors = parser.reading.anchors
    index = len(anchors)
    term = parser.prose(text, NORMAL, "term")
    if text.string.startswith("[[") and index < len(anchors) and not anchors[index].title:
        anchors[index] = replace(anchors[index], title=term.plain.strip())
    return term


def _fill_item(
    parser: Parser, cursor: Cursor, first: Line, text: Text | None, item: ListItem
) -> None:
    """Read the item at the cursor. `first` is a line with its list's marker."""
    start = cursor.index
    cursor.index += 1
    lines = item_lines(cursor, first, text is not None)
    if parser.comments.waiting:
        parser.comments.settle(parser.comments.take(), cursor.lines[start : cursor.index])
    if lines:
        _fill_from_lines(parser, Cursor(lines), first.list_type, text, item)
    elif text:
        item.text = parser.prose(text, NORMAL, "item", bibliography=item.style == "bibliography")


def _fill_from_lines(
    parser: Parser, cursor: Cursor, list_type: str, text: Text | None, item: ListItem
) -> None:
    meta = Metadata()
    has_block = is_adjacent = False
    if cursor.lines[0].kind != BLANK:
        is_adjacent = next((x.kind for x in cursor.lines if x.kind != COMMENT), BLANK) != BLANK
        meta.after_item = list_type
        meta.text_only = text is None or (is_adjacent and list_type != "dlist")
        has_block = read_metadata(parser, cursor, meta) is not None
    if has_block and is_adjacent and parser.choose(cursor, meta) in (read_plain, read_quoted):
        more = plain_text(parser, cursor, meta)
        text = join([text, more]) if text else more
        has_block = False
        parser.unattached += [meta.lines] if meta.lines else []
    if text:
        item.text = parser.prose(text, NORMAL, "item", bibliography=item.style == "bibliography")
    if has_block and (block := read_block(parser, cursor, meta)):
        item.blocks.append(block)
    item.blocks += read_blocks(parser, cursor, list_type)
