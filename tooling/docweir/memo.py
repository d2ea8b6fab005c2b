"""Answers that are worked out once for each text, however many books and variants have it."""

from collections.abc import Callable, Hashable
from typing import TypeVar

_Key = TypeVar("_Key", bound=Hashable)
_Answer = TypeVar("_Answer")
_MOST_KNOWN = 50_000  # An editor sends a new text with every keystroke.


class Memo(dict[_Key, _Answer]):
    """A table where `memo[key]` is `function(key)`. It is twice as fast as `lru_cache`."""

    def __init__(self, function: Callable[[_Key], _Answer]) -> None:
        self._function = function

    def __missing__(self, key: _Key) -> _Answer:
        if len(self) >= _MOST_KNOWN:
            self.clear()
        answer = self[key] = self._function(key)
        return answer
