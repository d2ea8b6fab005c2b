"""Splitting a directive into its argument, options and body, by docutils' rules."""

import re
from itertools import pairwise

from docutils.parsers.rst import states

from docweir.formats.rst.blocks import indents
from docweir.formats.rst.blocks.machine import Machine
from docweir.formats.rst_myst import tree
from docweir.formats.rst_myst.directives import conditions
from docweir.formats.rst_myst.directives.glossary import glossary
from docweir.formats.rst_myst.directives.values import wrong_values
from docweir.formats.rst_myst.lines import Lines
from docweir.formats.rst_myst.specs import LOST, Spec, kind_of
from docweir.source import Span, Text

_FIELD = re.compile(states.Body.patterns["field_marker"])
_MARKUP = ("rst", "rest", "restructuredtext", "md", "markdown", "myst", "diff", "jinja")
_CARDS = ("card", "grid-item-card")
_HEADER_END = re.compile(r"\^{3,}")
_FOOTER_START = re.compile(r"\+{3,}")


def read_directive(
    machine: Machine, at: Text, name: str, lines: Lines, defines: bool = False
) -> tree.Directive | None:
    """Read the directive whose text after "::" is `lines`, or return None if it is too faulty."""
    name = name.lower()
    kind = kind_of(name)
    argument, options, body = _split(machine, kind, lines)
    block = tree.Directive([], at, name, kind, argument, options)
    if kind.family == "only":
        _read_condition(machine, block, lines, body)
    elif not _check(machine, block, body, defines):
        return None
    if name in _CARDS:
        block.children = [child for part in _card_parts(body) for child in machine.nested(part)]
    elif kind.body in ("blocks", "sections", "unknown"):
        block.children = machine.nested(body, titles=kind.body != "blocks")
    elif kind.family == "glossary":
        block.children = [tree.Group(glossary(body, machine.nested), "definitions")]
    if body.data and kind.body not in ("blocks", "sections"):
        block.body = body.text()
    return block


def _card_parts(body: Lines) -> list[Lines]:
    """Split a card into its header, body and footer, as sphinx-design does before it parses."""
    headers = [n for n, line in enumerate(body) if _HEADER_END.fullmatch(line)]
    footers = [n for n, line in enumerate(body) if _FOOTER_START.fullmatch(line)]
    cuts = sorted([-1, *headers[:1], *footers[-1:], len(body)])
    return [body[above + 1 : below].trimmed() for above, below in pairwise(cuts)]


def _read_condition(machine: Machine, block: tree.Directive, lines: Lines, body: Lines) -> None:
    rest = lines.trimmed()
    first, last = block.at.span(), rest.line(len(rest) - 1).span() if rest.data else None
    block.extent = first and Span(first.path, first.start, (last or first).end)
    advice = "Indent that text under the directive."
    machine.add_fault(conditions.read_condition(block, bool(body.data), advice))


def _split(
    machine: Machine, kind: Spec, lines: Lines
) -> tuple[Text | None, dict[str, tree.Option], Lines]:
    data = lines.data
    start = 0 if data[0] else 1
    takes_options = kind.options is None or bool(kind.options)
    if not (kind.argument or takes_options):
        return None, {}, lines.trimmed()
    stop = start
    while stop < len(data) and data[stop]:
        stop += 1
    first_option, options = stop, {}
    if takes_options:
        first_option = next((n for n in range(start, stop) if _FIELD.match(data[n])), stop)
        if first_option < stop:
            strict = kind.options is not None or kind.family in ("object", "imported", "role")
            options = _options(machine, lines[first_option:stop], strict)
    if kind.argument:
        argument = lines.text(start, first_option).strip() if first_option > start else None
        return argument, options, lines[stop:].trimmed()
    kept = (data[start:first_option] + data[stop:], lines.items[start:first_option])
    return None, options, Lines(kept[0], kept[1] + lines.items[stop:]).trimmed()


def _options(machine: Machine, lines: Lines, strict: bool) -> dict[str, tree.Option]:
    options: dict[str, tree.Option] = {}
    index = 0
    while index < len(lines):
        at, field = lines.line(index), _FIELD.match(lines.data[index])
        if field is None:
            if strict:
                message = f"This line is read as an option, {LOST}. Put a blank line before it."
                machine.report("MissingBlankLine", at, message)
            break
        name = field[0].rstrip()[1:-1].lower()
        if strict and name in options:
            machine.report("DirectiveOption", at, f"':{name}:' is given twice, {LOST}. Remove one.")
        value = lines.indented(index, field.end())
        options[name] = tree.Option(at, value.text().strip())
        index += len(value)
    return options


def _check(machine: Machine, block: tree.Directive, body: Lines, defines: bool) -> bool:
    """Report what Sphinx would reject. False if the directive cannot be read even so."""
    kind, name, argument = block.kind, block.name, block.argument
    if kind.options is None:
        return True
    if kind.family == "substitution" and not defines:
        machine.report(
            "MalformedSubstitution",
            block.at,
            f"'{name}' needs a name, as in '.. |name| {name}:: text'.",
        )
        return False
    if argument is None and kind.argument in ("word", "text"):
        machine.report(
            "DirectiveArgument", block.at, f"'{name}' needs an argument after '::', {LOST}. Add it."
        )
        return False
    if argument and kind.argument.startswith("word") and len(argument.string.split()) > 1:
        advice = "Put a blank line before its body" if "\n" in argument.string else "Give only one"
        machine.report(
            "DirectiveArgument", block.at, f"'{name}' takes one word after '::', {LOST}. {advice}."
        )
    elif body.data and kind.body == "none":
        check, message = "DirectiveContent", f"'{name}' takes no body, {LOST}. Unindent this text."
        if _FIELD.match(body.data[0]):
            check = "DirectiveOption"
            message = f"Options must follow '{name}' at once, {LOST}. Remove the blank line."
        machine.report(check, body.line(0), message)
    elif not body.data and kind.needs_body:
        if not machine.node or type(machine.node[-1]) is not tree.Fault:
            message = f"This '{name}' is empty. Indent its body under it, after a blank line."
            machine.report("EmptyBlock", block.at, message)
        return False
    elif not body.data and kind.family == "code":
        message = f"This '{name}' is empty, so its code is read as prose. Indent the code under it"
        machine.report("EmptyBlock", block.at, f"{message}, after a blank line.")
        return False
    elif body.data and kind.body == "blocks" and _is_option(body.data[0], kind.options):
        message = "After a blank line, readers see this option as text. Remove the blank line."
        machine.report("DirectiveOption", body.line(0), message)
        return False
    elif body.data and kind.body == "code" and _is_option(body.data[0], kind.options):
        message = "After a blank line, readers see this option as code. Remove the blank line."
        machine.report("DirectiveOption", body.line(0), message)
    elif kind.family == "toctree" and body.data and _FIELD.match(body.data[0]):
        message = "After a blank line, this option is read as an entry. Remove the blank line."
        machine.report("DirectiveOption", body.line(0), message)
    elif kind.family == "code" and (argument.string if argument else "").lower() not in _MARKUP:
        indents.check_sample(machine, body)
    machine.node += wrong_values(block, defines=defines)
    return True


def _is_option(line: str, options: frozenset[str]) -> bool:
    field = _FIELD.match(line)
    return field is not None and field[0].strip(": ") in options - {"class", "name"}
