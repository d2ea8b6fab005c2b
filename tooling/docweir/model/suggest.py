"""The name that a writer probably meant."""

import posixpath
import re
from collections.abc import Iterable

_SHORTEST_SLIP = 5
_PICTURES = frozenset((".avif", ".bmp", ".gif", ".jpeg", ".jpg", ".pdf", ".png", ".svg", ".webp"))
_DRAWINGS = frozenset(
    (".d2", ".ditaa", ".dot", ".drawio", ".excalidraw", ".gv", ".mmd", ".plantuml", ".pu", ".puml")
)
_NOT_LETTER = re.compile(r"[\W\d_]")


def nearest(name: str, known: Iterable[str], cutoff: float = 0.75) -> str | None:
    from rapidfuzz import fuzz, process

    found = process.extractOne(
        name, sorted(known), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=100 * cutoff
    )
    return found[0] if found else None


def slip_of(name: str, known: Iterable[str]) -> str | None:
    """Return the known name that one wrong keystroke turns into `name`, or None."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    if len(name) < _SHORTEST_SLIP:
        return None
    near = process.extract(
        name, sorted(known), scorer=OSA.distance, processor=str.casefold, score_cutoff=1
    )
    typed = _NOT_LETTER.sub("", name.casefold())
    for other, _, _ in near:
        meant = _NOT_LETTER.sub("", other.casefold())
        # "figures", "step-2" and "set up" may well exist beside "figure", "step-1" and "set-up".
        if meant not in typed and meant != typed + "s":
            return other
    return None


def did_you_mean(name: str, known: Iterable[str], cutoff: float = 0.75) -> str:
    """Return a sentence to append to a message, or "" when nothing is near."""
    match = nearest(name, (candidate for candidate in known if candidate != name), cutoff)
    return f" Did you mean '{match}'?" if match else ""


def files_like(name: str, names: Iterable[str]) -> list[str]:
    """Return the files that could stand in for `name`. Only a picture can for a picture."""
    return [
        other for other in names if _suffix(name) not in _PICTURES or _suffix(other) in _PICTURES
    ]


def drawing_of(name: str, names: Iterable[str]) -> str | None:
    """Return the source of a diagram from which a build may draw the picture `name`."""
    stem = posixpath.splitext(name)[0]
    drawings = (other for other in names if _suffix(other) in _DRAWINGS)
    own = (other for other in drawings if posixpath.splitext(other)[0] == stem)
    return next(own, None) if _suffix(name) in _PICTURES else None


def _suffix(name: str) -> str:
    return posixpath.splitext(name)[1].lower()
