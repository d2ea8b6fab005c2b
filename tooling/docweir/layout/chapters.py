"""Split books: the names of the pages that a book's sections become."""

import re
from collections.abc import Iterable, Iterator

_UNFIT = re.compile(r"[^\w.-]+")
_LONGEST_BYTES = 200  # File systems allow 255.


def chapter_stems(ids: Iterable[str | None]) -> Iterator[str]:
    """Yield a file name, without suffix, for each split section: its ID where that fits.

    No two differ only in case, and none is "index", which stands for the folder.
    """
    taken = {"index"}
    repeats: dict[str, int] = {}
    for id in ids:
        fit = _UNFIT.sub("-", id or "").encode()[:_LONGEST_BYTES].decode(errors="ignore")
        stem = base = fit.strip(".") or "section"
        while stem.casefold() in taken:
            repeats[base] = repeats.get(base, 1) + 1
            stem = f"{base}-{repeats[base]}"
        taken.add(stem.casefold())
        yield stem
