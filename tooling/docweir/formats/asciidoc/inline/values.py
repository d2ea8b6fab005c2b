"""Attribute values, and what the inline level needs from whoever keeps them."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple, Protocol

from msgspec import Struct

from docweir.formats.asciidoc.inline.subs import Subs
from docweir.source import Span, StandIn, Text


class Undefined(NamedTuple):
    """A reference that readers would see as it was typed."""

    name: str
    span: Span | None


class Recipe(Struct, gc=False):
    """How to make a value's markup again, in each text that uses the value."""

    source: Text
    subs: Subs
    used: Mapping[str, "Value | None"]  # The attributes as they stood at the definition.


class Value:
    """An attribute's value. `text` is what a reader gets from it, without any markup."""

    __slots__ = ("depth", "escaped", "key", "recipe", "string", "text", "undefined", "weight")
    is_argument = False

    def __init__(self, text: Text, *, escaped: bool = True, recipe: Recipe | None = None) -> None:
        self.text = text
        self.string = text.string
        self.escaped = escaped  # Its "<", ">" and "&" were escaped when it was defined.
        self.recipe = recipe
        self.undefined: tuple[Undefined, ...] = ()
        self.depth = 0  # How many values deep its references go.
        self.weight = len(text.string)  # The characters that one use of it handles.
        # Values with equal keys are interchangeable, except for their positions.
        self.key: Hashable = self.string if escaped else (self.string,)
        if recipe:
            used = [(name, value and value.key) for name, value in recipe.used.items()]
            self.key = (recipe.source.string, recipe.subs, *used)

    def carry(self, undefined: Sequence[Undefined]) -> None:
        """Keep the references in the value that were not defined, for each text that uses it."""
        self.undefined = tuple(undefined)
        self.key = (self.key, "undefined")

    def __repr__(self) -> str:
        return f"Value({self.string!r})"


class ArgumentValue(Value):
    """What a block macro gives to its template. No markup around it reaches into it."""

    __slots__ = ("typed",)
    is_argument = True

    def __init__(self, typed: Text, text: Text, recipe: Recipe | None = None) -> None:
        super().__init__(text, recipe=recipe)
        self.typed = typed  # With its references.
        self.key = (self.key, "argument")


class Attributes(Protocol):
    """The attributes in force at one place in a document. Names are in lower case."""

    @property
    def lookup(self) -> Callable[[str], Value | None]: ...

    def counter(self, name: str, seed: str | None) -> str:
        """Step the counter, and give its new value."""

    def assign(self, name: str, value: Value | None) -> None:
        """Set or unset an attribute, for `{set:name:value}`."""


def plain_value(text: Text | str) -> Value:
    """Return a value from the settings, or a built-in one. Nothing in it is substituted."""
    return Value(StandIn(text) if isinstance(text, str) else text, escaped=False)


# The attributes that every document has, for characters that are hard to type or to protect.
INTRINSIC: Mapping[str, str] = {
    "amp": "&",
    "apos": "'",
    "asterisk": "*",
    "backslash": "\\",
    "backtick": "`",
    "blank": "",
    "brvbar": "¦",
    "caret": "^",
    "cpp": "C++",
    "cxx": "C++",
    "deg": "°",
    "empty": "",
    "endsb": "]",
    "gt": ">",
    "ldquo": "“",
    "lsquo": "‘",
    "lt": "<",
    "nbsp": "\u00a0",
    "plus": "+",
    "pp": "++",
    "quot": '"',
    "rdquo": "”",
    "rsquo": "’",
    "sp": " ",
    "startsb": "[",
    "tilde": "~",
    "two-colons": "::",
    "two-semicolons": ";;",
    "vbar": "|",
    "wj": "\u2060",
    "zwsp": "\u200b",
}
