"""Passthroughs, which are taken out before the substitutions and put back after them."""

from collections.abc import Iterator

from docweir.formats.asciidoc.inline.elements import Math, Shielded, Style
from docweir.formats.asciidoc.inline.quotes import ROLES, styled
from docweir.formats.asciidoc.inline.run import (
    SHIELD,
    SHIELDS,
    SPACE,
    WORD,
    Edit,
    Run,
    dropping,
    pattern,
)
from docweir.formats.asciidoc.inline.scan import CLOSING_BRACKET, Found, macros, next_opening
from docweir.formats.asciidoc.inline.state import InlineState
from docweir.formats.asciidoc.inline.subs import BASIC, NONE, NORMAL, Subs, macro_subs

SIGNS = ("+", "$$", "`", "[")
SUBS_LIST = r"(?P<subs>[a-z]++(?:,[a-z-]++)*+)?"
_ANYWHERE = (
    rf"(?:(?P<kept>\\)?{ROLES})?(?P<escapes>\\{{0,2}})(?P<mark>\+\+\+?|\$\$)"
    rf"|\\?pass:{SUBS_LIST}\["
)
_PLUS = (
    rf"(?P<before>^|[^{WORD};:\\]|\\(?=\[)|(?=\\\+))(?:{ROLES})?"
    rf"(?P<escapes>\\?)(?P<mark>\+|(?<=[\[ ]x-\])`)(?![{SPACE}])"
)
_BACKTICK = rf"(?P<before>^|[^`{WORD}])(?:{ROLES})?(?P<escapes>(?<=\])\\|)(?P<mark>`)(?![`{SPACE}])"
_MATH = rf"(?P<name>stem|latexmath|asciimath):{SUBS_LIST}"


def shield(run: Run, space: InlineState) -> Run:
    if "++" in run.string or "$$" in run.string or "pass:" in run.string:
        run = run.edited(_unconstrained(run, space))
    if "+" in run.string or "`" in run.string:
        compat = bool(space.lookup("compat-mode"))
        if "`" in run.string if compat else "+" in run.string or "x-]" in run.string:
            run = run.edited(_constrained(run, space, compat))
    if "stem:" in run.string or "math:" in run.string:
        run = run.edited(_math(run, space))
    return run


def unshield(run: Run, space: InlineState) -> Run:
    if not space.has_shields or run.string.isascii():
        return run
    edits: list[Edit] = []
    for match in pattern(f"[{SHIELDS}]").finditer(run.string):
        element = space.elements[ord(match[0]) - SHIELD]
        assert isinstance(element, Shielded)
        edits.append((*match.span(), unshield(element.content, space)))
    return run.edited(edits) if edits else run


class _Closings:
    """Searches for closing marks, of which none is made again once it has failed."""

    def __init__(self, string: str) -> None:
        self._string = string
        self._absent: set[str] = set()

    def find(self, closing: str, position: int) -> tuple[int, int] | None:
        if closing not in self._absent:
            if match := pattern(closing).search(self._string, position):
                return match.span()
            self._absent.add(closing)
        return None


def _unconstrained(run: Run, space: InlineState) -> Iterator[Edit]:
    closings = _Closings(run.string)
    position = 0
    while opening := pattern(_ANYWHERE).search(run.string, position):
        mark, start = opening["mark"] or "", opening.end()
        closing = closings.find("".join("\\" + c for c in mark) or CLOSING_BRACKET, start)
        if closing is None and mark == "+++":
            start -= 1
            closing = closings.find(r"\+\+", start)
        if closing is None:
            position = opening.start() + 1
            continue
        found = Found(opening, opening.start(), start, *closing)
        position = found.end
        if mark:
            yield from _fenced(run, space, found)
        elif found.escaped:
            yield dropping(found.start)
        else:
            content = space.apply(found.bracketed(run), macro_subs(opening["subs"]))
            yield found.start, found.end, space.shield(content)


def _fenced(run: Run, space: InlineState, found: Found) -> Iterator[Edit]:
    mark = run.string[found.content_end : found.end]
    if mark == "++" and space.lookup("compat-mode"):  # There it means monospace.
        yield found.content_start, found.content_end, shield(found.content(run), space)
    elif found.opening["escapes"]:
        yield dropping(found.opening.start("escapes"))
    else:
        kept = found.start if found.opening["kept"] else None
        yield from _shielding(run, space, found, kept, NONE if mark == "+++" else BASIC, "span")


def _constrained(run: Run, space: InlineState, compat: bool) -> Iterator[Edit]:
    closings = _Closings(run.string)
    position = 0
    source, sign = (_BACKTICK, "`") if compat else (_PLUS, "" if "x-]" in run.string else "+")
    while opening := next_opening(run.string, source, sign, position):
        mark, start = opening["mark"], opening.end()
        not_before = "`" if compat else ""
        closing = closings.find(rf"\{mark}(?<![{SPACE}].)(?![{WORD}{not_before}])", start + 1)
        if closing is None:
            position = start
            continue
        found = Found(opening, opening.end("before"), start, *closing)
        position = found.end
        kept = opening.start() if opening["before"] == "\\" else None
        if opening["escapes"]:
            yield dropping(opening.start("escapes"))
        elif kept is not None and not opening["roles"]:
            yield dropping(kept)
        elif kept is None or compat or mark == "+":
            yield from _shielding(
                run, space, found, kept, BASIC, "monospaced" if compat else "span"
            )


def _shielding(
    run: Run, space: InlineState, found: Found, backslash: int | None, subs: Subs, style: Style
) -> Iterator[Edit]:
    """Yield the edits for one passthrough. A `backslash` before its roles makes text of them."""
    start, roles = found.start, None
    if backslash is not None:
        yield dropping(backslash)
        start = found.opening.start("mark")
    elif found.opening["roles"]:
        roles = run.cut(*found.opening.span("roles"))
    mark = run.string[found.content_end : found.end]
    # The role "x-" asks for the meaning that the marks have in compat-mode.
    if roles and style == "span" and mark in ("+", "++", "`") and f" {roles.string}"[-3:] == " x-":
        roles, style, subs = roles.cut(0, -2), "monospaced", BASIC if mark == "`" else NORMAL
    content = found.content(run)
    if subs != BASIC:  # In a run, that one has nothing to do.
        content = space.apply(content, subs)
    if roles or style != "span":
        at = run.ends(start, found.end)
        content = space.enclosing(styled(style, roles, at, space), content, at)
    yield start, found.end, space.shield(content)


def _math(run: Run, space: InlineState) -> Iterator[Edit]:
    for found in macros(run.string, _MATH, shortest=1):
        if found.escaped:
            yield dropping(found.start)
            continue
        notation, content = found.opening["name"], found.bracketed(run)
        if notation == "stem":
            is_latex = space.setting("stem") in ("latexmath", "latex", "tex")
            notation = "latexmath" if is_latex else "asciimath"
        if notation == "latexmath" and content.string[0] == content.string[-1] == "$":
            content = content.cut(1, -1)
        subs = macro_subs(found.opening["subs"]) if found.opening["subs"] else BASIC
        at = run.ends(found.start, found.end)
        content = space.enclosing(Math(at, notation), space.apply(content, subs), at)
        yield found.start, found.end, space.shield(content)
