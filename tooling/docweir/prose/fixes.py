"""Turning a hit's replacement into changes to the source, which lint goes on to prove."""

from docweir.model import Change, Prose
from docweir.prose import wording
from docweir.prose.pattern_rules import Hit
from docweir.prose.punctuation import fitted
from docweir.source import SourceFile, Span


def fix_in_prose(prose: Prose, hit: Hit) -> tuple[Change, ...]:
    start, end, new = hit.start, hit.end, hit.replacement
    if new is None or prose.code_in(start, end):
        return ()
    text = prose.text.string
    # Punctuation that stays may lie outside the markup of the words, as in "*Example*:".
    while end - start > 1 and new[-1:] == text[end - 1] and new[-1] in ".,:;?!":
        end, new = end - 1, new[:-1]
    if not hit.rule.notes.set_off:
        fit = fitted(text, start, end, new) if end == hit.end else (start, end, new)
        return prose.fix(*fit) if fit else ()
    new, comma = wording.set_off(text, start, end, new)
    if comma is None:
        return prose.fix(start, end, new)
    # The comma joins the change when only spaces lie between them in the source.
    if joined := prose.fix(comma, end, "," + text[comma:start] + new):
        return joined
    return _with_distant_comma(prose, comma, prose.fix(start, end, new))


def _with_distant_comma(prose: Prose, comma: int, fix: tuple[Change, ...]) -> tuple[Change, ...]:
    """Add a comma at the end of the line before, which is indented differently from the text."""
    last = prose.text.typed_span(comma - 1, comma)
    if not fix or last is None or prose.text.touches_value(comma - 1, comma):
        return fix
    if last.path != fix[0].span.path or any(m.start < comma <= m.end for m in prose.marks):
        return fix
    return (Change(Span(last.path, last.end, last.end), ",", ","), *fix)


def fix_in_file(file: SourceFile, hit: Hit) -> tuple[Change, ...]:
    fit = fitted(file.text, hit.start, hit.end, hit.replacement) if hit.replacement else None
    return (Change(Span(file.path, fit.start, fit.end), fit.new, fit.new),) if fit else ()
