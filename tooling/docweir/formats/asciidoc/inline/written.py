"""Writing a text out with its attribute references resolved, so that it still reads the same."""

from collections.abc import Callable, Mapping

from msgspec.structs import asdict

from docweir.formats.asciidoc.inline.elements import Node
from docweir.formats.asciidoc.inline.html import ENTITY_NAME, by_number, decode_entity
from docweir.formats.asciidoc.inline.nesting import nest
from docweir.formats.asciidoc.inline.parse import parse_in, workspace
from docweir.formats.asciidoc.inline.references import REFERENCE, USE
from docweir.formats.asciidoc.inline.run import pattern
from docweir.formats.asciidoc.inline.state import InlineState
from docweir.formats.asciidoc.inline.subs import HEADER, Subs
from docweir.formats.asciidoc.inline.values import INTRINSIC, Attributes, Value
from docweir.source import StandIn, Text

_BY_NAME = {INTRINSIC[n]: f"{{{n}}}" for n in ("asterisk", "backtick", "caret", "tilde", "plus")}
_PROTECTED = {**_BY_NAME, "_": "{empty}_{empty}", "#": "{empty}#{empty}", "$$": "${empty}$"}
_SHIELDED = {**_PROTECTED, "_": "pass:[_]", "#": "pass:[#]"}
SIGNS = r"""[#*_`^~+\[\],="']"""  # In a macro's template, each could end or start some markup.
# A line that starts so could be taken for a list item, a title or some other block.
_BLOCK_START = r"[ \t]|[-*.=|:<>/+_'\[]|\w+[.)] |[A-Z]+: |$"


def written_out(text: Text, subs: Subs, attributes: Attributes) -> str:
    """Return the text with each value in place of its reference, and step its counters.

    Values come in after the quotes have been read, so a value that is typed out can turn into
    markup, or stop some. Only then is it written in a clumsier way, which cannot.
    """
    if "{" not in text.string or ("attributes" not in subs and "pass:" not in text.string):
        return text.string
    space = workspace(text, attributes)
    expected = reading_of(space, subs)
    table = _SHIELDED if "macros" in subs else _PROTECTED
    spellings: list[Callable[[Value], str]] = [
        lambda value: _spelled(value, {}),
        lambda value: _spelled(value, {}) if value.escaped else _decoded(value.string),
        lambda value: _spelled(value, table),
        lambda value: f"{{empty}}{_spelled(value, table)}{{empty}}",
        lambda value: by_number(value.string) if value.is_argument else _spelled(value, table),
        lambda value: by_number(value.string, SIGNS) if value.is_argument else value.string,
    ]
    for spell in spellings:
        string = _replaced(space, spell, guards_lines="post_replacements" in subs)
        if reading_of(workspace(StandIn(string), attributes), subs) == expected:
            return string
    return _replaced(space, spellings[0], guards_lines=False)


def _decoded(string: str) -> str:
    return pattern(f"&({ENTITY_NAME})").sub(lambda found: decode_entity(found[1]), string)


def reading_of(space: InlineState, subs: Subs) -> list[object]:
    """Return what readers get from the text, in a form that can be compared."""
    return list(map(_without_positions, nest(parse_in(space, subs).run, space.elements)))


def _without_positions(node: Node | str) -> object:
    if isinstance(node, str):
        return node
    fields = {k: v for k, v in asdict(node.element).items() if k not in ("at", "alt", "text")}
    return type(node.element), fields, list(map(_without_positions, node.children))


def _replaced(space: InlineState, spell: Callable[[Value], str], guards_lines: bool) -> str:
    string = space.text.string
    changes = {ends: shown for ends, shown in space.effects if shown is not None}
    for splice in space.splices:
        is_template = ":" in splice.names[0]
        if len(splice.names) == 1 and not is_template and (value := space.used[splice.names[0]]):
            changes[splice.reference] = spell(value)
    parts: list[str] = []
    done = 0
    for (first, last), new in sorted(changes.items()):
        if not done <= first <= last < len(string):
            continue
        starts_line = string[first - 1 : first] in ("", "\n")
        rest = string[last + 1 : last + 9]
        if guards_lines and starts_line and pattern(_BLOCK_START).match(new + rest):
            new = "{empty}" + new
        parts += string[done:first], new
        done = last + 1
    return "".join(parts) + string[done:]


def _spelled(value: Value, table: Mapping[str, str]) -> str:
    """Return the value as a writer would type it, with the characters in `table` made harmless."""
    recipe = value.recipe
    if recipe is None:
        escaped = pattern(REFERENCE).sub(r"\\\g<0>", value.string) if table else value.string
        return _translated(escaped, table)
    in_macro = recipe.subs != HEADER
    parts = USE.split(recipe.source.string)
    for index, part in enumerate(parts):
        if index % 2 == 0:
            parts[index] = part if in_macro else _translated(part, table)
        elif "attributes" in recipe.subs and (inner := recipe.used.get(part.lower())):
            parts[index] = _spelled(inner, {} if in_macro else table)
        else:
            parts[index] = f"{{{part}}}"
    source = "".join(parts)
    if not in_macro or (not table and "quotes" in recipe.subs):
        return source
    subs = ",".join(name[0] if name != HEADER[0] else "c" for name in recipe.subs)
    return "pass:{}[{}]".format(subs, source.replace("]", r"\]"))


def _translated(string: str, table: Mapping[str, str]) -> str:
    return pattern(r"[*`^~+_#]|\$\$").sub(lambda match: table.get(match[0], match[0]), string)
