"""The comparisons of `ifeval`, which are parsed and never run as code."""

import operator
import re
from collections.abc import Callable
from typing import Any

from docweir.formats.asciidoc.numerals import integer

_Operand = str | float | bool | None

_OPERATOR = re.compile(r"(?:[=!><]=|[><])(?=.)")
_ONE_VALUE = re.compile(r""""[^"]*"|'[^']*'|\{[^{}]*\}""")
_JOINER = re.compile(r"&&|\|\||(?<![\w.-])(?i:and|or)(?![\w.-])")
_QUOTES = ("'", '"')
_DIGIT_SEPARATOR = re.compile(r"(?<=[0-9])_(?=[0-9])")
_FLOAT = re.compile(r"\s*[-+]?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_ORDERINGS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def evaluate(expression: str, expand: Callable[[str], str] = str) -> bool | None:
    """Tell whether the comparison holds, or None if it is not one.

    `expand` replaces the attribute references in each side. Without it they are already replaced.
    """
    parts = _split(expression)
    if parts is None:
        return None
    left, sign, right = _operand(parts[0], expand), parts[1], _operand(parts[2], expand)
    comparable = type(left) is type(right)
    if sign in _ORDERINGS:
        return comparable and isinstance(left, str | float) and _ORDERINGS[sign](left, right)
    return (comparable and left == right) == (sign == "==")


def misreading(expression: str) -> str | None:
    """Return why Asciidoctor takes a comparison for something else than it says, or None."""
    parts = _split(expression)
    if parts is None:
        return None
    left, sign, right = parts
    bare = _ONE_VALUE.sub(lambda value: "0" * len(value[0]), expression)
    if _JOINER.search(bare) or len(_OPERATOR.findall(bare)) > 1:
        advice = "Nest one ifeval in another for 'and'. For 'or', let each set one attribute"
        return f"it can hold only one comparison. {advice}, and test that with ifdef"
    if not bare.startswith(sign, expression.index(sign, len(left))):
        return f"it is split at the '{sign}' inside the quotes. Swap its sides"
    quotes = _quote(left), _quote(right)
    for side, quote in zip((left, right), quotes, strict=True):
        if not quote and re.search(r"""[()=!"']|\w\s+\S""", _ONE_VALUE.sub("0", side)):
            return f"{side} is not one value. Each side is a number, a boolean or quoted text"
    if all(quotes) and quotes[0] != quotes[1] and sign in ("==", "!="):
        return "text in single quotes never equals text in double quotes. Use one kind"
    if any(quotes) and not all(quotes):
        return "a side without quotes is a number or a boolean, and never text. Quote both or none"
    return None


def _split(expression: str) -> tuple[str, str, str] | None:
    """Return the sides and the first operator, even if that stands in quotes."""
    found = _OPERATOR.search(expression, 1)
    if found is None:
        return None
    return expression[: found.start()].rstrip(" "), found[0], expression[found.end() :].lstrip(" ")


def _quote(side: str) -> str:
    return side[0] if side[:1] in _QUOTES and side[-1] == side[0] else ""


def _operand(typed: str, expand: Callable[[str], str]) -> _Operand:
    if _quote(typed):
        return expand(typed[1:])  # Asciidoctor keeps the closing quote.
    value = expand(typed)
    if not value:
        return None
    if value in ("true", "false"):
        return value == "true"
    if value.isspace():
        return " "
    value = _DIGIT_SEPARATOR.sub("", value)
    if "." not in value:
        return float(integer(value))
    number = _FLOAT.match(value)
    return float(number[0]) if number else 0.0
