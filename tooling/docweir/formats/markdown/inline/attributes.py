"""`{{ name }}`: attributes, and the substitutions of MyST-Parser.

An attribute is text, and is expanded in links and roles too. A substitution is Markdown.
"""

import html
import re
from collections.abc import Callable
from itertools import chain
from typing import Literal

from docweir import limits
from docweir.formats.markdown import dialect
from docweir.formats.markdown.inline.tokens import tokens
from docweir.formats.markdown.state import MarkdownPage
from docweir.formats.rst_myst.attributes import ADDRESS, attribute, check_unexpanded
from docweir.formats.rst_myst.roles import VERBATIM_ROLES
from docweir.formats.rst_myst.texts import spliced
from docweir.model import RuleName, slip_of
from docweir.source import Expansion, Joined, Rewritten, StandIn, Text

Surrounding = Literal["text", "address", "tag", "role", "code"]

_MAY_BE_CODE = re.compile(r"[`<$]")
_NAME = re.compile(r"\w[\w.-]*")
_MARKUP = re.compile(r"[\\`*\[\]<>|{~$]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|^[-+#%:=]")
_NUMBERED = re.compile(r"\d+(?=[.)](?: |$))")
_IN_ADDRESS = re.compile(r"(?:\]\([^\s()]*|\w://[^\s()<>\[\]]*)$")
_VARIABLE = re.compile(r"\"[^\"]*\"|'[^']*'|(?<![\w.])([^\W\d]\w*)")


def escaped(value: Text) -> Text:
    """Return the Markdown that gives readers exactly this text."""
    string = value.string
    places = [match.start() for match in _MARKUP.finditer(string)]
    if number := _NUMBERED.match(string):
        places.insert(0, number.end())
    if not places:
        return value
    starts, ends = [0, *places], [*places, len(string)]
    return Joined([value.slice(start, end) for start, end in zip(starts, ends, strict=True)], "\\")


def expand_inline(page: MarkdownPage, source: Text, inside: tuple[str, ...] = ()) -> Text:
    """Put the values into some Markdown. `inside` has the substitutions that it is part of."""
    found = list(page.references(source.string))
    if not found:
        return source
    places = _places(page, source.string) if _MAY_BE_CODE.search(source.string) else []
    values, before, end = {}, "", 0
    for match in found:
        start, name, reference = match.start(), match[1].strip(), source.slice(*match.span())
        place: Surrounding = next(
            (kind for low, high, kind in places if low <= start < high), "text"
        )
        # The text so far, with a letter for each name.
        before = (before + source.string[end:start])[-2000:]
        end = match.end()
        # A value that is the start of an address, as in "<{{ site }}/faq>".
        is_start = before[-1:] + source.string[end : end + 1] in ("</", "<>")
        if place == "text" and (is_start or _IN_ADDRESS.search(before.rpartition(" ")[2])):
            place = "address"
        before += "x"
        if place == "code":
            advice = "Use the {substitution-code} role to expand it."
            check_unexpanded(page, reference, advice, page.references)
        elif value := _value(page, name, reference, place, inside):
            values[match.span()] = value
    return spliced(source, values)


def _places(page: MarkdownPage, string: str) -> list[tuple[int, int, Surrounding]]:
    places: list[tuple[int, int, Surrounding]] = []
    for token, start, end in tokens(dialect.parser(page.myst), string, {}):
        if token.type == "myst_role":
            places.append((start, end, "code" if token.meta["name"] in VERBATIM_ROLES else "role"))
        elif token.type == "code_inline" or token.type.startswith("math"):
            places.append((start, end, "code"))
        elif token.type == "html_inline" and not token.content.startswith("<!--"):
            places.append((start, end, "tag"))
    return places


def _value(
    page: MarkdownPage, name: str, reference: Text, place: Surrounding, inside: tuple[str, ...]
) -> Text | None:
    if value := attribute(page, name, reference):
        markdown = _as_markdown(value, place)
        is_given = name in page.options.attributes and name not in page.front.substitutions
        is_same = place == "text" and markdown.string == as_substitution(value.string)
        _replace(page, reference, markdown, page.has_substitutions and is_given and is_same)
        return markdown
    value = page.myst_value(name, reference)
    if value is None:
        _report_undefined(page, name, reference, place)
    elif not page.has_substitutions or place != "text":
        _report_typed(page, name, reference)
    elif value := substitution(page, name, value, reference, inside):
        return Expansion(expand_inline(page, value.strip(), (*inside, name)), reference)
    return None


def substitution(
    page: MarkdownPage, name: str, value: Text, reference: Text, inside: tuple[str, ...]
) -> Text | None:
    """Count a substitution towards the limits and return its value, or None if it loops."""
    if name in inside:
        message = f"'{name}' is defined through itself, so readers get nothing here. End the loop."
        page.report("MalformedSubstitution", reference, message)
        return None
    page.check_limit(len(inside) + 1, "levels of nesting", limits.NESTING)
    if inside:
        page.count_include()
    page.count_characters(len(value.string))
    return value


def _as_markdown(value: Text, place: Surrounding) -> Text:
    if place == "role":
        return value
    if place == "tag":
        return _quoted(value, html.escape(value.string))
    if place == "address":
        # These would end the address.
        quoted = re.sub(r"[\s\"'<>()]", lambda match: f"%{ord(match[0]):02X}", value.string)
        return _quoted(value, quoted)
    if ADDRESS.fullmatch(value.string):
        return Joined([StandIn("<"), _as_markdown(value, "address"), StandIn(">")])
    return escaped(value)


def _quoted(value: Text, quoted: str) -> Text:
    return (
        value if quoted == value.string else Rewritten(quoted, value, [(0, 0, len(value.string))])
    )


def as_substitution(value: str) -> str:
    """Return what MyST-Parser gets for an attribute, which a Jinja expression may use too."""
    return escaped(StandIn(value)).string


def _replace(page: MarkdownPage, reference: Text, value: Text, by_myst: bool = False) -> None:
    if span := reference.typed_span():
        page.replacements[span] = value.string
        if not by_myst:
            page.beyond_myst.add(span)


def expand_plain(
    page: MarkdownPage, text: Text, is_code: bool = False, quote: Callable[[str], str] = str
) -> Text:
    """Expand the attributes in text without inline markup, such as a path or a toctree's entry."""
    values = {}
    for match in page.references(text.string):
        name, reference = match[1].strip(), text.slice(*match.span())
        value = attribute(page, name, reference)
        if value is None and is_code and (own := page.myst_value(name, reference)):
            value = Expansion(own, reference)
        if value:
            values[match.span()] = value = _quoted(value, quote(value.string))
            _replace(page, reference, value)
        elif name in page.myst_substitutions:
            _report_typed(page, name, reference)
        else:
            _report_undefined(page, name, reference, "code" if is_code else "role")
    return spliced(text, values)


def expand_html(page: MarkdownPage, text: Text) -> Text:
    """Expand the attributes in a part of an HTML block, in which a value must stay text."""
    return expand_plain(page, text, quote=html.escape)


def _report_typed(page: MarkdownPage, name: str, reference: Text) -> None:
    advice = f"Only attributes are expanded here, so make '{name}' one."
    if not page.has_substitutions:
        advice = "Add 'substitution' to myst_enable_extensions in conf.py."
    message = f"Readers see {reference.string} as typed. {advice}"
    page.report(RuleName.NOT_EXPANDED, reference, message)


def _report_undefined(page: MarkdownPage, name: str, reference: Text, place: Surrounding) -> None:
    known = [*page.options.attributes, *page.myst_substitutions]
    is_lost = page.has_substitutions and place == "text"
    if not _NAME.fullmatch(name) or (is_lost and name.partition(".")[0] in (*known, "env")):
        if is_lost:
            _note_expression(page, name, reference)
        return
    # Braces may be a sample's own, and an extension may add substitutions.
    is_sure = (is_lost or place == "address") and page.myst.is_complete
    if is_sure or slip_of(name, known) or name in page.options.all_attributes:
        effect = "get nothing here" if is_lost else f"see {reference.string}"
        advice = page.suggest(name, known) or " Define it, or put it in backticks."
        message = f"'{name}' is not defined, so readers {effect}.{advice}"
        page.report(RuleName.UNDEFINED, reference, message)


def _note_expression(page: MarkdownPage, expression: str, reference: Text) -> None:
    """Count all that a Jinja expression names as published, since lint does not run Jinja."""
    if expression.startswith((".", "$")):
        message = "This is read as a substitution and fails, so readers get nothing here."
        page.report("MalformedSubstitution", reference, f"{message} Put it in backticks.")
        return
    names = chain([expression], filter(None, _VARIABLE.findall(expression)))
    for name in dict.fromkeys(names):
        if value := attribute(page, name, reference) or page.myst_value(name, reference):
            page.reading.code.append(StandIn(value.string, reference.span()))
