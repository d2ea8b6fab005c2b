"""Block markup that docutils takes, in silence, for a paragraph or a comment."""

import re

from docweir.model import nearest
from docweir.rst import tree
from docweir.rst.blocks.machine import Machine
from docweir.rst.directives.conditions import is_near_only, near_only
from docweir.rst.directives.specs import BUILT_IN
from docweir.source import Text

_NEAR_DIRECTIVE = re.compile(r"(\.{0,3}) *([A-Za-z][\w-]*) *(:{1,3})( *)")
_EXPLICIT = re.compile(r"\.\. +(?:[\w:-]+::(?: |$)|_[^:]+:(?: |$))")
_NEAR_LABEL = re.compile(r"\.\._[\w.-]+:$|\.\.\. _[\w.-]+:$")
_BULLET = re.compile(r"[-*+] +\S|[1#]\. +\S")
_SHORT_UNDERLINE = re.compile(r"([-=~^])\1{1,2}$")
_FENCE = re.compile(r"```+ ?[\w+-]*$")
# What any slip starts with, on the first line of a paragraph or a later one.
_SUSPECT = frozenset(".`-*+1#=~^")
# Writers open comments with these words too, as in ".. note: check this".
_EVERYDAY = frozenset({"note", "todo", "warning", "important", "hint", "error", "caution"})


def paragraph_slip(machine: Machine, start: int, stop: int) -> bool:
    """Report what these lines were meant to be. True if none of them is meant as prose."""
    lines = machine.input_lines
    first = lines.data[start]
    if is_near_only(first):
        after = lines.data[start + 1 : start + 3]
        governs = len(after) == 2 and not after[0] and after[1].startswith(" ")
        machine.add_fault(near_only(lines.line(start), governs))
        return True
    if (first[0] in ".`" or "::" in first) and _first_line(machine, lines.line(start)):
        return True
    for index in range(start + 1, stop):
        line = lines.data[index]
        if line[0] not in _SUSPECT:
            continue
        if _EXPLICIT.match(line):
            what = "directive or label"
        elif _BULLET.match(line) and lines.data[index - 1].endswith(":"):
            what = "list"
        elif _SHORT_UNDERLINE.match(line) and stop == start + 2 and machine.match_titles:
            message = (
                "This underline is too short to make a title, so readers see it as text. "
                "Make it as long as the title."
            )
            machine.report_line(index, message)
            return False
        else:
            continue
        message = (
            f"Without a blank line before it, this {what} runs into the paragraph above and "
            "readers see its markup. Add the blank line."
        )
        machine.report_line(index, message)
        return False
    return False


def _first_line(machine: Machine, line: Text) -> bool:
    if _FENCE.match(line.string):
        message = (
            "Backtick fences are Markdown: here readers see stray backticks and lose the line "
            "breaks. Use '.. code-block::' and indent the code."
        )
        # The closing fence of a sample with blank lines in it starts no new fault.
        earlier = machine.node[-1] if machine.node else None
        if not (isinstance(earlier, tree.Fault) and earlier.problem.message == message):
            machine.report(line, message)
        return True
    if _NEAR_LABEL.match(line.string):
        right = ".. " + line.string.lstrip(". ")
        message = f"This is not read as a label, and readers see it as typed. Write '{right}'."
        machine.report(line, message)
        return True
    near = _NEAR_DIRECTIVE.match(line.string)
    if near and near[2].lower() in BUILT_IN and _has_the_look(near):
        right = f".. {near[2]}::"
        message = f"This is not read as a directive, and readers see it as typed. Write '{right}'."
        machine.report(line, message)
        return True
    return False


def _has_the_look(near: re.Match[str]) -> bool:
    """Without dots, "Note::" opens a literal block; only "code-block:: c" is surely a slip."""
    dots, name, colons, _ = near.groups()
    if dots:
        return dots == ".." or colons == "::"
    return colons == "::" and name.islower() and "-" in name


def comment_slip(machine: Machine, first: Text, has_more: bool) -> None:
    """Report a comment that was meant as a directive, from its first line."""
    near = _NEAR_DIRECTIVE.match(first.string)
    if not near:
        return
    _, name, colons, _ = near.groups()
    rest = first.string[near.end() :]
    if name.lower() not in BUILT_IN:
        if name.islower() and has_more and not rest and (meant := nearest(name, BUILT_IN, 0.88)):
            message = "This is read as a comment, so readers lose what it holds."
            machine.report(first, f"{message} Did you mean '.. {meant}::'?")
        return
    kind = BUILT_IN[name.lower()]
    if colons == ":" and (
        not name.islower()
        or (name in _EVERYDAY and rest[:1].islower())
        or (kind.body == "none" and kind.argument.endswith("?") and not rest and has_more)
    ):
        return
    right = f".. {name}::" + " " * bool(rest)
    message = (
        f"This is read as a comment, so readers lose what it holds. Write '{right.rstrip()}' "
        "for the directive, or reword the comment."
    )
    # Text on the same line may be a remark to writers, which a fix must not publish.
    plain = kind.needs_body and has_more and not rest
    machine.report(first, message, *(tree.change(first, right) if plain else ()))
