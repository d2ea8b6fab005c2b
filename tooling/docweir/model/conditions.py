"""Conditional text, as it stands in a file before any variant is chosen."""

from msgspec import Struct

from docweir.source import Span


class _Node(Struct, frozen=True, tag=True, array_like=True):
    pass


class Defined(_Node, frozen=True):
    """True when the attribute or tag is set."""

    name: str
    span: Span


class Compare(_Node, frozen=True):
    """An `ifeval` expression, as typed, and the attributes in it."""

    expression: str
    names: tuple[Defined, ...]


class Not(_Node, frozen=True):
    operand: "Condition"


class All(_Node, frozen=True):
    operands: "tuple[Condition, ...]"


class AnyOf(_Node, frozen=True):
    operands: "tuple[Condition, ...]"


Condition = Defined | Compare | Not | All | AnyOf


class Branch(Struct, frozen=True, array_like=True):
    """An `ifdef`, `ifndef`, `ifeval` or `only`, and the text that it governs."""

    directive: Span  # From the first character of the directive to the end of its line.
    body: Span
    end: int  # Where the whole construct ends, after any `endif`.
    condition: Condition
    parent: int | None  # The enclosing branch, as an index into the file's branches.
