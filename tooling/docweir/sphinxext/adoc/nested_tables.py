"""Tables inside tables, for the formats that cannot draw them."""

from docutils import nodes
from sphinx.transforms.post_transforms import SphinxPostTransform

from docweir.patches import internals

# How many tables a format can have around another. Sphinx's writers stop at one more.
_MOST_AROUND = {"text": 0, "man": 0, "texinfo": 0, "latex": 1}


class NestedTablesAsLists(SphinxPostTransform):
    """A transform that makes each row of such a table a list item that holds its cells."""

    default_priority = 700
    formats = tuple(_MOST_AROUND)

    def run(self, **kwargs: object) -> None:
        most = _MOST_AROUND[internals.builder_class(self.env).format]
        for table in reversed(list(self.document.findall(nodes.table))):
            if {"tableblock", "horizontal"} & set(table["classes"]) and _around(table) > most:
                table.replace_self(_as_list(table))


def _around(node: nodes.Element) -> int:
    return _around(node.parent) + isinstance(node.parent, nodes.table) if node.parent else 0


def _as_list(table: nodes.table) -> nodes.container:
    titles = [nodes.rubric("", "", *n.children) for n in table if isinstance(n, nodes.title)]
    items = [
        nodes.list_item("", *(node for entry in row.children for node in entry.children))
        for row in table.findall(nodes.row)
    ]
    return nodes.container("", *titles, nodes.bullet_list("", *items, bullet="*"))
