"""Deciding the expression of an `ifconfig` from the values of conf.py, without running it."""

import ast
import operator
import warnings
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

_LONGEST = 2_000
_COMPARISONS: dict[type[ast.cmpop], Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Is: operator.is_,
    ast.IsNot: operator.is_not,
    ast.In: lambda part, whole: part in whole,
    ast.NotIn: lambda part, whole: part not in whole,
}
_METHODS = ("endswith", "get", "lower", "split", "startswith", "strip", "upper")
_FUNCTIONS: dict[str, Callable[..., Any]] = {"bool": bool, "float": float, "int": int, "len": len}
_COLLECTIONS: dict[type[ast.expr], Callable[..., Any]] = {
    ast.Tuple: tuple,
    ast.List: list,
    ast.Set: set,
}


@lru_cache(maxsize=256)
def _parsed(expression: str) -> ast.expr | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(expression, mode="eval").body if len(expression) < _LONGEST else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def parses(expression: str) -> bool:
    return _parsed(expression) is not None


def decide(expression: str, values: Mapping[str, Any]) -> bool | None:
    """Evaluate an expression, or return None if it needs an unknown value or more of Python."""
    try:
        return bool(_value(_parsed(expression), values))
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError):
        return None


@lru_cache(maxsize=16)
def values_of(literals: tuple[tuple[str, str], ...]) -> dict[str, Any]:
    return {name: ast.literal_eval(literal) for name, literal in literals}


def _value(node: ast.expr | None, values: Mapping[str, Any]) -> Any:
    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name):
            return values[name]
        case ast.UnaryOp(ast.Not(), operand):
            return not _value(operand, values)
        case ast.BoolOp(kind, operands):
            for operand in operands:
                last = _value(operand, values)
                if bool(last) == isinstance(kind, ast.Or):
                    break
            return last
        case ast.Compare(left, kinds, others):
            sides = [_value(side, values) for side in (left, *others)]
            tests = zip(kinds, sides, sides[1:], strict=False)
            return all(_COMPARISONS[type(kind)](a, b) for kind, a, b in tests)
        case ast.Tuple(items) | ast.List(items) | ast.Set(items):
            return _COLLECTIONS[type(node)](_value(item, values) for item in items)
        case ast.Subscript(whole, key):
            return _value(whole, values)[_value(key, values)]
        case ast.Call(ast.Attribute(owner, name), arguments, []) if name in _METHODS:
            return getattr(_value(owner, values), name)(*(_value(a, values) for a in arguments))
        case ast.Call(ast.Name(name), arguments, []):
            return _FUNCTIONS[name](*(_value(argument, values) for argument in arguments))
    raise TypeError(node)
