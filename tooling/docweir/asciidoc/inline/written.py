"""Writing a text out with its attribute references resolved, so that it still reads the same."""

from docweir.asciidoc.inline.parse import substitute_attributes
from docweir.asciidoc.inline.subs import Subs
from docweir.asciidoc.inline.values import Attributes
from docweir.source import Text


def written_out(text: Text, subs: Subs, attributes: Attributes) -> str:
    if "attributes" not in subs:
        return text.string
    return substitute_attributes(text, attributes).text.string
