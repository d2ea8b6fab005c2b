"""Attributes in text that has no inline markup: code, link targets and toctree titles."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from docweir.formats.rst_myst.state import PageState
from docweir.formats.rst_myst.texts import spliced
from docweir.model import RuleName, slip_of
from docweir.source import Expansion, Text

ADDRESS = re.compile(r"https?://\S+")  # A value that is one becomes a link.
BUILT_IN = ("version", "release", "today", "translation progress")  # Sphinx defines these.
_BARRED_NAME = re.compile(r"\|(\w[\w-]*)\|")


def barred_names(string: str, start: int = 0, end: int | None = None) -> Iterator[re.Match[str]]:
    """Yield each "|name|" in a part of `string` that no backslash escapes."""
    matches = _BARRED_NAME.finditer(string, start, len(string) if end is None else end)
    return (match for match in matches if not string.endswith("\\", 0, match.start()))


def attribute(page: PageState, name: str, reference: Text) -> Text | None:
    """Return the value that `reference` brings in, if `name` is an attribute."""
    page.reading.varies = True
    value = page.options.attribute(name)
    if value is None:
        return None
    page.count_characters(len(value.string))
    page.substituted.append(reference)
    return Expansion(value, reference)


def stands_alone(string: str, start: int, end: int) -> bool:
    """Tell whether bars hold a name, and no pipes ("ls|sort|head") or absolute value ("|x|")."""
    around = string[start - 1 : start] + string[end : end + 1]
    return end - start > 4 and string[start + 1].isalpha() and not re.search(r"[\w|]", around)


def report_undefined(page: PageState, name: str, reference: Text) -> None:
    if page.has_missing_includes and not slip_of(name, page.options.attributes):
        return
    hint = page.suggest(name, chain(page.options.attributes, page.substitutions))
    advice = hint or " Define it, or escape the first bar with a backslash."
    message = f"'{name}' is not defined, so readers see |{name}|.{advice}"
    page.report(RuleName.UNDEFINED, reference, message)


def expand_attributes(
    page: PageState, text: Text, other: Callable[[str, Text], Text | None] | None = None
) -> Text:
    """Expand the attributes in `text`, and the other names for which `other` has a value."""
    values = {}
    for match in barred_names(text.string):
        reference = text.slice(*match.span())
        value = attribute(page, match[1], reference) or (other and other(match[1], reference))
        if value:
            values[match.span()] = value
        elif stands_alone(text.string, *match.span()) or page.suggest(
            match[1], page.options.attributes, 0.85
        ):
            report_typed(page, match[1], reference)
    return spliced(text, values)


def expand_known(page: PageState, text: Text) -> Text:
    """Expand the attributes in `text`, and report no other name."""
    return expand_attributes(page, text, lambda _, reference: reference)


def report_typed(page: PageState, name: str, reference: Text) -> None:
    """Report a name that is no attribute, in a place where only attributes are expanded."""
    if name not in page.substitutions and name not in BUILT_IN:
        report_undefined(page, name, reference)
        return
    message = (
        f"Readers see |{name}| as typed: only attributes are expanded inside other markup. "
        f"Move it outside, or make '{name}' an attribute."
    )
    page.report(RuleName.NOT_EXPANDED, reference, message)


def check_unexpanded(
    page: PageState,
    code: Text,
    advice: str,
    find: Callable[[str], Iterable[re.Match[str]]] = barred_names,
) -> None:
    """Report the attributes that `find` finds in code that does not expand them."""
    for match in find(code.string):
        page.reading.varies = True
        value = page.options.attributes.get(match[1].strip())
        if value and value.string:
            message = f"Readers see {match[0]} here, not its value. {advice}"
            page.report(RuleName.NOT_EXPANDED, code.slice(*match.span()), message)
