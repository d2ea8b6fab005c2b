"""The hyphens of an option in prose, such as --force, which Sphinx would turn into a dash."""

import re

from docutils import nodes
from sphinx.transforms import SphinxSmartQuotes, SphinxTransform
from sphinx.util.nodes import is_smartquotable

# An option starts a word. A quotation mark before it must be one that opens.
_OPTION = re.compile(r"""(?:(?<![^\s(\[{/|])["'“‘«]*|(?<=[=,:])["'])--(?=[A-Za-z])""")
_ESCAPED = "\0-\0-"  # As docutils holds `\-\-`.
_LINE_BREAK = re.compile(r"<br\b|\\\\")


class KeepOptions(SphinxTransform):
    default_priority = SphinxSmartQuotes.default_priority - 1

    def apply(self, **kwargs: object) -> None:
        if self.config.source_suffix.get(self.env.doc2path(self.env.docname).suffix) == "asciidoc":
            return  # AsciiDoc has its own rules for dashes.
        for text in [text for text in self.document.findall(nodes.Text) if "--" in text]:
            if is_smartquotable(text):
                before = _text_before(text)
                whole = _OPTION.sub(lambda found: found[0][:-2] + _ESCAPED, before + text)
                text.parent.replace(text, nodes.Text(whole[len(before) :]))


def _text_before(node: nodes.Node) -> str:
    """Return the last few characters that readers see before a node, within its paragraph."""
    before = ""
    while isinstance(node, nodes.Text | nodes.Inline) and node.parent and len(before) < 3:
        siblings = node.parent.children
        place = next(index for index, each in enumerate(siblings) if each is node)
        before = "".join(map(_shown, siblings[max(place - 4, 0) : place])) + before
        node = node.parent
    return before[-3:].replace("-", "x")  # An option there is another node's to keep.


def _shown(node: nodes.Node) -> str:
    if isinstance(node, nodes.raw):
        return " " if _LINE_BREAK.match(node.astext()) else ""
    return node.astext()
