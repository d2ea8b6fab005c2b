"""The attributes in force at one point of a page."""

from collections.abc import Mapping
from functools import lru_cache

from docweir.asciidoc import builtin
from docweir.asciidoc.inline import Value, plain_value
from docweir.asciidoc.numerals import integer, successor
from docweir.source import Text

# What an AsciiDoc table cell does not take from the page around it.
_NOT_INHERITED = ("doctitle", "notitle", "showtitle", "toc", "toc-position")


@lru_cache(maxsize=1024)
def _constant(string: str) -> Value:
    return plain_value(string)


class Store:
    """Attribute values by lower-case name."""

    def __init__(self) -> None:
        self.values: dict[str, Value] = {}
        self.locked: set[str] = set()
        self._outer: Store | None = None
        self._locked_counters: dict[str, str] = {}
        self._written: dict[str, Text] = {}
        self._written_is_shared = False

    @classmethod
    def for_page(cls, absolute_path: str, given: Mapping[str, Text | None]) -> "Store":
        store = cls()
        fixed = builtin.FIXED | builtin.about_file(absolute_path)
        for name, string in (builtin.DEFAULTS | builtin.about_time() | fixed).items():
            store.set(name, string)
        store.set_doctype("article")
        for name, text in given.items():
            store._give(name.lower(), text)
        store.locked.update(fixed)
        return store

    def for_cell(self) -> "Store":
        """The attributes of an AsciiDoc table cell, which can add its own but not change these."""
        store = Store()
        store._outer = self
        store.values = {n: v for n, v in self.values.items() if n not in _NOT_INHERITED}
        store.locked = {*self.locked, *store.values} - {"doctype", "compat-mode", *_NOT_INHERITED}
        store.set_doctype("article")
        store._written, store._written_is_shared = self.written(), True
        return store

    def lookup(self, name: str) -> Value | None:
        return self.values.get(name)

    def get(self, name: str) -> str | None:
        value = self.values.get(name)
        return None if value is None else value.string

    def number(self, name: str) -> int:
        return integer(self.get(name))

    def set(self, name: str, string: str) -> None:
        """Set an attribute that the reader works out, rather than one that a writer gives."""
        if name not in self.locked:
            self.values[name] = _constant(string)

    def assign(self, name: str, value: Value | None) -> None:
        """Set or unset an attribute, as an entry does."""
        if name in self.locked:
            return
        if name == "leveloffset":
            self._set_level_offset(value)
            return
        if self._written_is_shared:
            self._written, self._written_is_shared = dict(self._written), False
        if value is None:
            self.values.pop(name, None)
            self._written.pop(name, None)
        else:
            self.values[name] = value
            self._written[name] = value.text

    def written(self) -> dict[str, Text]:
        """The values that writers gave, as they are now. Later changes do not reach the result."""
        self._written_is_shared = True
        return self._written

    def counter(self, name: str, seed: str | None) -> str:
        if self._outer:
            return self._outer.counter(name, seed)
        current = self._locked_counters.get(name) or self.get(name)
        following = successor(current) if current else seed or "1"
        if name in self.locked:
            self._locked_counters[name] = following
        self.set(name, following)
        return following

    def set_doctype(self, doctype: str) -> None:
        if "doctype" in self.locked:
            return
        for flag in builtin.doctype_flags(self.get("doctype") or ""):
            self.values.pop(flag, None)
        self.values["doctype"] = _constant(doctype)
        self.values.update(dict.fromkeys(builtin.doctype_flags(doctype), _constant("")))

    def _set_level_offset(self, value: Value | None) -> None:
        if value is None:
            self.values.pop("leveloffset", None)
            return
        base = self.number("leveloffset") if value.string.startswith(("+", "-")) else 0
        self.set("leveloffset", str(base + integer(value.string)))

    def _give(self, name: str, text: Text | None) -> None:
        is_soft = name.endswith("@")
        name = name.removesuffix("@")
        if text is not None and text.string.endswith("@"):
            is_soft, text = True, text.slice(0, len(text.string) - 1)
        if name == "doctype" and text is not None:
            self.set_doctype(text.string)
        name = canonical(name)
        self.assign(name, None if text is None else plain_value(text))
        if not is_soft:
            self.locked.add(name)


def canonical(name: str) -> str:
    """The name under which an attribute is kept."""
    return {"numbered": "sectnums", "hardbreaks": "hardbreaks-option"}.get(name, name)
