"""The small substitutions: "replacements", "post_replacements" and "callouts"."""

import re
from collections.abc import Iterator

from docweir.formats.asciidoc.inline.elements import Callout, LineBreak
from docweir.formats.asciidoc.inline.html import ENTITY_NAME, decode_entity
from docweir.formats.asciidoc.inline.run import WORD, Edit, Run, dropping, pattern
from docweir.formats.asciidoc.inline.state import InlineState

_SYMBOLS = {
    "(C)": "©",
    "(R)": "®",
    "(TM)": "™",
    "--": "—\u200b",
    "...": "…\u200b",
    "`'": "’",
    "'": "’",
    "->": "→",
    "=>": "⇒",
    "<-": "←",
    "<=": "⇐",
}
SIGNS = (*_SYMBOLS, "&")
_SPACED_DASH = r"(?:[ \n\\]|^)--(?:[ \n]|$)"
_REPLACEABLE = (
    r"\((?:C|R|TM)\)|\.\.\.|`'|[-=]>|<[-=](?!>)"
    rf"|--(?:(?<=[{WORD}]--)|(?<=[{WORD}]\\--))(?=[{WORD}])"
    r"|'(?:(?<=[^\W_]')|(?<=[^\W_]\\'))(?=[^\W\d_])"
    rf"|&{ENTITY_NAME}"
)
_CALLOUT = r"\\?<!?(?P<xml>--|)(?P<number>[0-9]{1,9}|\.)(?P=xml)>"


def substitute_replacements(run: Run, space: InlineState) -> Run:
    if "--" in run.string:
        run = run.edited(_spaced_dashes(run, space))
    return run.edited(_symbols(run, space))


def _spaced_dashes(run: Run, space: InlineState) -> Iterator[Edit]:
    for match in pattern(_SPACED_DASH).finditer(run.string):
        if match[0][0] == "\\":
            yield dropping(match.start())
        else:
            yield *match.span(), space.symbol("\u2009—\u2009")


def _symbols(run: Run, space: InlineState) -> Iterator[Edit]:
    for match in pattern(_REPLACEABLE).finditer(run.string):
        start, end = match.span()
        if run.string[start - 1 : start] == "\\":
            yield dropping(start - 1)
        elif match[0] in _SYMBOLS:
            shown = _SYMBOLS[match[0]]
            # As in Vale, rules get a plain apostrophe, so that they need only one spelling.
            prose = run.cut(start, end) if match[0] == "'" else shown[0].replace("’", "'")
            yield start, end, space.symbol(shown, prose)
        else:
            yield start, end, space.symbol(decode_entity(match[0][1:]))


def substitute_breaks(run: Run, space: InlineState) -> Run:
    if not space.hardbreaks and " +" not in run.string:
        return run
    ends = pattern(r" \+(?=\n)|(?<! \+)(?=\n)" if space.hardbreaks else r" \+$").finditer(
        run.string
    )
    return run.edited((*end.span(), space.token(LineBreak())) for end in ends)


def substitute_callouts(run: Run, space: InlineState) -> Run:
    return run.edited(_callouts(run, space))


def _callouts(run: Run, space: InlineState) -> Iterator[Edit]:
    counted = 0
    for match in _ending_lines(run.string):
        start, end = match.span()
        if match[0][0] == "\\":
            yield dropping(start)
            continue
        counted += match["number"] == "."
        number = counted if match["number"] == "." else int(match["number"])
        token = space.token(Callout(run.ends(start, end), number))
        yield start, end, f"<!--{token}-->" if match["xml"] else token


def _ending_lines(string: str) -> list[re.Match[str]]:
    """Return the marks that have nothing but other marks between them and the end of their line."""
    marks: list[re.Match[str]] = []
    for match in reversed(list(pattern(_CALLOUT).finditer(string))):
        end = match.end()
        next_start = end + string.startswith(" ", end)
        if string[end : end + 1] in ("", "\n") or (marks and marks[-1].start() == next_start):
            marks.append(match)
    return marks[::-1]
