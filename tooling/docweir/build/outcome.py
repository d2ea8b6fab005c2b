"""What comes of building one variant."""

from dataclasses import dataclass
from typing import NamedTuple

ENDED_EARLY = "a process of the build ended early; it may have run out of memory"


class BuildWarning(NamedTuple):
    path: str  # From the project root; "" when no file is to blame.
    line: int  # 0 when it concerns the whole file.
    message: str
    kind: str = ""  # Sphinx's name for it, as `suppress_warnings` takes it.
    harmless: bool = False  # Readers lose nothing by it.


@dataclass(frozen=True)
class Outcome:
    warnings: tuple[BuildWarning, ...] = ()
    failure: str | None = None  # Why there is no output.
    pages: int = 0

    def is_publishable(self, *, strict: bool) -> bool:
        if self.failure:
            return False
        return not strict or all(warning.harmless for warning in self.warnings)


def no_progress(done: int, total: int) -> None:
    pass
