"""The expressions of `only`: parsing them, and deciding what a variant can decide."""

import re
from collections.abc import Container

from docweir import limits
from docweir.model import All, AnyOf, Condition, Defined, Not

_BUILDER_TAGS = frozenset(
    """
    applehelp changes coverage devhelp dirhtml doctest dummy epub gettext html htmlhelp json latex
    linkcheck man pickle pseudoxml qthelp singlehtml texinfo text xml
    """.split()  # noqa: SIM905
)
_TOKEN = re.compile(r"\w[\w-]*(?:\.[\w-]+)*|\S")
_KEYWORDS = ("and", "or", "not", "if", "else")


def tag_name(name: str) -> str:
    """Return the one spelling of a tag, whatever its case and its choice of "-" and "_"."""
    return name.lower().replace("-", "_")


def is_builder_tag(name: str) -> bool:
    """Tell whether the output format decides this tag, as it does "html" and "builder_epub"."""
    name = tag_name(name)
    return name in _BUILDER_TAGS or name.startswith(("builder_", "format_"))


def parse_condition(expression: str, where: str) -> Condition | None:
    """Return the meaning of an expression, with its names as typed; None if it does not parse."""
    parser = _Parser(expression, where)
    try:
        condition = parser.choice()
    except SyntaxError:
        return None
    return None if parser.tokens else condition


def decide(condition: Condition, tags: Container[str]) -> bool | str:
    """Decide a condition, or return the expression of builder tags on which it depends."""
    if isinstance(condition, Defined):
        name = tag_name(condition.name)
        return name in tags or (is_builder_tag(name) and name)
    if isinstance(condition, Not):
        inner = decide(condition.operand, tags)
        return f"(not {inner})" if isinstance(inner, str) else not inner
    assert isinstance(condition, All | AnyOf)
    decisive = isinstance(condition, AnyOf)
    values = [decide(operand, tags) for operand in condition.operands]
    if decisive in values:
        return decisive
    if undecided := [value for value in values if isinstance(value, str)]:
        return "(" + (" or " if decisive else " and ").join(undecided) + ")"
    return not decisive


class _Parser:
    """Sphinx's grammar, with "-" allowed in names."""

    def __init__(self, expression: str, where: str) -> None:
        self.where = where
        self.tokens = _TOKEN.findall(expression)[::-1]

    def choice(self) -> Condition:
        chosen = self._any(0)
        if not self._take("if"):
            return chosen
        test = self._any(0)
        self._expect("else")
        return AnyOf((All((test, chosen)), All((Not(test), self._any(0)))))

    def _any(self, depth: int) -> Condition:
        operands = [self._all(depth)]
        while self._take("or"):
            operands.append(self._all(depth))
        return AnyOf(tuple(operands)) if len(operands) > 1 else operands[0]

    def _all(self, depth: int) -> Condition:
        operands = [self._operand(depth)]
        while self._take("and"):
            operands.append(self._operand(depth))
        return All(tuple(operands)) if len(operands) > 1 else operands[0]

    def _operand(self, depth: int) -> Condition:
        if depth > limits.NESTING:
            raise limits.exceeded(self.where, "levels of nesting", limits.NESTING)
        if self._take("not"):
            return Not(self._operand(depth + 1))
        if self._take("("):
            inner = self._any(depth + 1)
            self._expect(")")
            return inner
        token = self.tokens.pop() if self.tokens else ""
        if token in _KEYWORDS or not re.match(r"\w", token):
            raise SyntaxError
        return Defined(token)

    def _take(self, word: str) -> bool:
        found = self.tokens[-1:] == [word]
        if found:
            self.tokens.pop()
        return found

    def _expect(self, word: str) -> None:
        if not self._take(word):
            raise SyntaxError
