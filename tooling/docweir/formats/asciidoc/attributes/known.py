"""What is made of a text and some attributes, for each reading that has the same ones."""

from collections.abc import Callable
from typing import Generic, TypeVar

from docweir.formats.asciidoc.attributes.store import Store, Values
from docweir.source import Text

_Result = TypeVar("_Result")
_MOST_TEXTS = 4096
_MOST_READINGS = 8  # Of one text.


class Known(Generic[_Result]):
    """It gives the very same result, so that blocks which use it can be shared between variants."""

    def __init__(self, function: Callable[[Text, Store], _Result]) -> None:
        self._function = function
        self._results: dict[Text, list[tuple[Values, _Result]]] = {}

    def result(self, text: Text, store: Store) -> _Result:
        known = self._results.get(text, [])
        for values, result in known:
            if not values or store.has_same(values):
                return result
        lookups, changes = len(store.used), store.changes + len(store.steps)
        result = self._function(text, store)
        if store.changes + len(store.steps) == changes:
            if len(self._results) >= _MOST_TEXTS:
                self._results.clear()
            self._results[text] = [(store.used_since(lookups), result), *known][:_MOST_READINGS]
        return result
