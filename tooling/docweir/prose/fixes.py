"""Turning a hit's replacement into changes to the source, which lint goes on to prove."""

from typing import NamedTuple

from docweir.model import Change, Prose
from docweir.prose import grammar, usage, wording
from docweir.prose.pattern_rules import Hit
from docweir.prose.punctuation import Fitted, fitted, is_respelling
from docweir.prose.scopes import masked
from docweir.source import SourceFile, Span


class Proposal(NamedTuple):
    changes: tuple[Change, ...] = ()
    is_unsafe: bool = False


def fix_in_prose(prose: Prose, hit: Hit) -> Proposal:
    """Return the fix of a hit, which is safe only for an ordinary word in running prose."""
    start, end, new = hit.start, hit.end, hit.replacement
    if new is None or prose.code_in(start, end):
        return Proposal()
    text = masked(prose)
    # Punctuation that stays may lie outside the markup of the words, as in "*Example*:".
    while end - start > 1 and new[-1:] == text[end - 1] and new[-1] in ".,:;?!":
        end, new = end - 1, new[:-1]
    fit: Fitted | None = Fitted(start, end, new)
    if end == hit.end and not hit.rule.notes.set_off:
        fit = fitted(text, start, end, new)
    if fit is None or grammar.repeats_a_neighbor(text, *fit):
        return Proposal()
    changes, is_unsafe = (_set_off if hit.rule.notes.set_off else _swap)(prose, text, fit)
    is_safe = (
        not is_unsafe
        and _is_ordinary(text, hit, fit, is_title=prose.kind in usage.TITLES)
        and not usage.is_a_label(prose, fit.start, fit.end)
    )
    return Proposal(changes, not is_safe)


def fix_in_file(file: SourceFile, hit: Hit) -> Proposal:
    """Return the fix of a hit in a whole source file."""
    fit = fitted(file.text, hit.start, hit.end, hit.replacement) if hit.replacement else None
    if fit is None or grammar.repeats_a_neighbor(file.text, *fit):
        return Proposal()
    is_safe = _is_ordinary(file.text, hit, fit) and grammar.article_for(file.text, *fit) is None
    return Proposal((Change(Span(file.path, fit.start, fit.end), fit.new, fit.new),), not is_safe)


def _is_ordinary(text: str, hit: Hit, fit: Fitted, *, is_title: bool = False) -> bool:
    start, end, new = fit
    if hit.is_unsafe or start >= end:
        return False
    if not usage.is_a_word(text, start, end, new) or usage.is_cited(text, start, end):
        return False
    if hit.has_own_capitals and not usage.has_ordinary_capitals(
        text, start, end, is_title=is_title
    ):
        return False
    # An aside may lead into an option. Signs, such as quotation marks, are no part of what is said.
    if hit.rule.notes.set_off or not any(map(str.isalnum, new)):
        return True
    renames = hit.has_own_capitals or not is_respelling(text[start:end], new)
    if renames and usage.is_in_a_proper_name(text, start, end, is_title=is_title):
        return False
    return not (usage.is_in_a_command(text, start, end) or usage.is_in_a_quotation(text, start))


def _swap(prose: Prose, text: str, fit: Fitted) -> Proposal:
    """Replace the words, and "a" or "an" before them if it no longer fits."""
    start, end, new = fit
    article = grammar.article_for(text, start, end, new)
    if article and article.word:
        whole = article.word + text[article.end : start] + new
        if joined := prose.fix(article.start, end, whole):
            return Proposal(joined)
    return Proposal(prose.fix(start, end, new), article is not None)


def _set_off(prose: Prose, text: str, fit: Fitted) -> Proposal:
    """Replace the words, and put the punctuation of an aside around them."""
    start, end, new = fit
    is_last = wording.is_last(text, end)
    new += wording.punctuation_after(text, end, leads_on=prose.before is not None)
    # Where no sample or list follows, it may lead into a picture, a table or nothing.
    is_unsafe = is_last and prose.before is None
    comma = wording.comma_before(text, start)
    if comma is None:
        return Proposal(prose.fix(start, end, new), is_unsafe)
    # The comma joins the change, before the spaces that are typed next to the words. Something
    # that has no text, such as an image, may stand between those and any others.
    is_wrapped = "\n" in text[comma:start]
    for at in range(comma, text.index("\n", comma) + 1 if is_wrapped else start):
        if joined := prose.fix(at, end, "," + text[at:start] + new):
            return Proposal(joined, is_unsafe)
    changes = prose.fix(start, end, new)
    distant = _comma_at_line_end(prose, comma) if is_wrapped else None
    if changes and distant and distant.span.path == changes[0].span.path:
        return Proposal((distant, *changes), is_unsafe)
    return Proposal(changes, True)


def _comma_at_line_end(prose: Prose, comma: int) -> Change | None:
    """Return a comma for the end of the line before, which is indented differently."""
    text = prose.text
    if text.string[comma] != "\n":
        return None
    last = text.typed_span(comma - 1, comma)
    if last is None or text.touches_value(comma - 1, comma):
        return None
    if any(mark.start < comma <= mark.end for mark in prose.marks):
        return None
    return Change(Span(last.path, last.end, last.end), ",", ",")
