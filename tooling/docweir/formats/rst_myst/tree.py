"""The blocks of one file, before any variant is chosen. Trees are shared, so never changed.

Titles are blocks like any other, and `only` and `include` stay unevaluated. A tree therefore
depends on its own text alone, whichever page includes it.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from msgspec import Struct

from docweir.formats.rst_myst.specs import Spec
from docweir.model import Change, Condition, Detail, Problem, new_problem
from docweir.source import Span, Text

# The comments that switch rules.
SWITCH = re.compile(r"docweir:|vale\b")
HTML_SWITCH = re.compile(r"<!--\s*+((?:vale\b|docweir:)[^<>]*?)\s*-->")
_RST_PARSERS = ("rst", "rest", "restx", "rtxt", "restructuredtext", "docutils.parsers.rst")


class Block(Struct, gc=False):
    """The base of all blocks. By itself, it is a comment."""


class Gap(Block, gc=False):
    """Content that cannot be read, such as that of a missing file."""


class Parent(Block, gc=False):
    children: list[Block]


class Paragraph(Block, gc=False):
    text: Text


class Term(Block, gc=False):
    text: Text
    in_glossary: bool = False


class Title(Block, gc=False):
    text: Text
    style: str  # The character of its underline; twice if it has an overline too.
    adornments: tuple[Text, ...]


class Transition(Block, gc=False):
    at: Text


class Sample(Block, gc=False):
    """A literal block or a doctest."""

    text: Text
    include: "Directive | None" = None  # What brought it in.


class Target(Block, gc=False):
    """`.. _name: link`. Without a name it is anonymous, and without a link it is a label."""

    at: Text
    name: str
    link: Text | None


class Attributes(Block, gc=False):
    """How the next block is set: Markdown's `{.class key=value}`, or the indent of a line."""

    at: Text
    details: tuple[Detail, ...]


class RuleComment(Block, gc=False):
    """A comment that may switch rules."""

    span: Span
    text: str
    next_block: Span | None = None


class Fault(Block, gc=False):
    """A problem, which holds in the variants that show the place where it stands."""

    name: str  # Of a check, or of another rule.
    at: Text
    message: str
    fix: tuple[Change, ...] = ()
    is_certain: bool = True  # False for a guess, and for what leaves the text whole.

    def problem(self) -> Problem | None:
        """Return it as a problem at the first line of `at`, or None if no file holds that."""
        span = self.at.span(0, len(self.at.string.partition("\n")[0]))
        if span is None:
            return None
        return new_problem(self.name, span, self.message, self.fix).uncertain(not self.is_certain)


GroupKind = Literal["bullets", "numbers", "definitions", "fields", "options", "lines", "quote"]


class Group(Parent, gc=False):
    kind: GroupKind
    marker: str = ""  # What its items have in common, such as their bullet; or "attributed".


class Item(Parent, gc=False):
    at: Text
    state: str = ""  # In a checklist, "checked" or "unchecked".


class Note(Parent, gc=False):
    """A footnote or a citation."""

    at: Text
    label: str


class Table(Parent, gc=False):
    pass


class Cell(Parent, gc=False):
    is_header: bool = False
    row: int = 0
    column: int = 0
    details: tuple[Detail, ...] = ()


class Option(NamedTuple):
    at: Text
    value: Text


class Directive(Parent, gc=False):
    at: Text  # Its first line.
    name: str
    kind: Spec
    argument: Text | None
    options: dict[str, Option]
    body: Text | None = None  # Of a directive that holds no blocks.
    condition: Condition | None = None
    extent: Span | None = None  # All of it, where something needs to know.

    def option(self, name: str) -> str | None:
        return self.options[name].value.string if name in self.options else None

    def includes_markup(self) -> bool:
        """Tell whether it is an `include` that reads its file as rST."""
        return (
            self.name == "include"
            and self.options.keys().isdisjoint(("literal", "code"))
            and (self.option("parser") or "rst").lower() in _RST_PARSERS
        )

    def number(self, name: str) -> int | None:
        try:
            return int(self.option(name) or "")
        except ValueError:
            return None


class Definition(Block, gc=False):
    """`.. |name| directive::`."""

    name: str
    directive: Directive


def rule_comments(html: Text) -> Iterator[RuleComment]:
    """Yield the comments in some HTML that may switch rules."""
    for comment in HTML_SWITCH.finditer(html.string):
        if span := html.span(*comment.span()):
            yield RuleComment(span, comment[1])


def change(at: Text, text: str) -> tuple[Change, ...]:
    """Return the fix that replaces `at` by `text`, if one stretch of a file spells `at`."""
    span = at.typed_span()
    return (Change(span, text),) if span else ()


def where(at: Text) -> str:
    """Return the file that holds some text, for an error message."""
    span = at.span()
    return span.path if span else "conf.py"


def directives(
    blocks: Iterable[Block], enters: Callable[[Parent], bool] = lambda _: True
) -> Iterator[Directive]:
    """Yield the directives in order, at any depth below the blocks that `enters` accepts."""
    for block in blocks:
        if type(block) is Directive:
            yield block
        if isinstance(block, Parent) and enters(block):
            yield from directives(block.children, enters)
