"""One reading for several variants, where they differ only in what the page does not use."""

from collections.abc import Iterator, Mapping

from docweir.model import Reading
from docweir.project import Page, Project
from docweir.settings import Variant
from docweir.source import Text

_Values = Mapping[str, Text | None]


class ReusableReading:
    def __init__(self, project: Project, page: Page, variant: Variant, reading: Reading) -> None:
        self._project, self._page, self._variant = project, page, variant
        self._reading = reading
        self._used = None if reading.used_attributes is None else set(reading.used_attributes)
        self._changes: dict[str, Text | None] | None = None

    def suits(self, variant: Variant) -> bool:
        if self._project.conf(variant) != self._project.conf(self._variant):
            return False
        if not self._reading.varies:
            return True
        if self._used is None or variant.exclude != self._variant.exclude:
            return False
        own, other = self._given(self._variant), self._given(variant)
        return all(
            _spelling(own, name) == _spelling(other, name)
            for name in self._used.intersection({*own, *other})
        )

    def for_variant(self, variant: Variant) -> Reading:
        """Return the reading with the variant's own values for the attributes that it skipped."""
        if self._used is None:
            return self._reading
        if self._changes is None:
            self._changes, overlays = {}, {}
            for prose in self._reading.prose:
                key = id(prose.attributes)
                if key not in overlays:
                    overlays[key] = _Overlay(prose.attributes, self._changes)
                prose.attributes = overlays[key]
        own, other = self._given(self._variant), self._given(variant)
        self._changes.clear()
        for name in {*own, *other} - self._used:
            value = other.get(name)
            is_default = value and value.string.endswith("@")
            self._changes[name] = (
                value.slice(0, len(value.string) - 1) if value and is_default else value
            )
        return self._reading

    def _given(self, variant: Variant) -> _Values:
        return self._project.layout.attributes(self._page.path, variant.attributes)


def _spelling(values: _Values, name: str) -> object:
    """Return what must be equal of a value: its text, and its place, where findings go."""
    value = values.get(name)
    return name in values, value and (value.string, value.span())


class _Overlay(Mapping[str, Text]):
    def __init__(self, values: Mapping[str, Text], changes: _Values) -> None:
        self._values, self._changes = values, changes

    def __getitem__(self, name: str) -> Text:
        if (value := self._changes[name] if name in self._changes else self._values[name]) is None:
            raise KeyError(name)
        return value

    def __iter__(self) -> Iterator[str]:
        yield from (name for name in self._values if name not in self._changes)
        yield from (name for name, value in self._changes.items() if value is not None)

    def __len__(self) -> int:
        return sum(1 for _ in self)
