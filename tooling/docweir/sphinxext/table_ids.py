"""Unique IDs for tables and formulas, whose IDs Furo copies to their wrappers."""

from docutils import nodes
from sphinx.transforms.post_transforms import SphinxPostTransform


class UnnameWrappers(SphinxPostTransform):
    default_priority = 501  # Right after Furo's.
    formats = ("html",)

    def run(self, **kwargs: object) -> None:
        for wrapper in self.document.findall(nodes.container):
            if {"table-wrapper", "math-wrapper"} & set(wrapper["classes"]) and wrapper.children:
                inner = wrapper[0]
                assert isinstance(inner, nodes.Element)
                wrapper["ids"] = [id for id in wrapper["ids"] if id not in inner["ids"]]
