"""Markup that is still in the text that readers get, as both formats look for it.

In the strings here, all that is not plain text is blanked out with `USED`.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

USED = "\0"
NO_ROLE = "This is not read as a role, so readers see its name."
_STARS = re.compile(r"\*\*+")
_POWER = re.compile(r"(?<=[A-Za-z0-9)])\*\*(?:[\d(-]|[A-Za-z]\b)")
_URL = re.compile(r"\w://\S+")
_ONE_STAR = re.compile(
    r"(?<![^\s(])\* [A-Za-z][\w ]*[a-z]\*(?![^\s.,:;)])|(?<=[a-z])\*[A-Za-z]+ [\w ]*[a-z]\*(?!\w)"
)


class Slip(NamedTuple):
    start: int
    end: int
    message: str
    check: str
    corrected: str = ""  # What to type in its place, where that is plain.


def stars(seen: str, advice: str, code: str = USED) -> Iterator[Slip]:
    """Find asterisks that were meant as emphasis."""
    if "*" not in seen:
        return
    message = f"Readers see these asterisks. {advice}"
    seen = _URL.sub(lambda url: USED * len(url[0]), seen)
    if single := _ONE_STAR.search(seen):
        yield Slip(*single.span(), message, "StrayAsterisk")
    runs = [
        (run, seen[run.start() - 1 : run.start()] or " ", seen[run.end() : run.end() + 1] or " ")
        for run in _STARS.finditer(seen)
        if len(run[0]) <= 3
    ]
    # Patterns of files, powers, quoted marks and Python's "**kwargs" are meant.
    runs = [
        (run, before, after)
        for run, before, after in runs
        if not {before, after} & set("/\\")
        and before + after not in ("''", '""', "()", "[]")
        and not _POWER.match(seen, run.start())
        and not re.match(r"(?:kw|opt|attr|param|arg)", seen[run.end() :])
    ]
    has_words = len(runs) > 1 and re.search(
        r"[^\W\d]{2}", seen[runs[0][0].end() : runs[1][0].start()]
    )
    for run, before, after in runs:
        is_alone = before.isspace() and after.isspace() and run.start() > 0
        opens = before.isspace() and (after.isupper() or after in (code, USED))
        closes = after.isspace() and before in ":.?!"
        if opens or closes or (has_words and not is_alone):
            yield Slip(*run.span(), message, "StrayAsterisk")
