"""Which lines of a file became which."""

from bisect import bisect_right
from difflib import SequenceMatcher
from typing import NamedTuple


class Hunk(NamedTuple):
    """One line that is kept, or the lines that were edited together: in the old file and now."""

    changed: bool
    old: range
    new: range


class Alignment:
    def __init__(self, old: list[str], new: list[str]) -> None:
        self._steps = [] if old == new else SequenceMatcher(None, old, new).get_opcodes()
        # All that follows the last step is kept. A finding can sit just past the last line.
        _, _, old_end, _, end = self._steps[-1] if self._steps else ("", 0, 0, 0, 0)
        self._steps.append(("equal", old_end, old_end, end, end))

    def hunk(self, line: int, *, is_old: bool) -> Hunk:
        """Return the hunk of a line's index in the old file, or else in the new."""
        index = bisect_right(self._steps, line, key=lambda step: step[1] if is_old else step[3])
        tag, old_start, old_end, start, end = self._steps[index - 1]
        if tag != "equal":
            return Hunk(True, range(old_start, old_end), range(start, end))
        was, now = (own + line - (old_start if is_old else start) for own in (old_start, start))
        return Hunk(False, range(was, was + 1), range(now, now + 1))
