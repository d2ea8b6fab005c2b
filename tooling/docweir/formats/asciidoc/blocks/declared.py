"""The block macros that the settings declare: `name::target[...]`.

The template is read as blocks, with the arguments as attributes. They come in only once its
structure is known, so no argument can end a block or start one.
"""

from docweir.formats.asciidoc.blocks.content import read_block, read_blocks
from docweir.formats.asciidoc.blocks.metadata import read_metadata
from docweir.formats.asciidoc.blocks.parser import Metadata, Parser
from docweir.formats.asciidoc.cursor import Cursor
from docweir.formats.asciidoc.inline import templates
from docweir.formats.asciidoc.inline.parse import parse_inline
from docweir.formats.asciidoc.inline.subs import NORMAL
from docweir.formats.asciidoc.inline.values import ArgumentValue, Recipe, Value
from docweir.formats.asciidoc.lines import Line, trimmed
from docweir.formats.asciidoc.tree import Block, Container
from docweir.source import Text

_MARKUP = tuple(name for name in NORMAL if name != "attributes")


def template_of(parser: Parser, line: Line) -> Text | None:
    value = parser.store.lookup(templates.block_key(line.string.partition("::")[0]))
    return value.text if value else None


def read_declared(parser: Parser, cursor: Cursor, meta: Metadata, template: Text) -> Block | None:
    line = cursor.lines[cursor.index]
    cursor.index += 1
    parser.count_characters(len(template.string))
    parser.count_repeats(template.string.count("\n") + 1)
    given, start = _arguments(parser, line, template.string), meta.start
    with (
        parser.inside(line),
        parser.store.binding(given),
        parser.template_lines(line, template, cursor) as lines,
    ):
        own = Cursor(lines)
        # The title, ID and roles above the macro go to the template's first block.
        first = read_block(parser, own, meta) if read_metadata(parser, own, meta) else None
        blocks = [*filter(None, [first]), *read_blocks(parser, own)]
    meta.start = start
    if len(blocks) > 1:
        return Container(context="open", span=line.place, blocks=blocks)
    return blocks[0] if blocks else None


def _arguments(parser: Parser, line: Line, template: str) -> dict[str, Value]:
    opening = line.string.index("[")
    brackets = line.slice(opening + 1, len(line.string) - 1)
    typed = {
        name: trimmed(brackets.slice(part.start, part.end))
        for name, part in templates.arguments(brackets.string, template).items()
    }
    target, text = line.slice(line.string.index("::") + 2, opening), typed["text"]
    if text.string and any(own.name == "text" for own in templates.parameters(template)):
        text = parser.macro_text(text)
    typed |= {"target": target if target.string else text, "text": text if text.string else target}
    values: dict[str, Value] = {}
    for name in dict.fromkeys(own.name for own in templates.parameters(template)):
        if name == "text":
            inline = parse_inline(parser.expand(typed[name]), _MARKUP, parser.store)
            parser.macro_texts += [inline] if text.string else []
            used = inline.origins.used if inline.origins else {}
            recipe = Recipe(inline.source, _MARKUP, used)
            values[name] = ArgumentValue(typed[name], inline.source, recipe)
        elif name in typed:
            values[name] = ArgumentValue(typed[name], parser.expand(typed[name]))
    return values
