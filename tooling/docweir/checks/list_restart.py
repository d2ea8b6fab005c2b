"""Steps that start again at 1, because something between two of them is outside the list."""

import re
from collections.abc import Iterator, Sequence

from docweir.checks.rule import PageInVariant, PageRule
from docweir.model import Block, Problem, RuleName

_NOUNS = {"code": "code block", "admonition": "admonition", "group": "block", "raw": "block"}
_FIRST = {"loweralpha": "a", "upperalpha": "A", "lowerroman": "i", "upperroman": "I"}
_LEADS_IN = re.compile(
    r"\b(?:steps|procedure|instructions|as follows|the following|alternativ\w+|methods?)\b"
    r"|^(?:To|If you|For|Or|Otherwise)\b",
    re.IGNORECASE,
)
# How a remark on the step above starts. Other text right before a list may be its lead-in.
_DESCRIBES = re.compile(
    r"(?:The|This|These|An?|It|Where|Replace|Note|See|For (?:more|example|details|information)"
    r"|You (?:should|will) (?:now )?(?:see|get|receive)|By default)\b"
)
_LOWER_CASE_WORDS = re.compile(r"[a-z]+,?\s")
_OF_A_SAMPLE = re.compile(r"(?i)\b(?:example|sample|output|response|result)|\w\.\w")
_CAUSES = (RuleName.MARKUP, RuleName.UNCLOSED_BLOCK, RuleName.STRAY_INDENT, RuleName.LIST_RESTART)


class ListRestart(PageRule, frozen=True):
    name = RuleName.LIST_RESTART
    summary = "Steps that start again at 1 with no heading, title or lead-in between."
    explanation = (
        "A note, a sample or a paragraph that is not attached to its step ends the list, and so "
        "does a comment between blank lines in AsciiDoc. The finding is at what ends it. The fix "
        "attaches notes, samples, tables and images with `+`. An AsciiDoc list that is typed from "
        "`3.` is reported too, since readers see it from 1. To start a new list on purpose, give "
        "it a title or a lead-in that ends in a colon."
    )
    bad = "= Guide\n\n. Stop the agent.\n\n----\nagent stop\n----\n\n. Remove its cache.\n"
    good = "= Guide\n\n. Stop the agent.\n+\n----\nagent stop\n----\n\n. Remove its cache.\n"

    def check(self, page: PageInVariant) -> Iterator[Problem]:
        for parent in page.reading.blocks:
            if len(parent.children) > 1 and parent.kind != "list":
                for steps, between, again in _restarts(parent.children):
                    if not _is_explained(page, steps, again):
                        yield from self._report(page, steps, between, again)

    def _report(
        self, page: PageInVariant, steps: Block, between: Sequence[Block], again: Block
    ) -> Iterator[Problem]:
        if (restart := again.span) is None:
            return
        sources = page.project.sources
        first = _FIRST.get(again.children[0].name, "1")
        shown = [block for block in between if block.kind not in ("anchor", "caption")]
        starts = [span for block in shown if (span := block.span)]
        if not starts:
            message = (
                f"Readers see the steps start again at {first} here, because a comment or another "
                "line that they do not see ends the list above. Remove the blank line before it, "
                "or give this list a title."
            )
            yield self.problem(restart, message)
            return
        attached = [page.format.attach_to_item(sources.read(s.path), s) for s in starts]
        is_plain = all(block.kind != "paragraph" for block in shown) and all(
            way.fix and way.start.path == restart.path for way in attached
        )
        message = (
            f"This {_NOUNS.get(shown[0].kind, shown[0].kind)} ends the list, so readers see the "
            f"steps start again at {first} at {sources.where(restart)}. {attached[0].advice}"
        )
        fix = [change for way in attached for change in way.fix] if is_plain else []
        yield self.problem(attached[0].start, message, fix)


def _restarts(blocks: Sequence[Block]) -> Iterator[tuple[Block, Sequence[Block], Block]]:
    """Yield each numbered list, what follows it, and the list that should have continued it."""
    last = None
    for index, block in enumerate(blocks):
        if block.kind != "list" or block.name != "numbers" or not block.children:
            continue
        if last is not None and block.number == 1:
            between = _without_markup(blocks[last + 1 : index])
            goes_on = block.children[0].name in _open_numberings(blocks[last])
            has_prose = any(other.kind == "paragraph" for other in between)
            is_apart = has_prose and (_ends_a_sentence(blocks[last]) or _ends_a_sentence(block))
            if goes_on and not is_apart and not _starts_afresh(between):
                yield blocks[last], between, block
        last = index


def _ends_a_sentence(items: Block) -> bool:
    """Tell whether a list's items are parts of the sentence before it, and so no steps."""
    texts = (next(iter(item.find("paragraph")), item).string for item in items.children)
    return len(items.children) > 1 and all(_LOWER_CASE_WORDS.match(text) for text in texts)


def _open_numberings(steps: Block) -> Iterator[str]:
    """Yield the numbering of the list, and of each nested list with which it ends."""
    while steps.kind == "list" and steps.children:
        item = steps.children[-1]
        yield item.name
        steps = (_without_markup(item.children) or [item])[-1]


def _without_markup(blocks: Sequence[Block]) -> list[Block]:
    return [block for block in blocks if block.kind != "markup"]


def _starts_afresh(between: Sequence[Block]) -> bool:
    blocks = [block for block in between if block.kind != "anchor"]
    if [block.kind for block in blocks[-2:]] == ["paragraph", "paragraph"]:
        return True  # One may remark on the step above, but the next has moved on.
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if block.kind in ("heading", "section", "break", "unread", "term") or (
            block.kind == "list" and block.name != "callouts"
        ):
            return True
        if block.kind == "caption" and (following is None or not _OF_A_SAMPLE.search(block.string)):
            return True
        if block.kind == "paragraph" and _leads_in(block, following):
            return True
        if block.kind == "group" and any(block.find("heading", "list", "caption")):
            return True
    return False


def _leads_in(paragraph: Block, following: Block | None) -> bool:
    text = paragraph.string.strip()
    marks = paragraph.prose.marks if paragraph.prose else ()
    is_title = any(
        m.kind in ("strong", "emphasis") and m.end - m.start >= len(text) - 1 for m in marks
    )
    if is_title and not _OF_A_SAMPLE.search(text):
        return True
    if following is not None and following.kind in ("code", "image", "table"):
        return False
    if following is None and not (text.endswith(".") and _DESCRIBES.match(text)):
        return True
    return bool(_LEADS_IN.search(text)) and not text.startswith("For more information")


def _is_explained(page: PageInVariant, steps: Block, again: Block) -> bool:
    """Return whether a slip that is reported already lies between the two lists."""
    last = steps.walk()[-1]
    start, end = last.span, again.span
    if start is None or end is None:
        return False
    low = start.end if start.path == end.path else 0
    return any(
        problem.rule in _CAUSES
        and problem.span.path == end.path
        and low <= problem.span.start <= end.start
        for problem in page.reading.problems
    )
