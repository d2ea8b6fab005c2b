"""Finding in a file's text what a Sphinx warning is about."""

import re

from docweir.lint.sphinx.answer import SphinxWarning
from docweir.source import SourceFile, Span

QUOTED = re.compile(r"[\"']([^\"'\n]+)[\"']")
# For each of docutils' "start-string without end-string": an opener that nothing closes.
_OPENERS = {
    f"Inline {kind}": re.compile(
        rf"(?<![^\s(\[])(?:{mark})(?=[^\s*`])(?!(?:(?!\n\s*\n).)*?[^\s(]{mark}(?![^\W_]))", re.S
    )
    for kind, mark in (("emphasis", r"\*"), ("strong", r"\*\*"), ("literal", "``"), ("inter", "`"))
}


def search(
    warning: SphinxWarning, file: SourceFile, within: Span, start: int, earlier: int
) -> Span | None:
    """Find what the warning is about: from `start` on, or else the nearest before it."""
    end = min(within.end, len(file.text))
    is_named = bool(warning.typed or warning.target)
    needles = (warning.typed, warning.target) if is_named else QUOTED.findall(warning.message)[:1]
    if not is_named:  # What a message tells is weak evidence, so it must be in that paragraph.
        within = Span(file.path, start, end)
        end = gap if 0 <= (gap := file.text.find("\n\n", start)) < end else end
    openers = (pattern for kind, pattern in _OPENERS.items() if warning.message.startswith(kind))
    for pattern in (*openers, *map(_as_typed, filter(str.strip, needles))):
        found = [match.span() for match in pattern.finditer(file.text, within.start, end)]
        later = [ends for ends in found if ends[0] >= start]
        if found:
            return Span(file.path, *(later[: earlier + 1] or found)[-1])
    return None


def _as_typed(words: str) -> re.Pattern[str]:
    """Return a pattern for whole words, in any case and however they are wrapped."""
    edges = r"(?<![\w.-])" * words[0].isalnum(), r"(?![\w-])" * words[-1].isalnum()
    return re.compile(r"\s+".join(map(re.escape, words.split())).join(edges), re.IGNORECASE)


def line_at(file: SourceFile, offset: int) -> Span:
    start = file.text.rfind("\n", 0, offset) + 1
    line = file.text[start:].partition("\n")[0].rstrip()
    return Span(file.path, start + len(line) - len(line.lstrip()), start + len(line))


def block_at(file: SourceFile, span: Span) -> Span:
    """Return the paragraph around a place, and the body too if the place starts a directive."""
    lines, row = file.lines, file.position(span.start)[0] - 1
    if row >= len(lines):
        return span
    first = last = row
    while first and lines[first - 1].strip():
        first -= 1
    directive = re.match(r" *(?:[*-] +)*(?=\.\. )", lines[row])
    body = " " * (directive.end() + 1) if directive else None
    for following in lines[row + 1 :]:
        if not (following.startswith(body) or not following.strip() if body else following.strip()):
            break
        last += 1
    return Span(span.path, file.line_span(first).start, file.line_span(last).end)
