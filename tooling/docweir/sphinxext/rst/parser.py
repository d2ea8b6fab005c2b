"""Sphinx's rST parser, with attributes inside inline markup and the transforms that follow it."""

from typing import Any

from docutils import nodes
from docutils.parsers.rst import states
from docutils.statemachine import StringList
from docutils.transforms import Transform
from sphinx.parsers import RSTParser

from docweir import limits
from docweir.sphinxext.rst import attributes, confinement
from docweir.sphinxext.rst.variant import options_of


class Parser(RSTParser):
    def get_transforms(self) -> list[type[Transform]]:
        own = [attributes.Substitute, attributes.SubstituteInCode, confinement.ConfineAssets]
        return [*super().get_transforms(), *own]

    def parse(self, inputstring: str | StringList, document: nodes.document) -> None:
        options = options_of(document)
        # An instance, not a subclass: docutils builds its patterns from the class's own variables.
        inliner = self.inliner = states.Inliner()
        parse_inline = inliner.parse

        def parse(text: str, *arguments: Any) -> Any:
            if "|" in text:
                text = attributes.expand_inside_markup(text, options)
            return parse_inline(text, *arguments)

        inliner.parse = parse  # type: ignore[method-assign,assignment]
        try:
            super().parse(inputstring, document)
        except RecursionError:
            page = options.sources.locate(document["source"]).path
            raise limits.exceeded(page, "levels of nesting", limits.NESTING) from None
