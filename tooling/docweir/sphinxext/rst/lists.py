"""Lists that go on across a condition, as they would if its lines were not there.

A condition leaves no node, since other directives check what they hold. So it marks the list
before it, which is joined with the next once that has been parsed too.
"""

import copy
from collections.abc import Iterable, Sequence
from typing import Any

from docutils import nodes
from sphinx.transforms import SphinxTransform

from docweir.formats.rst_myst.lists import starts_afresh
from docweir.sphinxext.rst.variant import Addition

_GOES_ON = "docweir_goes_on"
_List = nodes.bullet_list | nodes.enumerated_list


def let_go_on(blocks: Sequence[nodes.Node], following: Iterable[str] = ()) -> None:
    """Mark a list that ends these blocks, unless the rST that follows starts one of its own."""
    if isinstance(last := _first_shown(reversed(blocks)), _List):
        last[_GOES_ON] = not starts_afresh(next(filter(None, following), ""))


class JoinLists(SphinxTransform):
    default_priority = 205  # While a label or a class between two lists still parts them.

    def apply(self, **kwargs: Any) -> None:
        _join_marked(self.document)


class HList(Addition):
    """An addition that joins the lists before `hlist` checks that it has only one."""

    def run(self) -> Sequence[nodes.Node]:
        parse = self.state.nested_parse

        def parse_and_join(content: Any, offset: int, node: nodes.Element, **options: Any) -> None:
            parse(content, offset, node, **options)
            _join_marked(node)

        self.state = copy.copy(self.state)
        vars(self.state)["nested_parse"] = parse_and_join
        return super().run()


def _join_marked(root: nodes.Element) -> None:
    marked = [n for n in root.findall(nodes.Element) if isinstance(n, _List) and _GOES_ON in n]
    for first in reversed(marked):
        later = _first_shown(first.findall(include_self=False, descend=False, siblings=True))
        if first.attributes.pop(_GOES_ON) and isinstance(later, _List) and _continues(first, later):
            first.parent.remove(later)
            first.extend(later.children)


def _first_shown(blocks: Iterable[nodes.Node]) -> nodes.Node | None:
    """Return the first block but for messages, such as that of a list that starts at 2."""
    return next((block for block in blocks if not isinstance(block, nodes.system_message)), None)


def _continues(first: nodes.Element, later: nodes.Element) -> bool:
    """Tell whether two lists have the same markers, and the later one nothing of its own."""
    markers = ("bullet", "prefix", "suffix", *(["enumtype"] if "start" in later else ()))
    has_own = later["ids"] or later["names"] or not set(later["classes"]) <= set(first["classes"])
    return not has_own and all(first.get(name) == later.get(name) for name in markers)
