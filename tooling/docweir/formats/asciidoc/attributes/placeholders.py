"""Braces that are meant to be printed."""

from collections.abc import Callable, Collection

from docweir.formats.asciidoc.inline.values import Undefined
from docweir.model import slip_of
from docweir.source import Sources

# Variables of shells and of templates: ${HOME}, %{name} and {{name}}.
_SIGILS = ("$", "%", "{")


def is_meant(
    use: Undefined,
    is_placeholder: Callable[[str], bool],
    defined: Collection[str],
    sources: Sources,
) -> bool:
    """Tell whether braces are meant to be printed. "${price}" may also be a `defined` name."""
    if use.name.isdecimal() or is_placeholder(use.name):
        return True
    if use.span is None or not use.span.start:
        return False
    if sources.read(use.span.path).text[use.span.start - 1] not in _SIGILS:
        return False
    return use.name.isupper() or not (use.name.lower() in defined or slip_of(use.name, defined))
