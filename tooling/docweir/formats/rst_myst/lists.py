"""Lists that go on across a condition, as they would if its lines were not there."""

import re

from msgspec.structs import replace

from docweir.formats.rst_myst import tree

_ENUMERATOR = re.compile(r"(\(?)(\d+|[a-zA-Z]|[ivxlcdm]+|[IVXLCDM]+|#)([.)])(?!\S)")
_FIRST = ("1", "a", "A", "i", "I")


class Seam(tree.Block, gc=False):
    """The place of a decided condition's start or end, until the lists around it are joined."""


def is_numbered(line: str) -> bool:
    return bool(_ENUMERATOR.match(line))


def starts_afresh(line: str) -> bool:
    """Tell whether a line of rST is typed as the first step of a list."""
    return bool((typed := _ENUMERATOR.match(line)) and typed[2] in _FIRST)


def joined(blocks: list[tree.Block], *, one_restarts: bool) -> list[tree.Block]:
    """Return the blocks without seams. `one_restarts` says that a step typed "1." is a first."""
    result: list[tree.Block] = []
    last, is_open = 0, False  # The last block that readers get, and whether a seam follows it.
    for block in blocks:
        if type(block) is Seam:
            is_open = bool(result)
        elif type(block) is tree.Fault:
            result.append(block)
        elif is_open and (both := _as_one(result[last], block, one_restarts)):
            result[last], is_open = both, False
        else:
            last, is_open = len(result), False
            result.append(block)
    return result


def _as_one(first: tree.Block, later: tree.Block, one_restarts: bool) -> tree.Group | None:
    if type(first) is not tree.Group or type(later) is not tree.Group or first.kind != later.kind:
        return None
    goes_on = first.kind == "bullets" and first.marker == later.marker
    if first.kind == "numbers" and (own := _enumerator(first)) and (typed := _enumerator(later)):
        goes_on = (
            own.group(1, 3) == typed.group(1, 3)
            and (typed[2] == "#" or first.marker == later.marker)
            and not (one_restarts and typed[2] in _FIRST)
        )
    return replace(first, children=[*first.children, *later.children]) if goes_on else None


def _enumerator(steps: tree.Group) -> re.Match[str] | None:
    item = next((child for child in steps.children if type(child) is tree.Item), None)
    return _ENUMERATOR.search(item.at.string) if item else None
