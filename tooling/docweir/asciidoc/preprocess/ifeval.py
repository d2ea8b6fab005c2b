"""The comparisons of `ifeval`, which are parsed and never run as code."""

import operator
import re
from collections.abc import Callable
from typing import Any

from docweir.asciidoc.blocks.numerals import integer

_Operand = str | float | bool | None

_OPERATOR = re.compile(r"[=!><]=|[><]")
_FLOAT = re.compile(r"\s*[-+]?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_ORDERINGS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def evaluate(expression: str, expand: Callable[[str], str] = str) -> bool | None:
    """Whether the comparison holds, or None if it is not one.

    `expand` replaces the attribute references in each side. Without it they are already replaced.
    """
    found = _OPERATOR.search(expression, 1)
    if found is None or found.end() == len(expression):
        return None
    left = _operand(expression[: found.start()].strip(), expand)
    right = _operand(expression[found.end() :].strip(), expand)
    comparable = type(left) is type(right)
    if found[0] in _ORDERINGS:
        return comparable and isinstance(left, str | float) and _ORDERINGS[found[0]](left, right)
    return (comparable and left == right) == (found[0] == "==")


def _operand(typed: str, expand: Callable[[str], str]) -> _Operand:
    if typed[:1] in ("'", '"') and typed[-1] == typed[0]:
        return expand(typed[1:-1])
    value = expand(typed)
    if not value:
        return None
    if value in ("true", "false"):
        return value == "true"
    if value.isspace():
        return " "
    if "." not in value:
        return float(integer(value))
    number = _FLOAT.match(value)
    return float(number[0]) if number else 0.0
