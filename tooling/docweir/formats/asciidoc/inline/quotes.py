"""The "quotes" substitution: strong, emphasis, monospace, marks, curved quotes and scripts."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from docweir.formats.asciidoc.inline.elements import Style, Styled
from docweir.formats.asciidoc.inline.run import (
    ENTITIES,
    RAW_AMP,
    SPACE,
    WORD,
    Edit,
    Ends,
    Run,
    dropping,
)
from docweir.formats.asciidoc.inline.scan import Found, pairs
from docweir.formats.asciidoc.inline.state import InlineState
from docweir.formats.asciidoc.inline.subs import HEADER

ROLES = r"\[(?P<roles>[^\[\]]++)\]"
_CURVED = {"double": ("“", "”", '"'), "single": ("‘", "’", "'")}


class Quote(Struct, frozen=True):
    style: Style | Literal["double", "single"]
    mark: str
    opening: str
    closing: str
    end_mark: str
    constrained: bool = False


def _anywhere(style: Style, mark: str) -> Quote:
    return Quote(style, mark, rf"\\?(?:{ROLES})?{re.escape(mark)}", re.escape(mark), mark)


def _script(style: Style, mark: str) -> Quote:
    quote = _anywhere(style, mark)
    return replace(quote, opening=rf"{quote.opening}(?=[^{SPACE}][^{SPACE}\{mark}]*+\{mark})")


def _around_words(
    style: Style | Literal["double", "single"],
    mark: str,
    end_mark: str = "",
    not_after: str = "",
    not_before: str = "",
) -> Quote:
    first, last = re.escape(mark), re.escape(end_mark or mark)
    opening = rf"(?P<before>^|[^{WORD}{ENTITIES}:}}{not_after}])(?:{ROLES})?{first}(?![{SPACE}])"
    closing = rf"{last}(?<![{SPACE}]{last})(?![{WORD}{not_before}])"
    return Quote(style, mark, opening, closing, end_mark or mark, constrained=True)


_STRONG = (_anywhere("strong", "**"), _around_words("strong", "*"))
_REST = (
    _anywhere("emphasis", "__"),
    _around_words("emphasis", "_"),
    _anywhere("mark", "##"),
    _around_words("mark", "#", not_after=RAW_AMP),
    _script("superscript", "^"),
    _script("subscript", "~"),
)
_QUOTES = (
    *_STRONG,
    _around_words("double", '"`', '`"'),
    _around_words("single", "'`", "`'", not_after="`"),
    _anywhere("monospaced", "``"),
    _around_words("monospaced", "`", not_after="\"'`", not_before="\"'`"),
    *_REST,
)
_COMPAT_QUOTES = (
    *_STRONG,
    _around_words("double", "``", "''"),
    _around_words("emphasis", "'"),
    _around_words("single", "`", "'"),
    _anywhere("monospaced", "++"),
    _around_words("monospaced", "+"),
    *_REST,
)
SIGNS = {quote.mark[-1] for quote in (*_QUOTES, *_COMPAT_QUOTES)}


def substitute_quotes(run: Run, space: InlineState) -> Run:
    depends = "`" in run.string or "'" in run.string or "+" in run.string
    for quote in _COMPAT_QUOTES if depends and space.lookup("compat-mode") else _QUOTES:
        string = run.string
        if quote.mark in string and string.rfind(quote.end_mark) > string.find(quote.mark):
            run = run.edited(_quoted(run, space, quote))
    return run


def _quoted(run: Run, space: InlineState, quote: Quote) -> Iterator[Edit]:
    for found in pairs(run.string, quote.mark, quote.opening, quote.closing):
        start = found.opening.end("before") if quote.constrained else found.start
        roles = found.opening["roles"] and run.cut(*found.opening.span("roles"))
        if found.escaped:
            yield dropping(found.start)
            if not (roles and quote.constrained):
                continue
            start, roles = found.content_start - len(quote.mark), None
        at = run.ends(start, found.end)
        content = _content(run, space, quote, found)
        if quote.style not in ("double", "single"):
            style: Style = "span" if roles and quote.style == "mark" else quote.style
            content = space.enclosing(styled(style, roles or None, at, space), content, at)
        elif roles:
            content = space.enclosing(styled("span", roles, at, space), content, at)
        yield start, found.end, content


def _content(run: Run, space: InlineState, quote: Quote, found: Found) -> Run:
    if quote.style not in _CURVED:
        return found.content(run)
    left, right, straight = _CURVED[quote.style]
    whole = run.cut(found.content_start - len(quote.mark), found.end)
    closing = len(whole.string) - (found.end - found.content_end)
    return whole.edited(
        [
            (0, len(quote.mark), space.symbol(left, straight)),
            (closing, len(whole.string), space.symbol(right, straight)),
        ]
    )


def styled(style: Style, roles: Run | None, at: Ends, space: InlineState) -> Styled:
    """Return the element for text that may have had `[#id.role]` or `[role]` before it."""
    if roles is None:
        return Styled(at, style)
    if "{" in roles.string:
        roles = space.apply(roles, HEADER)
    string = space.shown(roles.string).partition(",")[0].strip()
    if not string.startswith((".", "#")):
        return Styled(at, style, roles=tuple(string.split()))
    before, _, after = string.partition("#")
    name, _, later = after.partition(".")
    return Styled(at, style, name or None, tuple(f"{before} {later}".replace(".", " ").split()))
