"""Braces that are meant to be printed."""

import re
from collections.abc import Callable, Collection, Iterable

from docweir.formats.asciidoc.inline.values import Undefined
from docweir.model import slip_of
from docweir.source import Sources, Span

# Variables of shells and of templates: ${HOME}, %{name} and {{name}}.
_SIGILS = ("$", "%", "{")
_REACH = 300
# What stands before a part of a target, where no placeholder can be meant.
_IN_A_TARGET = re.compile(
    r"(?:\b(?:link|xref|image|include|video)::?|<<|\[\[|\[#|\bid=)[^\s\[,]*\Z"
)
_HAS_LINK_TEXT = re.compile(r"[^\s\[\]`]*\[")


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


def may_be_meant(span: Span, code: Iterable[Span], sources: Sources) -> bool:
    """Tell whether the braces are in code or a path, or hold a name like a variable's."""
    if _is_target(span, sources):
        return False
    before, name = _text_before(span, sources), sources.read(span.path).text[span.start : span.end]
    is_in_code = before.count("`") % 2 or any(block.contains(span) for block in code)
    return bool(is_in_code) or before.endswith("/") or "_" in name


def _text_before(span: Span, sources: Sources) -> str:
    text = sources.read(span.path).text
    return text[max(span.start - _REACH, 0) : span.start].rpartition("\n")[2]


def _is_target(span: Span, sources: Sources) -> bool:
    has_text = _HAS_LINK_TEXT.match(sources.read(span.path).text, span.end)
    return bool(has_text or _IN_A_TARGET.search(_text_before(span, sources)))
