"""Indentation that makes a quotation, a definition or a sample of something else."""

import re

from docweir.formats.rst.blocks import likeness
from docweir.formats.rst.blocks.machine import Machine
from docweir.formats.rst_myst import tree
from docweir.formats.rst_myst.lines import Lines
from docweir.formats.rst_myst.specs import UNKNOWN, kind_of
from docweir.model import RuleName

_FLOWS = "so its lines run together and its quotes and dashes change."
_USE_A_SAMPLE = "End the text before it with '::', or put it in a 'code-block'."
_DIRECTIVE = re.compile(r"\.\. +([\w:-]+)::(?: |$)")
_MISSED_DIRECTIVE = re.compile(r"\.* *([A-Za-z][\w-]*) *:")
_ADMONITION = re.compile(r"(?i)(note|warning|tip|caution|important|hint|danger|attention) ?::")
_ADORNMENT = re.compile(r"([^\w\s])\1{2,}")
_BOXES = {"code": "sample", "literalinclude": "sample", "parsed-literal": "sample"}
_BOXES |= {"admonition": "admonition"}
_SHORTEST_WRAPPED_LINE = 50


def missed_directive(machine: Machine) -> str | None:
    """Return the name of the directive that was just reported as text, whose body comes next."""
    blocks, check = machine.node[-2:], "MalformedDirective"
    if blocks and type(blocks[-1]) is tree.Paragraph:  # The directive has run into it.
        blocks, check = blocks[:-1], "MissingBlankLine"
    last = blocks[-1] if blocks else None
    if type(last) is not tree.Fault or last.name != check:
        return None
    named = _MISSED_DIRECTIVE.match(last.at.string)
    return named and named[1].lower()


def code_as_text(machine: Machine, lines: Lines, what: str) -> bool:
    """Report lines that are code, but are read as a quotation, a paragraph or a definition."""
    is_sure, before = likeness.is_code(lines.data), machine.node[-1:]
    is_led = what == "quotation" and any(type(block) is tree.Paragraph for block in before)
    if not (is_sure or (is_led and likeness.is_no_prose(lines.data))):
        return False
    at = lines.line(0).strip()
    if what == "paragraph" and len(lines) == 1:
        machine.report("CodeAsProse", at, f"This command is read as prose. {_USE_A_SAMPLE}")
    elif is_sure and sum(map(bool, lines.data)) > 1:
        machine.report(
            "CodeAsProse", at, f"This code is read as a {what}, {_FLOWS} {_USE_A_SAMPLE}"
        )
    else:
        message = f"This code is read as a {what}, so readers get it as prose. {_USE_A_SAMPLE}"
        machine.report(RuleName.STRAY_INDENT, at, message)
    return True


def code_as_definition(machine: Machine, lines: Lines) -> bool:
    """A real term is often a signature or a setting, so only an opening bracket counts."""
    if not re.search(r"(?:^|\s)[{\[]$|^<\w.*>$|^(?:def|class) .*:$", lines.data[0]):
        return False
    if not code_as_text(machine, lines, "term and its definition"):
        return False
    while machine.peek():  # Its closing lines are part of the same slip.
        machine.next_line()
    return True


def check_quotation(machine: Machine, lines: Lines, blocks: list[tree.Block], indent: int) -> None:
    """`blocks` are those in the quotation, which is about to join `machine.node`."""
    shown = [b for b in blocks if type(b) not in (tree.Block, tree.Target, tree.RuleComment)]
    if not shown or type(shown[0]) is tree.Fault or machine.in_drawn_table:
        return
    first, before = shown[0], machine.node[-1] if machine.node else None
    if type(before) is tree.Fault:
        return
    follows_list = type(before) is tree.Group and before.kind in ("bullets", "numbers")
    is_led = type(before) is tree.Paragraph and before.text.string.endswith(":")
    if type(first) is tree.Group and first.kind in ("bullets", "numbers"):
        what = "list"
    elif type(first) is tree.Directive and first.kind.family in _BOXES:
        what = _BOXES[first.kind.family]
    elif type(first) is tree.Paragraph and (_may_be_quoted(lines) or _fills_a_section(machine)):
        return
    elif type(first) is tree.Paragraph and (
        follows_list
        or indent == 1
        or (machine.in_item and not is_led and not _describes_an_item(machine, lines))
    ):
        what = "text"
    else:
        return
    advice = "Align it with the text above."
    if follows_list:
        advice = "Align it with the text of the item above, or remove its indentation."
    message = f"Its indentation puts this {what} in a quotation, which is set apart. {advice}"
    machine.report(RuleName.STRAY_INDENT, lines.line(0).strip(), message)


def _describes_an_item(machine: Machine, lines: Lines) -> bool:
    """Return whether the quotation starts a sentence under an item that is only a caption."""
    caption = machine.node[0] if len(machine.node) == 1 else None
    if type(caption) is not tree.Paragraph or not lines.data[0][0].isupper():
        return False
    return "\n" not in caption.text.string and not caption.text.string.endswith(tuple(".,;!?"))


def _fills_a_section(machine: Machine) -> bool:
    """Return whether the quotation has no text above or below it to be set apart from."""
    if not machine.node or type(machine.node[-1]) is not tree.Title:
        return False
    below = machine.input_lines.data[machine.line_offset + 1 : machine.line_offset + 3]
    return not any(below) or any(map(_ADORNMENT.fullmatch, below))


def _may_be_quoted(lines: Lines) -> bool:
    return lines.data[0].startswith(('"', "“", "'", '*"', "«"))


def check_definition(machine: Machine, term: str, lines: Lines) -> None:
    """A sentence whose second line is indented becomes a term in bold, and its definition."""
    goes_on = re.match(r"[a-z]+[ ,.]", lines.data[0]) and re.search(r"[a-z,]$", term)
    is_sentence = len(re.findall(r"(?<!\S)[A-Za-z]+,?(?!\S)", term)) > 5
    last = machine.node[-1] if machine.node else None
    is_first = not (type(last) is tree.Group and last.kind == "definitions")
    if goes_on and is_sentence and is_first and len(term) >= _SHORTEST_WRAPPED_LINE:
        message = (
            "This line is indented more than the one above, so readers get the sentence as a term "
            "and its definition. Align the two."
        )
        machine.report(RuleName.STRAY_INDENT, lines.line(0), message)


def check_sample(machine: Machine, lines: Lines, lead: str = "") -> None:
    """Markup in a sample, which readers see as typed. `lead` is the text before a '::'."""
    if admonition := _ADMONITION.fullmatch(lead):
        if re.match(r"[A-Z][a-z]* [a-z]+ [a-z]", lines.data[0]):
            right = f".. {admonition[1].lower()}::"
            message = f"Readers get this text as code. For an admonition, write '{right}' above it."
            machine.report("MalformedAdmonition", lines.line(0), message)
        return
    row = next((n for n, line in enumerate(lines.data) if _is_directive(lines.data, n)), None)
    what = "sentence" if row is None else "directive"
    if row is None and any("`" in line or "_" in line for line in lines.data):
        row = likeness.first_marked_up_sentence(lines.data)
    if row is None or lead == "::" or likeness.is_about_rst(lines.items[0][0].string):
        return
    advice = "Indent it less than the sample's directive or lead-in."
    if lead and (row == 0 or "" not in lines.data[:row]):
        row, advice = 0, "End the text above with one colon, and align this with it."
    message = f"This {what} is inside a code sample, so readers see its markup. {advice}"
    # A sample may show markup, but not further left than its own first line.
    is_certain = lines.data[0][0] == " " or (row == 0 and bool(lead))
    machine.report("MarkupInCode", lines.line(row).strip(), message, is_certain=is_certain)


def _is_directive(lines: list[str], row: int) -> bool:
    if "::" not in lines[row] or not (found := _DIRECTIVE.match(lines[row])):
        return False
    in_string = any('"""' in line or "'''" in line or "/*" in line for line in lines[:row])
    return not in_string and (row == 0 or kind_of(found[1]) is not UNKNOWN or "-" in found[1])
