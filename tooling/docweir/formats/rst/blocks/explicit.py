"""Blocks that start with "..": labels, notes, substitutions, directives and comments."""

import re
from functools import partial

from docutils.nodes import fully_normalize_name, unescape
from docutils.parsers.rst import states
from docutils.utils import escape2null

from docweir.formats.rst.blocks.directives import read_directive
from docweir.formats.rst.blocks.machine import Machine
from docweir.formats.rst.blocks.slips import comment_slip
from docweir.formats.rst_myst import tree
from docweir.formats.rst_myst.directives.conditions import is_near_only, near_only
from docweir.formats.rst_myst.lines import Lines
from docweir.formats.rst_myst.specs import BUILT_IN, UNKNOWN
from docweir.source import Span, Text

_NAME = states.Inliner.simplename
_DIRECTIVE = re.compile(rf"({_NAME}) ?::(?: +|$)")
_NOTE = re.compile(rf"\[([0-9]+|#|#{_NAME}|\*|{_NAME})\](?: +|$)")
_TARGET: re.Pattern[str] = states.Body.explicit.patterns.target
_SUBSTITUTION = re.compile(r"\|(?! )([^|]+)(?<![\s\x00])\|(?:\s+|$)")
_NO_PARAGRAPH = re.compile(
    r"(?:[-+*]|\(?(?:[0-9]+|[#a-zA-Z])\)|(?:[0-9]+|[#a-zA-Z])\.)(?: .*)?\Z|.*[^\\]::\Z"
)
_INLINE_FAMILIES = ("substitution", "image", "raw")


def read(machine: Machine, marker: re.Match[str]) -> None:
    """Read the block at the current line."""
    line, start, at = marker.string, marker.end(), machine.typed_line()
    rest = partial(machine.rest, strip_top=False)
    opener = line[start : start + 2].rstrip()
    if line.startswith("__"):
        link = rest(start, until_blank=True).text().strip()
        machine.node.append(tree.Target(at, "", link if link.string else None))
    elif start == len(line) and not machine.peek():
        machine.node.append(tree.Block())
    elif directive := _DIRECTIVE.match(line, start):
        if block := read_directive(machine, at, directive[1], rest(directive.end())):
            machine.node.append(block)
    elif note := _NOTE.match(line, start):
        machine.node.append(tree.Note(machine.nested(rest(note.end())), at, note[1]))
    elif len(opener) == 2 and opener[0] == "_":
        _target(machine, at, rest(start + 1, until_blank=True).text())
    elif len(opener) == 2 and opener[0] == "|":
        _definition(machine, at, rest(start))
    else:
        _comment(machine, at, rest(start).trimmed())


def _target(machine: Machine, at: Text, text: Text) -> None:
    match = _TARGET.match(escape2null(text.string).replace("\n", " "))
    if match is None:
        message = "This label does not end in a colon and a space, so nothing can link to it."
        name = text.string.rstrip(":")
        if re.fullmatch(r"[\w.-]+", name):
            fix = tree.change(at, f".. _{name}:")
            machine.report("MalformedAnchor", at, f"{message} Write '.. _{name}:'.", *fix)
            # Taken as meant, so that the references to it are not reported too.
            machine.node.append(tree.Target(at, fully_normalize_name(name), None))
        else:
            machine.report("MalformedAnchor", at, message)
        return
    if "`" in (match["name"] or ""):
        message = "This target's name has a stray backtick, so links to it break."
        machine.report(
            "MalformedAnchor", at, f"{message} Put one backtick at each end of the name."
        )
    link = text.slice(match.end()).strip()
    name = fully_normalize_name(unescape(match["name"] or ""))
    machine.node.append(tree.Target(at, name, link if link.string else None))


def _definition(machine: Machine, at: Text, lines: Lines) -> None:
    string = lines.text().string
    named = _SUBSTITUTION.match(escape2null(string))
    block, directive = None, None
    if named:
        column = named.end() - string.rfind("\n", 0, named.end()) - 1
        lines = lines[string.count("\n", 0, named.end()) :]
        directive = _DIRECTIVE.match(lines.data[0], column)
    kind = BUILT_IN.get(directive[1].lower()) if directive else None
    # An extension's directive may well make something that fits in a line.
    if directive and (kind is None or kind.family in _INLINE_FAMILIES):
        # The directive may start below the name, and its own lines be indented under it.
        first, *below = lines.data
        indent = min((len(line) - len(line.lstrip()) for line in below if line), default=0)
        lines.data = [first[directive.end() :], *(line[indent:] for line in below)]
        block = read_directive(machine, at, directive[1], lines, defines=True)
    else:
        machine.report(
            "MalformedSubstitution",
            at,
            "This defines no substitution. Write it as '.. |name| replace:: text'.",
        )
    replacement = block.body.string if block and block.name == "replace" and block.body else ""
    if "\n\n" in replacement:
        message = "A substitution is one paragraph, or Sphinx rejects it. Join the text."
        machine.report("MalformedSubstitution", at, message)
    elif _NO_PARAGRAPH.match(replacement):
        message = "This reads as a list or as the start of a sample, so Sphinx rejects it."
        machine.report("MalformedSubstitution", at, f"{message} Put a backslash before the marker.")
    if named:  # Even if it is faulty, so that its uses are not reported too.
        block = block or tree.Directive([], at, "", UNKNOWN, None, {})
        machine.node.append(tree.Definition(" ".join(named[1].split()), block))


def _comment(machine: Machine, at: Text, lines: Lines) -> None:
    text = lines.text()
    if tree.SWITCH.match(text.string) and (first := at.span()) and (rest := text.span()):
        machine.node.append(tree.RuleComment(Span(first.path, first.start, rest.end), text.string))
        return
    machine.node.append(tree.Block())
    if is_near_only(at.string):
        machine.add_fault(near_only(at, governs=len(lines) > 1 and not lines.data[1]))
    else:
        comment_slip(machine, at, has_more=len(lines) > 1)
