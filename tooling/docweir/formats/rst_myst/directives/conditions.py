"""The conditions of `only` and `ifconfig`, and the ways in which writers mistype them."""

import re

from docweir.formats.rst_myst import ifconfig, tree
from docweir.formats.rst_myst.tags import parse_condition
from docweir.model import Compare, RuleName
from docweir.source import StandIn, Text

_DIRECTIVE = re.compile(r"\.\.\s+(\w+(?:[-.+:]\w+)*) ?::(?:\s+|$)")
_NEAR_ONLY = re.compile(r"(\.{0,3})\s*only\s*(:*)\s*", re.IGNORECASE)
_SYMBOLS = {"&&": " and ", "&": " and ", "||": " or ", "|": " or ", "!": " not "}
_MISSPELLED_OPERATOR = re.compile(r"&&?|\|\|?|!(?!=)|\b(?:AND|OR|NOT|And|Or|Not)\b")


def read_condition(block: tree.Directive, has_body: bool, advice: str) -> tree.Fault | None:
    """Give a directive its condition, and return what is wrong with it, if anything."""
    argument, where = block.argument, tree.where(block.at)
    if argument and block.name == "only":
        block.condition = parse_condition(argument.string, where)
    elif argument and ifconfig.parses(argument.string):
        block.condition = Compare(argument.string, ())
    if block.condition is None:
        return _unreadable(block, where)
    message = f"This '{block.name}' governs nothing, so every variant shows the text after it."
    return None if has_body else tree.Fault(RuleName.MALFORMED, block.at, f"{message} {advice}")


def _unreadable(block: tree.Directive, where: str) -> tree.Fault:
    """Return why a directive has no condition."""
    at, expression = block.at, block.argument or StandIn("")
    first, _, rest = expression.string.partition("\n")
    is_only = block.name == "only"
    if rest and (parse_condition(first, where) if is_only else ifconfig.parses(first)):
        message = (
            f"The text under this '{block.name}' is read as part of its condition, and readers "
            "lose it. Put a blank line after the directive."
        )
        return tree.Fault(RuleName.MALFORMED, at, message, tree.change(at, at.string + "\n"))
    advice = "Join tags with 'and', 'or', 'not' and parentheses."
    message = (
        f"The condition '{' '.join(expression.string.split())}' cannot be read, so no variant "
        f"can decide it. {advice if is_only else 'Write it as an expression in Python.'}"
    )
    corrected = _MISSPELLED_OPERATOR.sub(
        lambda match: _SYMBOLS.get(match[0], match[0].lower()), expression.string
    )
    corrected = " ".join(corrected.split())
    if is_only and parse_condition(corrected, where):
        message += f" Did you mean '{corrected}'?"
        return tree.Fault(RuleName.MALFORMED, at, message, tree.change(expression, corrected))
    return tree.Fault(RuleName.MALFORMED, at, message)


def is_near_only(line: str) -> bool:
    """Tell whether a block that starts with this line is a misspelled `only`."""
    match = _NEAR_ONLY.match(line)
    if not match or _DIRECTIVE.match(line):
        return False
    dots, colons = match.groups()
    if not (dots == ".." and colons) and colons != "::":
        return False
    expression = line[match.end() :]
    return bool(dots and colons == "::") or parse_condition(expression, line) is not None


def near_only(line: Text, governs: bool) -> tree.Fault:
    """Return the problem of a misspelled `only`. `governs` says that indented text follows."""
    expression = _NEAR_ONLY.sub("", line.string, count=1)
    effect = "no variant shows the text under it"
    if not line.string.startswith(".. "):
        effect = "every variant shows it, and the text under it"
    right = f".. only:: {expression}"
    message = f"This is not read as a directive, so {effect}. Write '{right}'."
    is_plain = governs and parse_condition(expression, line.string)
    fix = tree.change(line, right) if is_plain else ()
    return tree.Fault(RuleName.MALFORMED, line, message, fix)
