"""How two versions of a page, or of one block, differ."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from docweir.comparison.allowed import Allowed
from docweir.comparison.nodes import Node, Translation
from docweir.model import Anchor

Aspect = Literal["blocks", "text", "form", "link", "picture", "anchor", "translation"]

# A name in markup has a sign before it or inside it, as in "{name}", "xref:id[]" and "a/b.png".
_NAME = re.compile(r"[{|<:#`(]+[\w./-]+|[\w./-]+[_`|}>\[]+")


class NodeDifference(NamedTuple):
    """A node that differs, or with the aspect "blocks", a run that gave way to another."""

    aspect: Aspect
    old: range
    new: range


def node_differences(
    old: Sequence[Node], new: Sequence[Node], allowed: Allowed, page: str = ""
) -> Iterator[NodeDifference]:
    """List the blocks that differ in more than is allowed. `page` is the old name of their page."""
    for olds, news in _aligned(old, new):
        if len(olds) != len(news):
            yield NodeDifference("blocks", olds, news)
            continue
        for one, other in zip(olds, news, strict=True):
            # A link must follow what it leads to, so even an equal one may be wrong.
            if old[one] != new[other] or (allowed.is_renaming and old[one].links):
                for aspect in _aspects(old, one, new[other], allowed, page):
                    yield NodeDifference(aspect, range(one, one + 1), range(other, other + 1))


def anchor_differences(
    old: Sequence[Anchor], new: Sequence[Anchor], allowed: Allowed, page: str = ""
) -> tuple[list[Anchor], list[Anchor]]:
    """Return the anchors that are gone, and those that are new."""
    before = [(allowed.id(page, anchor.name), anchor.kind) for anchor in old]
    after = [(anchor.name, anchor.kind) for anchor in new]
    gone, added = Counter(before) - Counter(after), Counter(after) - Counter(before)
    return (
        [anchor for anchor, key in zip(old, before, strict=True) if key in gone],
        [anchor for anchor, key in zip(new, after, strict=True) if key in added],
    )


def _aligned(old: Sequence[Node], new: Sequence[Node]) -> Iterator[tuple[range, range]]:
    if [node[:2] for node in old] == [node[:2] for node in new]:
        yield range(len(old)), range(len(new))
        return
    from difflib import SequenceMatcher  # Few proofs get here.

    for _, old_start, old_end, start, end in SequenceMatcher(None, old, new).get_opcodes():
        yield range(old_start, old_end), range(start, end)


def _aspects(
    nodes: Sequence[Node], index: int, new: Node, allowed: Allowed, page: str
) -> Iterator[Aspect]:
    old = nodes[index]
    meant = allowed.reworded(index, old)
    if meant.text != new.text:
        may_differ = allowed.is_renaming and _is_argument(nodes, index)
        if not may_differ and meant.text != allowed.restore(new.text):
            yield "text"
    is_alike = old[:2] == new[:2] and (old.number, old.level) == (new.number, new.level)
    if is_alike and meant.text == new.text:
        is_alike = meant.marks == new.marks and (meant is not old or _places(old) == _places(new))
    if not (is_alike and allowed.keeps_details(old.details, new.details)):
        yield "form"
    elif old.kind == "anchor":
        if allowed.id(page, old.name) != new.name:
            yield "anchor"
    elif old.file or new.file:
        if allowed.file(old.file) != new.file:
            yield "picture"
    elif old.name not in (new.name, allowed.restore(new.name)):
        yield "picture" if old.kind == "image" else "form"
    if len(old.links) != len(new.links) or not all(map(allowed.keeps_link, old.links, new.links)):
        yield "link"
    if not _keeps_translations(old.translations, new.translations, allowed):
        yield "translation"


def _places(node: Node) -> list[tuple[int, int] | None]:
    return [detail.at for detail in node.details]


def _is_argument(nodes: Sequence[Node], index: int) -> bool:
    """Say whether a node is given to an extension, which may take it for a path or an ID."""
    if nodes[index].kind not in ("label", "raw"):
        return False
    earlier = (nodes[i] for i in range(index - 1, -1, -1) if nodes[i].depth < nodes[index].depth)
    return next((node.kind == "unread" for node in earlier), False)


def _keeps_translations(
    old: Sequence[Translation], new: Sequence[Translation], allowed: Allowed
) -> bool:
    if [own.language for own in old] != [own.language for own in new]:
        return False
    if not allowed.is_renaming:
        return [own.text for own in old] == [own.text for own in new]
    return all(map(_follows_its_message, old, new))


def _follows_its_message(old: Translation, new: Translation) -> bool:
    """Say whether a translation has the same words, and none of the names that its message lost."""
    lost = _names(old.message) - _names(new.message)
    return _words(old.text) == _words(new.text) and lost.isdisjoint(_names(new.text))


def _names(text: str) -> set[str]:
    return set(_NAME.findall(text))


def _words(text: str) -> Iterable[str]:
    return re.findall(r"\w+", _NAME.sub(" ", text))
