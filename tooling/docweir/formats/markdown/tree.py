"""The blocks that Markdown has beyond those of reStructuredText, whose directives MyST shares."""

from docweir.formats.rst_myst.tree import Block
from docweir.source import Text

EVAL_RST = "eval-rst"  # The directive whose children are reStructuredText.


class Heading(Block, gc=False):
    at: Text
    text: Text
    level: int


class HtmlComment(Block, gc=False):
    """An HTML comment, which MyST leaves in the published page."""

    text: Text


class Html(Block, gc=False):
    text: Text


class Substitution(Block, gc=False):
    """`{{ name }}` on a line of its own, whose value may be any blocks."""

    text: Text


class LinkDefinition(Block, gc=False):
    """`[label]: address`."""

    at: Text
    label: str
    address: str
    title: str
