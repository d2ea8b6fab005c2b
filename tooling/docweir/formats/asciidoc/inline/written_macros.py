"""Writing a text out with its declared macros resolved, so that it still reads the same."""

import re
from collections.abc import Iterator

from docweir import limits
from docweir.formats.asciidoc.inline import templates
from docweir.formats.asciidoc.inline.elements import Call
from docweir.formats.asciidoc.inline.html import by_number
from docweir.formats.asciidoc.inline.parse import workspace
from docweir.formats.asciidoc.inline.run import Run
from docweir.formats.asciidoc.inline.state import InlineState
from docweir.formats.asciidoc.inline.subs import Subs
from docweir.formats.asciidoc.inline.values import Attributes
from docweir.formats.asciidoc.inline.written import SIGNS, reading_of, written_out
from docweir.source import StandIn

# A pair of single marks, which work only between words.
_PAIR = re.compile(r"(\[[^\[\]]+\]|)([#*_`])(?!\2)(.*[^#*_`])\2")


def without_macros(string: str, subs: Subs, attributes: Attributes) -> str:
    """Return a text, whose attributes are resolved, with its template in place of each macro.

    Typed out, an argument or the words around a macro can upset the template's markup. Only then
    is it written in a clumsier way, which they cannot.
    """
    if "[" not in string or not attributes.lookup(templates.DECLARED):
        return string
    for _ in range(limits.NESTING):  # A template may use other macros.
        space = workspace(StandIn(string), attributes)
        expected = reading_of(space, subs)
        calls = [own for own in space.elements if isinstance(own, Call) and own.is_outermost]
        calls = [own for own in calls if own.template is not None and own.at[1] < len(string)]
        if not calls:
            return _unescaped(space)
        for care in range(4):
            written = written_out(StandIn(_replaced(space, calls, care)), subs, attributes)
            if reading_of(workspace(StandIn(written), attributes), subs) == expected:
                break
        string = written
    return string


def _unescaped(space: InlineState) -> str:
    """Drop the backslashes, which Asciidoctor prints before a macro that it does not know."""
    escapes = {own.at[0] for own in space.elements if isinstance(own, Call) and own.is_escaped}
    return "".join(c for index, c in enumerate(space.text.string) if index not in escapes)


def _replaced(space: InlineState, calls: list[Call], care: int) -> str:
    string = space.text.string
    for call in sorted(calls, key=lambda call: call.at, reverse=True):
        new = "".join(_pieces(call, space, care))
        if care == 2 and (pair := _PAIR.fullmatch(new)):
            new = f"{pair[1]}{pair[2] * 2}{pair[3]}{pair[2] * 2}"
        elif care == 3 and "pass:" not in new:
            new = "pass:normal[{}]".format(new.replace("]", r"\]"))
        string = string[: call.at[0]] + new + string[call.at[1] + 1 :]
    return string


def _pieces(call: Call, space: InlineState, care: int) -> Iterator[str]:
    template, done = call.template or "", 0
    for name, start, end, is_in_roles in templates.parameters(template):
        if name not in call.arguments:
            continue
        argument, stop = call.arguments[name]
        yield template[done:start]
        done = end
        if is_in_roles:
            yield templates.as_role(space.shown(argument.string))
        elif "pass:" in template or "+++" in template:
            is_in_tag = template.rfind("<", 0, start) > template.rfind(">", 0, start)
            shown = space.shown(argument.string)
            yield by_number(shown) if is_in_tag else by_number(shown, r"[<>&+\]]")
        else:
            yield _typed(argument, stop, space.text.string, protects=care > 0)
    yield template[done:]


def _typed(argument: Run, end: int, string: str, *, protects: bool) -> str:
    """Return an argument as it is typed. `protects` spells the signs that it prints by number."""
    if not argument.string:
        return "{empty}" if protects else ""
    start = argument.origins[0]
    shown = zip(argument.origins, argument.string, strict=True)
    signs = {origin for origin, sign in shown if protects and re.match(SIGNS, sign)}
    signs -= {found.start() for found in re.finditer(r"(?<=[^\W_])_(?=[^\W_])", string)}
    return "".join(
        f"&#{ord(c)};" if index in signs else c
        for index, c in enumerate(string[start:end].rstrip(), start)
        if not string.startswith("\\]", index)
    )
