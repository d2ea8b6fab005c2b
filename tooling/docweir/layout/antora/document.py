"""A YAML file as Antora reads it, with the place of every value."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from docweir import limits
from docweir.errors import DocweirError, FileError, Place
from docweir.source import SourceFile, Span, StandIn, Text, Typed

if TYPE_CHECKING:
    from yaml import Node

# Antora reads YAML 1.2, in which "no" and "2025-01-31" are strings. PyYAML's types are 1.1's.
_WORDS: dict[str, bool | None] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_INTEGER = re.compile(r"[-+]?0(?:x[0-9a-fA-F]{1,13}|o[0-7]{1,17}|b[01]{1,52})")
_DECIMAL = re.compile(
    r"(?:[-+]?[0-9][0-9_]*(?:\.[0-9_]*)?|\.[0-9][0-9_]*)(?:[eE][-+]?[0-9]+)?(?<!_)"
)

_MOST_VALUES = 100_000  # Aliases of aliases can make a short file hold any number.


def plain_key(key: str) -> str:
    """Return a key in its usual spelling. To Antora, `Start-Page` is `start_page`."""
    return key.lower().replace("-", "_")


def as_printed(value: Any) -> str:
    """Return plain data as JavaScript prints it."""
    if isinstance(value, list):
        return ",".join(map(as_printed, value))
    if isinstance(value, dict):
        return "[object Object]"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and (value == 0 or 1e-6 <= abs(value) < 1e21):
        from decimal import Decimal

        return f"{Decimal(repr(value)).normalize():f}"
    return "" if value is None else str(value)


class YamlValue:
    """A value in the file. `name` is the keys that lead to it."""

    def __init__(self, file: SourceFile, node: "Node", name: str = "") -> None:
        self._file = file
        self._node = node
        self.name = name
        kind: str = node.id  # type: ignore[attr-defined]
        self.is_mapping, self.is_list = kind == "mapping", kind == "sequence"

    @classmethod
    def load(cls, file: SourceFile) -> "YamlValue":
        import yaml

        try:
            node = yaml.compose(file.text, yaml.SafeLoader)
        except yaml.MarkedYAMLError as error:
            line = min(error.problem_mark.line + 1, len(file.lines)) if error.problem_mark else 1
            raise FileError(Place(file.path, line), f"not valid YAML: {error.problem}") from None
        except yaml.reader.ReaderError as error:
            line = file.position(error.position)[0]
            raise FileError(Place(file.path, line), f"not valid YAML: {error.reason}") from None
        except RecursionError:
            raise limits.exceeded(file.path, "levels of nesting", limits.NESTING) from None
        if not isinstance(node, yaml.MappingNode):
            raise FileError(Place(file.path, 1), "expected keys with values, such as 'name: shop'")
        return cls(file, node)

    @property
    def is_null(self) -> bool:
        return not (self.is_mapping or self.is_list) and self.scalar() is None

    @property
    def span(self) -> Span:
        return Span(self._file.path, self._node.start_mark.index, self._node.end_mark.index)

    def error(self, message: str) -> DocweirError:
        return FileError(Place(self._file.path, self._node.start_mark.line + 1), message)

    def mapping(self) -> dict[str, "YamlValue"]:
        if self.is_null:
            return {}
        if not self.is_mapping:
            raise self.error(f"'{self.name}' must hold keys with values")
        entries = {}
        for key, value in self._node.value:
            entry = YamlValue(self._file, key, self.name or "a key")
            name = str(key.value) if entry.scalar() is not None else ""
            if name in entries:
                raise entry.error(f"the key '{name}' is given twice. Remove one.")
            entries[name] = YamlValue(self._file, value, f"{self.name}.{name}".lstrip("."))
        return entries

    def get(self, *keys: str) -> "YamlValue | None":
        """Return the value under these keys, unless it is missing or null."""
        entry = self.mapping().get(keys[0])
        if entry is None or entry.is_null:
            return None
        return entry.get(*keys[1:]) if keys[1:] else entry

    def by_plain_key(self) -> dict[str, "YamlValue"]:
        """Return the entries by the usual spellings of their keys."""
        return {plain_key(key): entry for key, entry in self.mapping().items()}

    def data(self, merges: bool = False) -> Any:
        """Return it as plain data, with numbers as strings. Only a playbook has `<<` merges."""
        budget = iter(range(_MOST_VALUES))

        def convert(entry: YamlValue, depth: int) -> Any:
            if next(budget, None) is None or depth > limits.NESTING:
                raise self.error("its aliases (*) make too many values")
            if entry.is_list:
                return [convert(item, depth + 1) for item in entry]
            if not entry.is_mapping:
                value = entry.scalar()
                return value.string if isinstance(value, Text) else value
            table: dict[str, Any] = {}
            for key, own in entry.mapping().items():
                value = convert(own, depth + 1)
                if not (merges and key == "<<"):
                    table[key] = value
                    continue
                for merged in value if isinstance(value, list) else [value]:
                    if not isinstance(merged, dict):
                        raise own.error("'<<' must name keys with values")
                    table |= {name: item for name, item in merged.items() if name not in table}
            return table

        return convert(self, 0)

    @property
    def misread_number(self) -> str | None:
        """The value as typed, if it is a number that is printed otherwise, as 1.10 is."""
        if self.is_mapping or self.is_list or not isinstance(value := self.scalar(), Text):
            return None
        return str(self._node.value) if value.string != self._node.value else None

    def __iter__(self) -> Iterator["YamlValue"]:
        if not self.is_list:
            raise self.error(f"'{self.name}' must be a list, with '- ' before each item")
        return (YamlValue(self._file, node, self.name) for node in self._node.value)

    def scalar(self) -> Text | bool | None:
        if self.is_mapping or self.is_list:
            hint = " Put a value that starts with '{' or '[' in quotes."
            raise self.error(f"'{self.name}' must be a single value.{hint}")
        string, span = self._node.value, self.span
        if self._node.style is None:  # type: ignore[attr-defined]
            if string in _WORDS:
                return _WORDS[string]
            if _INTEGER.fullmatch(string):
                string = str(int(string, 0))
            elif _DECIMAL.fullmatch(string):  # So 1.10 is 1.1.
                string = as_printed(float(string.replace("_", "")))
        start = self._file.text.find(string, span.start, span.end)
        return Typed(string, span.path, start) if start >= 0 else StandIn(string, span)

    def text(self) -> Text:
        """Return the value as JavaScript prints it."""
        value = self.scalar()
        if isinstance(value, Text):
            return value
        return StandIn("" if value is None else str(value).lower(), self.span)
