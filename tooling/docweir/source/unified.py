"""One file's part of a patch, as `git apply` takes it."""

import re
from collections.abc import Iterator, Sequence

_CONTEXT = 3  # Lines.
_Run = tuple[int, int, int, int]  # Lines that differ: from and to in the old file, then in the new.


def diff_lines(before: bytes, after: bytes, old_name: str, new_name: str) -> Iterator[str]:
    """Yield the lines of a unified diff, with the file's own line ends."""
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", data.decode()) for data in (before, after))
    hunks: list[list[_Run]] = []
    for run in _runs(old, new):
        if hunks and run[0] - hunks[-1][-1][1] <= 2 * _CONTEXT:
            hunks[-1].append(run)
        else:
            hunks.append([run])
    if hunks:
        yield from (f"--- {old_name}\n", f"+++ {new_name}\n")
    for line in (line for runs in hunks for line in _hunk(old, new, runs)):
        yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"


def _runs(old: Sequence[str], new: Sequence[str]) -> list[_Run]:
    # difflib takes 16 seconds for a book in which 4,000 lines change.
    from rapidfuzz.distance import Levenshtein

    numbers: dict[str, int] = {}
    sides = ([numbers.setdefault(line, len(numbers)) for line in own] for own in (old, new))
    runs: list[_Run] = []
    for step in Levenshtein.opcodes(next(sides), next(sides)):
        if step.tag != "equal":
            start, low = step.src_start, step.dest_start
            if runs and (runs[-1][1], runs[-1][3]) == (start, low):
                start, _, low, _ = runs.pop()
            runs.append((start, step.src_end, low, step.dest_end))
    return runs


def _hunk(old: Sequence[str], new: Sequence[str], runs: Sequence[_Run]) -> Iterator[str]:
    above, below = min(_CONTEXT, runs[0][0]), min(_CONTEXT, len(old) - runs[-1][1])
    was, now = (_range(runs[0][side] - above, runs[-1][side + 1] + below) for side in (0, 2))
    yield f"@@ -{was} +{now} @@\n"
    done = runs[0][0] - above
    for start, end, low, high in runs:
        yield from (f" {line}" for line in old[done:start])
        yield from (f"-{line}" for line in old[start:end])
        yield from (f"+{line}" for line in new[low:high])
        done = end
    yield from (f" {line}" for line in old[done : done + below])


def _range(start: int, end: int) -> str:
    return str(end) if end - start == 1 else f"{start + (end > start)},{end - start}"
