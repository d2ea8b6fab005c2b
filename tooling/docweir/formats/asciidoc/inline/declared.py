"""The inline macros that the settings declare: `name:target[...]` and `name:[...]`."""

from array import array
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from docweir.formats.asciidoc.inline import templates
from docweir.formats.asciidoc.inline.elements import Call, Placed
from docweir.formats.asciidoc.inline.run import SPACE, Edit, Ends, Run, dropping, pattern
from docweir.formats.asciidoc.inline.scan import Found, macros
from docweir.formats.asciidoc.inline.state import InlineState
from docweir.formats.asciidoc.inline.subs import IN_ARGUMENT, NORMAL
from docweir.formats.asciidoc.inline.values import Value
from docweir.settings.macros import BUILT_IN

_ENDS_IN_BUILT_IN = rf"(?:{'|'.join(sorted(BUILT_IN))})\Z"


def declared_macros(run: Run, space: InlineState) -> Iterator[Edit]:
    if not (names := space.setting(templates.DECLARED)):
        return
    # As in Asciidoctor, a macro may follow a word directly. In an address, it is none.
    head = rf"(?<![/@])(?P<name>{names}):(?P<block>:?)(?P<target>[^{SPACE}\[]*+)"
    for found in macros(run.string, head):
        name, at = found.opening["name"], run.ends(found.start, found.end)
        if _is_part_of_built_in(run.string, found):
            continue
        call = Call(at, name, space.call_depth == 0)
        template = None if found.opening["block"] else space.lookup(templates.inline_key(name))
        if found.escaped:
            call = replace(call, is_escaped=True)
            yield dropping(found.start)
        elif template:
            given = _arguments(run, found, template.string)
            call = replace(call, template=template.string, arguments=given)
            yield found.start, found.end, space.shield(_expanded(call, template, space))
        space.token(call)


def _is_part_of_built_in(string: str, found: Found) -> bool:
    """Tell whether the name only ends another, as "ref" does in "xref"."""
    start, end = found.opening.span("name")
    longer = pattern(_ENDS_IN_BUILT_IN).search(string, max(start - 12, 0), end)
    return bool(longer and longer.start() < start)


def _arguments(run: Run, found: Found, template: str) -> dict[str, tuple[Run, int]]:
    brackets = found.bracketed(run)
    origins = brackets.origins + run.origins[found.content_end : found.end]
    given = {
        name: (part.cut(brackets).stripped(), origins[part.end])
        for name, part in templates.arguments(brackets.string, template).items()
    }
    target = run.cut(*found.opening.span("target")), run.origins[found.content_start - 1]
    text = given["text"]
    return given | {
        "target": target if target[0].string else text,
        "text": text if text[0].string else target,
    }


def _expanded(call: Call, template: Value, space: InlineState) -> Run:
    """Return the filled template, with each argument as a token that nothing can take apart."""
    tokens = dict(_tokens(call, space))
    first = len(space.elements)
    run = space.splice(templates.inline_key(call.name), template, call.at)
    space.call_depth += 1
    run = space.apply(run.edited(_filled(template.string, tokens)), NORMAL)
    space.call_depth -= 1
    # A dead link or a missing image is this use's, and not the template's.
    for index in range(first, len(space.elements)):
        if isinstance(element := space.elements[index], Placed):
            space.elements[index] = replace(element, at=call.at)
    return run


def _tokens(call: Call, space: InlineState) -> Iterator[tuple[tuple[str, bool], str]]:
    """Yield a token for each argument that the template uses, as text or as a role."""
    used = ((own.name, own.is_in_roles) for own in templates.parameters(call.template or ""))
    for name, is_role in dict.fromkeys(used):
        if name not in call.arguments:
            continue
        argument = call.arguments[name][0]
        if is_role:
            argument = _untyped(templates.as_role(space.shown(argument.string)), call.at)
        elif name == "text":
            space.call_depth += 1
            argument = space.apply(argument, IN_ARGUMENT)
            space.call_depth -= 1
        is_prose = name == "text" and not is_role and call.is_outermost
        yield (name, is_role), space.shield_argument(argument, is_prose=is_prose)


def _filled(template: str, tokens: Mapping[tuple[str, bool], str]) -> Iterator[Edit]:
    for name, start, end, is_in_roles in templates.parameters(template):
        if token := tokens.get((name, is_in_roles)):
            yield start, end, token


def _untyped(string: str, at: Ends) -> Run:
    return Run(string, array("I", at[:1]) * len(string))
