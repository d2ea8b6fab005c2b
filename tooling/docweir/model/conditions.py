"""Conditional text, as it stands in a file before any variant is chosen."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from docweir.source import Span


class _Node(Struct, frozen=True, tag=True, array_like=True):
    pass


class Defined(_Node, frozen=True):
    """A test that is true when the attribute or tag is set."""

    name: str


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


def tests_in(condition: Condition) -> list[Defined | Compare]:
    if type(condition) is AnyOf or type(condition) is All:
        return [test for operand in condition.operands for test in tests_in(operand)]
    if type(condition) is Not:
        return tests_in(condition.operand)
    assert isinstance(condition, (Defined, Compare))
    return [condition]


def holds(condition: Condition, decide: Callable[[Defined | Compare], bool | None]) -> bool | None:
    """Evaluate a condition from the answers to its tests. None stands for unknown."""
    if isinstance(condition, Defined | Compare):
        return decide(condition)
    if isinstance(condition, Not):
        inner = holds(condition.operand, decide)
        return None if inner is None else not inner
    values = {holds(operand, decide) for operand in condition.operands}
    decisive = isinstance(condition, AnyOf)
    return decisive if decisive in values else None if None in values else not decisive


def names_in(condition: Condition) -> Iterator[Defined]:
    for test in tests_in(condition):
        yield from (test,) if isinstance(test, Defined) else test.names


class Branch(Struct, frozen=True, array_like=True):
    """An `ifdef`, `ifndef`, `ifeval` or `only`, and the text that it governs."""

    directive: Span  # From the first character of the directive to the end of its line.
    body: Span
    end: int  # Where the whole construct ends, after any `endif`.
    condition: Condition
    parent: int | None  # The enclosing branch, as an index into the file's branches.

    def chain(self, branches: "Sequence[Branch]") -> "Iterator[Branch]":
        """Yield this branch, then those around it, outward."""
        yield self
        if self.parent is not None:
            yield from branches[self.parent].chain(branches)
