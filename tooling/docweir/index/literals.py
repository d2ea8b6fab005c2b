"""Telling the uses of an attribute from the same characters in code that does not expand them."""

import re
from collections.abc import Sequence

from docweir.index.index import Index
from docweir.model import Reading, RuleName
from docweir.model.names import Name
from docweir.parallel import map_forked
from docweir.project import Project
from docweir.settings.overrides import with_attributes
from docweir.source import Span


def printed_as_typed(index: Index, names: Sequence[Name]) -> set[Span]:
    """The spans of those names that readers get letter for letter, and are meant to."""
    project, survey = index.project, index.survey
    names = [name for name in names if name.span.path != project.settings.file]
    if not names:
        return set()
    pattern = re.compile("|".join({re.escape(name.text) for name in names}))
    paths = {name.span.path for name in names}
    pages = list(dict.fromkeys(page for path in paths for page in index.pages_with(path)))

    def in_page(number: int) -> set[Span]:
        variant, page = pages[number]
        return _literals(project.read(page, project.settings.variants[variant]), pattern)

    found = set().union(*map_forked(in_page, range(len(pages))))
    # A file that is read on its own lacks the definitions of its book.
    defined = Project(
        with_attributes(project.settings, {names[0].text: "x"}), project.sources.unsaved
    )
    variant = next(iter(defined.settings.variants.values()))
    unpublished = {name.span for name in names if index.is_unpublished(name)}
    for path in {span.path for span in unpublished} & survey.markup_files.keys():
        forced = frozenset(branch.directive for branch in survey.outlines[path].branches)
        reading = defined.read(survey.markup_files[path], variant, alone=True, forced=forced)
        found |= _literals(reading, pattern) & unpublished
    return found


def _literals(reading: Reading, pattern: re.Pattern[str]) -> set[Span]:
    undefined = [p.span for p in reading.problems if p.rule == RuleName.UNDEFINED]
    spans = (
        text.typed_span(*match.span())
        for text in (*(prose.text for prose in reading.prose), *reading.code)
        for match in pattern.finditer(text.string)
    )
    return {span for span in spans if span and not any(u.contains(span) for u in undefined)}
