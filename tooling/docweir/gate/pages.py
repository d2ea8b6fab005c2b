"""The uses of forbidden phrases in pages' sources, which explain hits in the output."""

import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from docweir.checks import PageInVariant
from docweir.checks.forbidden import find_phrases
from docweir.checks.leak import Leak, PhraseUse, phrase_uses
from docweir.formats import FORMATS
from docweir.gate.hits import Context, Hit
from docweir.lint.rules import RuleSet, load_rules
from docweir.lint.suppress import Suppressions
from docweir.model import Problem
from docweir.project import Page, Project
from docweir.settings import Variant
from docweir.source import Span


class Use(NamedTuple):
    context: Context
    page: str
    is_title: bool  # Other pages may show it too.
    span: Span | None  # Where it is typed; None if lint accepts it.
    is_code: bool = False  # Lint accepts it only because its case differs.
    references: tuple[str, ...] = ()  # As typed, if an attribute brings the phrase in.

    def may_explain(self, hit: Hit, *, is_on_its_page: bool, is_static: bool) -> bool:
        """Tell whether this use may have become a hit in which its context is found."""
        if self.is_code and hit.is_exact:
            return False
        if self.context.is_telling:
            return True
        # A cell that holds only the phrase would fit any hit, so its place must fit too.
        if is_static or (hit.in_block and self.context not in (hit.context, hit.in_block)):
            return False
        return self.is_title or is_on_its_page


class PageUses:
    """The uses in one variant's pages, which are read as lint reads them, one at a time."""

    def __init__(self, project: Project, variant: Variant) -> None:
        self._project = project
        self._variant = variant
        self.accepted_files: set[str] = set()  # Images and downloads under a comment.

    def of(self, page: Page) -> list[Use]:
        project, variant = self._project, self._variant
        reading = project.read(page, variant, recover=False)
        suppressions = None
        if reading.comments:
            suppressions = Suppressions(project.sources, self._rules, [(variant.name, reading)])

        def is_muted(problem: Problem) -> bool:
            return suppressions is not None and suppressions.mutes(problem, variant.name)

        for media in reading.media:
            if is_muted(Problem(Leak.name, Span(media.path, 0, 0), "")):
                self.accepted_files.add(media.path)
        checked = PageInVariant(page, variant, reading, FORMATS[page.format], project, True, ())
        return [
            self._use(page, use, use.problem is None or is_muted(use.problem))
            for use in phrase_uses(checked)
        ]

    def _use(self, page: Page, use: PhraseUse, is_accepted: bool) -> Use:
        text, match, sources = use.published.text, use.match, self._project.sources
        spans = {p.references[0] for p in text.pieces(match.start, match.end) if p.references}
        return Use(
            Context.of(text.string, match),
            page.name,
            use.published.is_title,
            None if is_accepted or not use.problem else use.problem.span,
            use.problem is None,
            tuple(sources.read(span.path).text[span.start : span.end] for span in spans),
        )

    @cached_property
    def _rules(self) -> RuleSet:
        return load_rules(self._project.settings)


def translated(uses: Iterable[Use], catalog: bytes, forbidden: tuple[str, ...]) -> Iterator[Use]:
    """Yield the uses in a gettext catalog that only translate an accepted one."""
    from babel.messages.pofile import read_po

    accepted = [use for use in uses if use.span is None and not use.is_code]
    messages = []
    with suppress(ValueError, LookupError):  # Sphinx has reported a catalog that it cannot read.
        messages = [(m.id, m.string) for m in read_po(io.BytesIO(catalog))] if accepted else []
    for use in accepted:
        for texts in messages:
            original, translation = (_expanded(str(text), use) for text in texts)
            own = (Context.of(original, match) for match in find_phrases(original, forbidden))
            if any(map(use.context.is_found_in, own)):
                for match in find_phrases(translation, (use.context.phrase,)):
                    yield use._replace(context=Context.of(translation, match))


def _expanded(text: str, use: Use) -> str:
    for reference in use.references:
        text = text.replace(reference, use.context.phrase)
    return text
