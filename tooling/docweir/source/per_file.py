"""What is worked out from a file, kept for its latest versions only.

An editor sends a new version with every keystroke, and `lru_cache` would keep thousands of them.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Generic, TypeVar, TypeVarTuple

from docweir.source.positions import SourceFile

_Options = TypeVarTuple("_Options")
_Answer = TypeVar("_Answer")
_VERSIONS = 3  # As it is, as it was, and as the trial of a fix has it.


class PerFile(Generic[*_Options, _Answer]):
    """A cache around a function of a file."""

    def __init__(
        self, function: Callable[[SourceFile, *_Options], _Answer], most_files: int
    ) -> None:
        self._function = function
        self._versions: Callable[..., dict[str, _Answer]] = lru_cache(most_files)(lambda *key: {})

    def __call__(self, file: SourceFile, *options: *_Options) -> _Answer:
        versions, text = self._versions(file.path, *options), file.text
        answer = versions.pop(text) if text in versions else self._function(file, *options)
        versions[text] = answer
        if len(versions) > _VERSIONS:
            del versions[next(iter(versions))]
        return answer
