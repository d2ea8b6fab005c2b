"""Block markup that docutils takes, in silence, for a paragraph or a comment."""

import re
from functools import lru_cache
from itertools import takewhile

from docweir.formats.rst.blocks import likeness
from docweir.formats.rst.blocks.indents import code_as_text
from docweir.formats.rst.blocks.machine import Machine
from docweir.formats.rst_myst import tree
from docweir.formats.rst_myst.directives.conditions import is_near_only, near_only
from docweir.formats.rst_myst.specs import BUILT_IN, OF_EXTENSIONS
from docweir.model import Change, nearest
from docweir.source import Span, Text

_NEAR_DIRECTIVE = re.compile(r"(\.{0,3}) *([A-Za-z][\w-]*) *(:{1,3})( *)")
_BOUNDS = "start|begin|end|stop"
_BOUND = re.compile(rf"(?<![a-z])(?:{_BOUNDS})(?![a-z])")
_NEAR_TARGET = re.compile(r"\.\. +([\w.-]+|`[^`]+`|[\w. -]+(?=: +http)):( +\w+://\S+)?")
_BARE_DIRECTIVE = re.compile(r"\.\. +(code block|[a-z-]+);*(?: ?::)?(?: +(\S+))?")
_EXPLICIT = re.compile(r"\.\. +(?:[\w:-]+::(?: |$)|_[^:]+:(?: |$))")
_NEAR_LABEL = re.compile(
    r"(?:\.\.|\.\.\. |\. )_(?:[\w. -]+|`[^`]+`):(?: \S+)?$|_(?:[\w.-]+|`[^`]+`): +\w+://\S+$|_\w+(?:-\w+)+:$"
)
_BULLET = re.compile(r"[-*+] +\S|(?:\d\d?|#)\. +\S")
_TABLE_BORDER = re.compile(
    r"\+-[-+]+-\+$|==+(?: +==+)+$|---+(?: +---+)+$|\|? ?:?---+:? ?\|[-:| ]*$"
)
_UNDERLINE = re.compile(r"([-=~^#*+\"])\1\1[-=~^#*+\"_–—]+$")
_SHORT_UNDERLINE = re.compile(r"([-=~^])\1{1,2}$")
_FENCE = re.compile(r"```+ ?[\w+-]*$")
# What any slip starts with, on the first line of a paragraph or a later one.
_SUSPECT = frozenset('.`-*+123456789#=~^|"')
# Writers open comments with these words too, as in ".. note: check this".
_EVERYDAY = frozenset({"note", "todo", "warning", "important", "hint", "error", "caution"})
_RUNS_IN = "MissingBlankLine"
_GLUED_ITEM = r"-(?:[A-Z][a-z]+ |[`:]).*"
# A check, the pattern of a whole paragraph, and what to say.
_PARAGRAPHS = [
    (
        "ForeignMarkup",
        re.compile(r"#{2,6} [A-Z][^#\n]*"),
        "This heading is Markdown, so readers see it as typed. Underline it instead.",
    ),
    (
        "ForeignMarkup",
        re.compile(r"> .*(?:\n> .*)+"),
        "This quotation is Markdown, so readers see its '>' marks. Indent it instead.",
    ),
    (
        "MalformedList",
        re.compile(r"#\. .*", re.DOTALL),
        "This is not read as a step, so readers see '#.'. Indent its other lines as far as its "
        "text, and put a blank line after the list.",
    ),
    (
        "MalformedList",
        re.compile(rf"{_GLUED_ITEM}(?:\n{_GLUED_ITEM})+"),
        "This is not read as a list, so its items run together. Put a space after each marker.",
    ),
]


def paragraph_slip(machine: Machine, start: int, stop: int) -> bool:
    """Report what these lines were meant to be. True if none of them is meant as prose."""
    lines = machine.input_lines
    first = lines.data[start]
    if is_near_only(first):
        after = lines.data[start + 1 : start + 3]
        governs = len(after) == 2 and not after[0] and after[1].startswith(" ")
        machine.add_fault(near_only(lines.line(start), governs))
        return True
    if (first[0] in "._`" or "::" in first) and _first_line(machine, lines.line(start)):
        return True
    if first[0] in "$<" or first[-1] in ";{" or (stop > start + 1 and "=" in first):
        is_sure = likeness.is_command(first) or stop > start + 1
        if is_sure and code_as_text(machine, lines[start:stop], "paragraph"):
            return True
    paragraph = "\n".join(lines.data[start:stop])
    for check, pattern, message in _PARAGRAPHS:
        if pattern.fullmatch(paragraph):
            machine.report_line(check, start, message)
            return False
    for index in range(start + 1, stop):
        if lines.data[index][0] in _SUSPECT and (found := _run_in(machine, start, index, stop)):
            check, message = found
            is_plain = check == _RUNS_IN and _is_parted_by_a_blank(lines.data, index)
            # At the end of the line above, so that this one keeps its indentation.
            above = lines.line(index - 1).typed_span() if is_plain else None
            fix = [Change(Span(above.path, above.end, above.end), "\n")] if above else []
            # One dash or number at the start of a line may be a part of the sentence.
            items = sum(bool(_BULLET.match(line)) for line in lines.data[start:stop])
            is_lone = items == 1 and _BULLET.match(lines.data[index]) is not None
            is_certain = not is_lone or lines.data[index - 1].endswith(":")
            machine.report_line(check, index, message, *fix, is_certain=is_certain)
            return False
    return False


def _is_parted_by_a_blank(data: list[str], index: int) -> bool:
    """Tell whether a blank line right above is enough, as it is not for a title or wrapped item."""
    if _UNDERLINE.match(data[index]):
        return False
    block = takewhile(bool, data[index:])
    return not _BULLET.match(data[index]) or all(_BULLET.match(s) or s[0] == " " for s in block)


def _run_in(machine: Machine, start: int, index: int, stop: int) -> tuple[str, str] | None:
    """Return the check and message, if a later line of a paragraph was meant to start a block."""
    data = machine.input_lines.data
    line, before = data[index], data[index - 1]
    if _EXPLICIT.match(line):
        what = "directive or label"
    elif _BULLET.match(line) and _starts_a_list(data, start, index, stop):
        if _BULLET.match(data[start]):
            return "MalformedList", (
                "These steps run together as one paragraph. Number them in order, and indent each "
                "one's other lines as far as its text."
            )
        what = "list"
    elif _SHORT_UNDERLINE.match(line) and stop == start + 2 and machine.match_titles:
        return "MalformedHeading", (
            "This underline is too short to make a title, so readers see it as text. "
            "Make it as long as the title."
        )
    elif _TABLE_BORDER.match(line):
        what = "table"
    elif _UNDERLINE.match(line) and "``" not in before:
        if index == start + 1:
            message = "This underline mixes characters, so readers see it and get no title."
            return "MalformedHeading", f"{message} Use one."
        what = "title"
    else:
        return None
    return _RUNS_IN, (
        f"Without a blank line before it, this {what} runs into the paragraph above and "
        "readers see its markup. Add the blank line."
    )


def _starts_a_list(data: list[str], start: int, index: int, stop: int) -> bool:
    """Tell a list from a wrapped sentence, which may start a line with a dash or a number."""
    line, before = data[index], data[index - 1]
    if before.endswith(":") or line.startswith("#."):
        return True
    is_numbered = line[0].isdigit()
    others = [
        other
        for other in data[max(start, index - 20) : min(stop, index + 20)]
        if _BULLET.match(other)
    ]
    alike = sum(other[0].isdigit() if is_numbered else other[0] == line[0] for other in others)
    is_capital = re.match(r"\S+ +[A-Z`:*]", line) is not None
    return (alike > 1 and line[0] != "+") or (
        is_capital and before.endswith(".") and not is_numbered
    )


def _first_line(machine: Machine, line: Text) -> bool:
    if _FENCE.match(line.string):
        message = (
            "Backtick fences are Markdown: here readers see stray backticks and lose the line "
            "breaks. Use '.. code-block::' and indent the code."
        )
        # The closing fence of a sample with blank lines in it starts no new fault.
        earlier = machine.node[-1] if machine.node else None
        if not (isinstance(earlier, tree.Fault) and earlier.message == message):
            machine.report("ForeignMarkup", line, message)
        return True
    if _NEAR_LABEL.match(line.string):
        right = ".. " + line.string.lstrip(". ")
        message = f"This is not read as a label, and readers see it as typed. Write '{right}'."
        machine.report("MalformedAnchor", line, message)
        return True
    near = _NEAR_DIRECTIVE.match(line.string)
    is_known = near and (near[2].lower() in BUILT_IN or (near[1] and near[3] == "::"))
    if near and is_known and _has_the_look(near):
        right = f".. {near[2]}::"
        message = f"This is not read as a directive, and readers see it as typed. Write '{right}'."
        machine.report("MalformedDirective", line, message)
        return True
    return False


def _has_the_look(near: re.Match[str]) -> bool:
    """Tell a directive without dots, as "code-block:: c", from a lead-in, as "Note::"."""
    dots, name, colons, _ = near.groups()
    if dots:
        return dots == ".." or colons == "::"
    return (
        colons == "::"
        and name.islower()
        and (
            "-" in name
            or (name in ("image", "figure", "include", "versionadded") and bool(near[4]))
        )
    )


@lru_cache(maxsize=1)
def _names_in(page: str) -> tuple[set[str], set[str]]:
    """Return roughly the targets that a page defines, and those that it links to."""
    defined = re.findall(r"\.\. +_`?([^`:\n]{1,200})`?:", page)
    used = re.findall(r"`([^`\n]{1,200})`_|(?<![\w.-])([\w.-]{1,200})_(?!\w)", page)
    return set(defined), {phrase or word for phrase, word in used}


def _bounds_an_excerpt(name: str, page: str) -> bool:
    """Tell whether a comment is one of a pair, such as `setup-start` and `setup-end`."""
    parts = _BOUND.split(name, maxsplit=1)
    if len(parts) == 1:
        return False
    pair = rf"\.\. +{re.escape(parts[0])}({_BOUNDS}){re.escape(parts[1])}(?![\w-])"
    return len(set(re.findall(pair, page))) > 1


def _is_referred_to(machine: Machine, target: re.Match[str]) -> bool:
    page = machine.input_lines.items[0][0].string
    defined, used = _names_in(page)
    name = target[1].strip("`")
    if name in defined or _bounds_an_excerpt(name, page):
        return False
    if target[2]:
        return target[1][0] == "`" or name in used
    # A label is mostly used from other pages, but stands before a title.
    following = machine.input_lines.data[machine.line_offset + 1 : machine.line_offset + 5]
    is_name = re.fullmatch(r"[a-z0-9]+(?:[-_][a-z0-9]+)+", target[1]) and target[1] not in BUILT_IN
    return bool(is_name) and any(_UNDERLINE.match(line) for line in following[:3])


def _without_colons(machine: Machine, first: Text, has_more: bool) -> None:
    bare = _BARE_DIRECTIVE.fullmatch(first.string)
    name = bare[1].replace(" ", "-") if bare else ""
    if bare and name in BUILT_IN and (has_more or BUILT_IN[name].body == "none"):
        kind = BUILT_IN[name]
        # "include" or "image" and one more word may well be a rule comment, but not with a path.
        if (
            ":" in first.string
            or (bare[2] and "." in bare[2])
            or "-" in name
            or (kind.family == "admonition" and not bare[2])
        ):
            message = "This is read as a comment, so readers lose what it holds."
            advice = f"Write '.. {name}::' for the directive."
            is_certain = ":" in first.string
            machine.report(
                "MalformedDirective", first, f"{message} {advice}", is_certain=is_certain
            )


def comment_slip(machine: Machine, first: Text, has_more: bool) -> None:
    """Report a comment that was meant as a directive, from its first line."""
    if (target := _NEAR_TARGET.fullmatch(first.string)) and _is_referred_to(machine, target):
        right = f".. _{first.string[target.start(1) :]}"
        message = "Without a '_' before its name this is a comment, so nothing can link to it."
        message, fix = f"{message} Add the '_'.", tree.change(first, right)
        machine.report("MalformedAnchor", first, message, *fix, is_certain=bool(target[2]))
        return
    near = _NEAR_DIRECTIVE.match(first.string)
    if not near:
        _without_colons(machine, first, has_more)
        return
    _, name, colons, _ = near.groups()
    rest = first.string[near.end() :]
    if name.lower() not in BUILT_IN:
        is_named_so = (
            name in OF_EXTENSIONS
            or (name.endswith("-block") and not rest)
            or (colons == "::" and rest)
        )
        meant = name if is_named_so and name != "todo" else nearest(name, BUILT_IN, 0.88)
        if name.islower() and meant and (has_more or colons == "::") and (is_named_so or not rest):
            message = "This is read as a comment, so readers lose what it holds."
            message += f" Did you mean '.. {meant}::'?"
            machine.report("MalformedDirective", first, message, is_certain=colons == "::")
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
    # Text on the same line may be a rule comment to writers, which a fix must not publish.
    plain = kind.needs_body and has_more and not rest
    fix = tree.change(first, right) if plain else ()
    may_be_comment = colons == ":" and name in _EVERYDAY and not plain
    machine.report("MalformedDirective", first, message, *fix, is_certain=not may_be_comment)
