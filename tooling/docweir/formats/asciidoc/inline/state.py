"""The state that the substitutions share while they work on one text."""

import re
from array import array
from collections.abc import Callable, Iterator

from msgspec import Struct

from docweir import limits
from docweir.errors import LimitError
from docweir.formats.asciidoc.inline.elements import Argument, Element, Shielded, Symbol
from docweir.formats.asciidoc.inline.origins import Splice
from docweir.formats.asciidoc.inline.run import (
    CLOSE,
    LEAF,
    OPEN,
    RAW_AMP,
    RAW_GT,
    RAW_LT,
    RESERVED,
    SHIELD,
    SYMBOL,
    TOKENS_PER_KIND,
    Edit,
    Ends,
    Run,
    number_of,
    pattern,
)
from docweir.formats.asciidoc.inline.subs import Subs
from docweir.formats.asciidoc.inline.values import Attributes, Recipe, Value
from docweir.source import Span, Text

_RAW = {RAW_LT: "<", RAW_GT: ">", RAW_AMP: "&"}


class TextTooLarge(LimitError):
    """A limit that one text is over. Whoever has the files can say on which line."""

    def __init__(self, span: Span | None, what: str, limit: int) -> None:
        super().__init__(span.path if span else "", f"over the limit of {limit:,} {what}")
        self.span, self.what, self.limit = span, what, limit


class InlineState(Struct, eq=False):
    """One text's elements, the values spliced into it, and the attributes that it depends on."""

    text: Text
    attributes: Attributes
    _engine: Callable[[Run, "InlineState", Subs], Run]
    weight: int  # The characters of the text and of the values in it.
    _next_origin: int
    hardbreaks: bool = False
    bibliography: bool = False  # The text is an entry of a bibliography.
    character_limit: int = limits.PAGE_CHARACTERS
    markup: bool = True  # False for targets and conditions, which take only the text of a value.
    when_missing: str | None = None  # Overrides `attribute-missing`.
    escapes_later: bool = False  # "specialcharacters" is still to come.
    dropped_line: bool = False
    has_shields: bool = False  # Some passthrough has been taken out.
    call_depth: int = 0  # How many declared macros are being expanded.
    in_arguments: set[int] = set()  # The origins of the characters that those were given.
    elements: list[Element] = []
    splices: list[Splice] = []
    used: dict[str, Value | None] = {}
    missing: list[tuple[str, Ends]] = []  # Each reference that has no value, by name.
    effects: list[tuple[Ends, str | None]] = []  # Each counter and `set`, and its text.
    _recipes: list[tuple[str, Recipe]] = []
    _depth: int = 0

    def apply(self, run: Run, subs: Subs) -> Run:
        """Run substitutions on the text, or on a passthrough or a value inside it."""
        self._depth += 1
        if self._depth > 2 * limits.NESTING:
            raise self.exceeded("passthroughs inside one another", limits.NESTING)
        escapes_later = self.escapes_later
        run = self._engine(run, self, subs)
        self.escapes_later = escapes_later
        self._depth -= 1
        return run

    def lookup(self, name: str) -> Value | None:
        if self._recipes:
            return self._recipes[-1][1].used.get(name)
        value = self.attributes.lookup(name)
        self.used.setdefault(name, value)
        return value

    def setting(self, name: str) -> str | None:
        value = self.lookup(name)
        return value.string if value else None

    def note_missing(self, name: str, at: Ends) -> None:
        # A value carries its own list of them.
        if not self._recipes:
            self.missing.append((name, at))

    def splice(self, name: str, value: Value, reference: Ends) -> Run:
        """Return the characters and markup of a value, for one reference to it."""
        if not self._recipes:
            self.weight += value.weight
            if self.weight > self.character_limit:
                raise self.exceeded("characters from attributes", self.character_limit)
            if self.used[name] is not value:  # It changed within this text.
                name = f"{name} {len(self.splices)}"
                self.used[name] = value
        recipe = value.recipe if self.markup else None
        run = Run.numbered(recipe.source.string if recipe else value.string, self._next_origin)
        names = (*[outer for outer, _ in self._recipes], name) if self._recipes else (name,)
        self.splices.append(Splice(self._next_origin, names, reference))
        self._next_origin += len(run.string)
        if recipe:
            self._recipes.append((name, recipe))
            run = self.apply(run, recipe.subs)
            self._recipes.pop()
        if value.is_argument and self.markup:
            token = self.shield_argument(run, is_prose=False)
            return Run(token, array("I", reference[:1]))
        return run

    def token(self, element: Element, kind: int = LEAF) -> str:
        if len(self.elements) == TOKENS_PER_KIND:
            raise self.exceeded("pieces of inline markup in one block", TOKENS_PER_KIND)
        self.elements.append(element)
        return chr(kind + len(self.elements) - 1)

    def symbol(self, shown: str, prose: str | Run | None = None) -> str:
        return self.token(Symbol(shown, shown if prose is None else prose), SYMBOL)

    def shield(self, content: Run) -> str:
        self.has_shields = True
        return self.token(Shielded(content), SHIELD)

    def shield_argument(self, content: Run, *, is_prose: bool) -> str:
        """Return a token for what a macro is given. With `is_prose`, it is searched for slips."""
        self.has_shields = True
        self.in_arguments.update(content.origins)
        return self.token(Argument(content) if is_prose else Shielded(content), SHIELD)

    def enclosing(self, element: Element, content: Run, ends: Ends) -> Run:
        """Return `content` between the two tokens of `element`."""
        opening = self.token(element, OPEN)
        origins = content.origins[:]
        origins.insert(0, ends[0])
        origins.append(ends[1])
        return Run(opening + content.string + chr(ord(opening) - OPEN + CLOSE), origins)

    def shown(self, string: str) -> str:
        """Return the characters that a reader gets from `string`, for an address, ID or label."""
        return string if string.isascii() else pattern(RESERVED).sub(self._shown, string)

    def _shown(self, match: re.Match[str]) -> str:
        if match[0] in _RAW:
            return _RAW[match[0]]
        element = self.elements[number_of(match[0])]
        if isinstance(element, Shielded):
            return self.shown(element.content.string)
        return element.shown if isinstance(element, Symbol) else ""

    def exceeded(self, what: str, limit: int) -> TextTooLarge:
        return TextTooLarge(self.text.span(0, 1), what, limit)


Pass = Callable[[Run, InlineState], Iterator[Edit]]
