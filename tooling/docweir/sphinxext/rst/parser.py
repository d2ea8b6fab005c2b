"""Sphinx's rST parser, with attributes inside inline markup and the transforms that follow it."""

from typing import Any

from docutils import nodes
from docutils.statemachine import StringList
from docutils.transforms import Transform
from sphinx.parsers import RSTParser

from docweir.formats.rst.reading import read
from docweir.formats.rst_myst.tree import SWITCH
from docweir.patches.parsing import rewriting_inliner
from docweir.sphinxext.rst import attributes, confinement
from docweir.sphinxext.rst.variant import variant_options


class Parser(RSTParser):
    def get_transforms(self) -> list[type[Transform]]:
        own = [attributes.Substitute, attributes.SubstituteInCode, confinement.ConfineAssets]
        return [*super().get_transforms(), *own, _DropSwitches]

    def parse(self, inputstring: str | StringList, document: nodes.document) -> None:
        options = variant_options(document.settings.env)
        state, path = options.sources.locate(document["source"])
        if state == "file":
            # docutils has no limits of its own, and docweir's parser is far quicker than it.
            read(path, options)
        self.inliner = rewriting_inliner(
            lambda text: attributes.expand_inside_markup(text, options) if "|" in text else text
        )
        super().parse(inputstring, document)


class _DropSwitches(Transform):
    """A transform that drops the comments that switch rules, lest they part a label and section."""

    # Before docutils gives each label to the node after it.
    default_priority = 207

    def apply(self, **kwargs: Any) -> None:
        for comment in list(self.document.findall(nodes.comment)):
            if SWITCH.match(comment.astext()):
                comment.parent.remove(comment)
