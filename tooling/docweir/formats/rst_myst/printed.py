"""Markup that is still in the text that readers get, as both formats look for it.

In the strings here, all that is not plain text is blanked out with `USED`.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docweir.model.spaceless import touching_pairs

USED = "\0"
NO_ROLE = "This is not read as a role, so readers see its name."
_STARS = re.compile(r"(?<!\*)\*{2,3}(?!\*)")
_KEYWORDS = re.compile(r"kw|opt|attr|param|arg")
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
    is_certain: bool = True  # False where the characters may be meant as they are.


def stars(seen: str, advice: str, code: str = USED) -> Iterator[Slip]:
    """Find asterisks that were meant as emphasis."""
    if "*" not in seen:
        return
    message = f"Readers see these asterisks. {advice}"
    seen = _URL.sub(lambda url: USED * len(url[0]), seen)
    if single := _ONE_STAR.search(seen):
        yield Slip(*single.span(), message, "StrayAsterisk", is_certain=False)
    for pair in touching_pairs(seen):
        if pair["mark"] == "*":
            yield Slip(*pair.span("pair"), message, "StrayAsterisk")
    runs = []
    for run in _STARS.finditer(seen):
        start, end = run.span()
        before, after = seen[start - 1 : start] or " ", seen[end : end + 1] or " "
        # Patterns of files, quoted marks, powers and Python's "**kwargs" are meant.
        is_meant = {before, after} & set("/\\") or before + after in ("''", '""', "()", "[]")
        if not (is_meant or _POWER.match(seen, start) or _KEYWORDS.match(seen, end)):
            runs.append((run, before, after))
    has_words = len(runs) > 1 and re.search(
        r"[^\W\d]{2}", seen[runs[0][0].end() : runs[1][0].start()]
    )
    for run, before, after in runs:
        is_alone = before.isspace() and after.isspace() and run.start() > 0
        opens = before.isspace() and (after.isupper() or after in (code, USED))
        closes = after.isspace() and before in ":.?!"
        if opens or closes or (has_words and not is_alone):
            yield Slip(*run.span(), message, "StrayAsterisk")
