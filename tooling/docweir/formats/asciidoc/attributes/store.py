"""The attributes in force at one point of a page."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from docweir.formats.asciidoc.attributes import builtin
from docweir.formats.asciidoc.attributes.snapshot import Snapshot
from docweir.formats.asciidoc.inline.values import Value, plain_value
from docweir.formats.asciidoc.numerals import integer, successor
from docweir.source import Text

# What an AsciiDoc table cell does not take from the page around it.
_NOT_INHERITED = ("doctitle", "notitle", "showtitle", "toc", "toc-position")

_ACT_WHEN_GIVEN = ("doctype", "leveloffset", "numbered", "hardbreaks")


class Store:
    """Attribute values by lower-case name."""

    def __init__(
        self,
        absolute_path: str,
        given: Mapping[str, Text | None],
        of_layout: Mapping[str, str | None] | None = None,
    ) -> None:
        fixed = builtin.FIXED | builtin.about_file(absolute_path)
        strings = builtin.DEFAULTS | builtin.about_time() | fixed
        self.values = {name: plain_value(string) for name, string in strings.items()}
        self.used: list[str] = []  # The name, each time that the page looks one up or sets it.
        # The values that writers gave. Later changes do not reach it.
        self.written = Snapshot(self.used)
        self._locked: set[str] = set()
        self._locked_counters: dict[str, str] = {}
        # In a table cell: the attributes that are the cell's own, and what they are outside it.
        self._outside: dict[str, tuple[Value | None, Text | None]] | None = None
        self.set_doctype("article")
        for name, text in given.items():
            self._give(name.lower(), text)
        for name, string in (of_layout or {}).items():
            self._put(name, None if string is None else plain_value(string), None)
        self._locked.update(fixed, of_layout or ())
        self.used[:] = _ACT_WHEN_GIVEN

    def lookup(self, name: str) -> Value | None:
        self.used.append(name)
        return self.values.get(name)

    def __contains__(self, name: str) -> bool:
        return self.lookup(name) is not None

    @contextmanager
    def in_cell(self) -> Iterator[None]:
        """Let an AsciiDoc table cell add attributes of its own, but not change the page's."""
        outer = self._outside
        self._outside = {}
        for name in _NOT_INHERITED:
            self._put(name, None, None)
        for name in ("doctype", "compat-mode"):
            self._put(name, self.lookup(name), self.written.value_of(name))
        self.set_doctype("article")
        yield
        outside, self._outside = self._outside, None
        for name, (value, text) in outside.items():
            self._put(name, value, text)
        self._outside = outer

    def is_locked(self, name: str) -> bool:
        self.used.append(name)
        if self._outside is None:
            return name in self._locked
        return name not in self._outside and (name in self._locked or name in self.values)

    @contextmanager
    def locking(self, names: Iterable[str]) -> Iterator[None]:
        added = set(names) - self._locked
        self._locked |= added
        yield
        self._locked -= added

    @contextmanager
    def binding(self, arguments: Mapping[str, Value]) -> Iterator[None]:
        """Let some values, such as a block macro's arguments, hide those of the same names."""
        hidden = {name: self.values[name] for name in arguments if name in self.values}
        self.values.update(arguments)
        yield
        for name in arguments:
            self.values.pop(name, None)
        self.values.update(hidden)

    def unlock(self, name: str) -> None:
        self._locked.discard(name)

    def get(self, name: str) -> str | None:
        self.used.append(name)
        value = self.values.get(name)
        return None if value is None else value.string

    def number(self, name: str) -> int:
        return integer(self.get(name))

    def set(self, name: str, string: str) -> None:
        """Set an attribute that the parser works out, rather than one that a writer gives."""
        if not self.is_locked(name):
            self.imply(name, plain_value(string))

    def set_default(self, name: str, string: str) -> None:
        if name not in self:
            self.set(name, string)

    def imply(self, name: str, value: Value | None) -> None:
        """Set or unset an attribute as `set` does, even if it is locked."""
        if self._outside is not None:
            self._outside.setdefault(name, (self.lookup(name), self.written.value_of(name)))
        self.used.append(name)
        if value is None:
            self.values.pop(name, None)
        else:
            self.values[name] = value

    def assign(self, name: str, value: Value | None) -> None:
        """Set or unset an attribute, as an entry does."""
        if self.is_locked(name):
            return
        if name == "leveloffset":
            self._set_level_offset(value)
        else:
            self._put(name, value, value.text if value else None)

    def counter(self, name: str, seed: str | None) -> str:
        """Step a counter, which is the page's even in a cell, and return its value."""
        current = self._locked_counters.get(name) or self.get(name)
        following = successor(current) if current else seed or "1"
        if name in self._locked:
            self._locked_counters[name] = following
        else:
            self.values[name] = plain_value(following)
        return following

    def set_doctype(self, doctype: str) -> None:
        if self.is_locked("doctype"):
            return
        for flag in builtin.doctype_flags(self.get("doctype") or ""):
            self.imply(flag, None)
        self.imply("doctype", plain_value(doctype))
        for flag in builtin.doctype_flags(doctype):
            self.imply(flag, plain_value(""))

    def _put(self, name: str, value: Value | None, text: Text | None) -> None:
        self.imply(name, value)
        if text is not self.written.value_of(name):
            self.written = self.written.changed(name, text)

    def _set_level_offset(self, value: Value | None) -> None:
        if value is None:
            self.imply("leveloffset", None)
            return
        base = self.number("leveloffset") if value.string.startswith(("+", "-")) else 0
        self.imply("leveloffset", plain_value(str(base + integer(value.string))))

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
            self._locked.add(name)


def canonical(name: str) -> str:
    """Return the name under which an attribute is kept."""
    return {"numbered": "sectnums", "hardbreaks": "hardbreaks-option"}.get(name, name)
