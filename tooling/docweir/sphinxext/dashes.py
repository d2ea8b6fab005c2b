"""The hyphens of an option in prose, such as --force, which Sphinx would turn into a dash."""

import re

from docutils import nodes
from sphinx.transforms import SphinxSmartQuotes, SphinxTransform
from sphinx.util.nodes import is_smartquotable

_OPTION = re.compile(r"(?<![^\s(\[\"'/|])--(?=[A-Za-z])")
_ESCAPED = "\0-\0-"  # As docutils holds `\-\-`.


class KeepOptions(SphinxTransform):
    default_priority = SphinxSmartQuotes.default_priority - 1

    def apply(self, **kwargs: object) -> None:
        if self.config.source_suffix.get(self.env.doc2path(self.env.docname).suffix) == "asciidoc":
            return  # AsciiDoc has its own rules for dashes.
        for text in [text for text in self.document.findall(nodes.Text) if "--" in text]:
            if is_smartquotable(text):
                text.parent.replace(text, nodes.Text(_OPTION.sub(_ESCAPED, text)))
