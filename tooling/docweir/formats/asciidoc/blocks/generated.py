"""Places where an extension of Asciidoctor makes text, with IDs that lint cannot know."""

import re

from docweir.formats.asciidoc.blocks.parser import Metadata, Parser
from docweir.formats.asciidoc.lines import Line
from docweir.model import Anchor

# Data or markup. What an extension makes of a picture or a recording has no headings.
_SOURCE = r"\S+\.(?:ya?ml|json|toml|xml|xsd|csv|proto|graphql|md|html|adoc)"


def note_macro(parser: Parser, line: Line) -> None:
    """Note a line that no macro has taken, if it hands a file to an extension's block macro."""
    if re.fullmatch(rf"(?!include:|xref:|link:)[a-z][\w-]+::{_SOURCE}\[.*\]", line.string):
        parser.reading.anchors.append(Anchor("", "unread", line.place))


def note_block(parser: Parser, opener: Line, kind: str, meta: Metadata) -> None:
    """Note a block of an unknown style, if its first argument hands a file to an extension."""
    if meta.style not in (None, kind, "source") and re.fullmatch(_SOURCE, meta.get("2") or ""):
        parser.reading.anchors.append(Anchor("", "unread", opener.place))
