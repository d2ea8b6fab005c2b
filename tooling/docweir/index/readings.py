"""Reading pages again, to learn what the parsers make of the text at some places."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial

from docweir.formats import FORMATS
from docweir.index.index import Index
from docweir.index.overlaps import covering
from docweir.model import Reading
from docweir.project import Page, Project
from docweir.settings import Variant
from docweir.settings.overrides import with_attributes
from docweir.source import Span, Text

Texts = Callable[[Reading], Iterable[Text]]
# Searches a page in a variant, given whether it is read alone, and the branches that are forced.
_Finder = Callable[[Page, Variant, bool, frozenset[Span]], Iterable[Span]]


def samples(reading: Reading) -> Iterator[Text]:
    """Yield the code, in blocks and in lines. A bare link is marked as code too, and is none."""
    yield from reading.code
    for block in reading.blocks:
        if block.prose:
            links = [(start, end) for kind, start, end in block.prose.marks if kind == "link"]
            links += [(start, end) for start, end, _ in block.links_without_text()]
            addresses = {link.target for link in block.references if link.kind == "link"}
            for kind, start, end in block.prose.marks:
                if kind == "code" and not any(low <= start < high for low, high in links):
                    code = block.prose.text.slice(start, end)
                    yield from () if code.string in addresses else (code,)


def words(reading: Reading) -> Iterator[Text]:
    """Yield the prose and the blocks of code."""
    yield from (prose.text for prose in reading.prose)
    yield from reading.code


def all_texts(reading: Reading) -> Iterator[Text]:
    """Yield every string that the page gives its readers."""
    yield from words(reading)
    yield from (block.text for block in reading.find("raw", "label") if block.text)


def printed_as_typed(index: Index, spans: Collection[Span], texts: Texts = all_texts) -> set[Span]:
    """Return the spans whose characters are in one of the `texts` of a page, letter for letter."""
    finder = _printed(index, spans, texts)
    found = _in_pages(index, spans, finder)
    return found | _in_files(index, set(filter(index.is_unpublished, set(spans) - found)), finder)


def substituted(index: Index, attribute: str, spans: Collection[Span]) -> set[Span]:
    """Return the references to the attribute that get its value, or would if a page showed them."""

    def find(
        project: Project, page: Page, variant: Variant, alone: bool, forced: frozenset[Span]
    ) -> Iterable[Span]:
        format = FORMATS[page.format]
        options = project.options(page.format, project.settings.variants[variant.name])
        return format.substituted(page.path, options, attribute, alone=alone, forced=forced)

    project = index.project
    found = _in_pages(index, spans, partial(find, project))
    if rest := set(spans) - found:
        # A file that is read on its own lacks the definitions of its book.
        settings = with_attributes(project.settings, {attribute: "x"})
        defining = Project(settings, project.sources.unsaved, project)
        dormant = _in_files(index, rest, partial(find, defining))
        # It may also be a sample, in a block that its book puts around it.
        found |= dormant - _in_pages(index, dormant, _printed(index, dormant, all_texts))
    return found


def _printed(index: Index, spans: Iterable[Span], texts: Texts) -> _Finder:
    typed = {index.text_of(span.path)[span.start : span.end] for span in spans}
    pattern = re.compile("|".join(map(re.escape, sorted(typed, key=len, reverse=True))))

    def find(page: Page, variant: Variant, alone: bool, forced: frozenset[Span]) -> Iterator[Span]:
        for text in texts(index.project.read(page, variant, alone=alone, forced=forced)):
            found = (text.typed_span(*match.span()) for match in pattern.finditer(text.string))
            yield from filter(None, found)

    return find


def _in_pages(index: Index, spans: Iterable[Span], find: _Finder) -> set[Span]:
    """Return the spans that `find` confirms. Only pages that show an unconfirmed one are read."""
    shown: dict[tuple[str, Page], set[Span]] = defaultdict(set)
    for span in sorted(spans):
        showing = index.survey.showing(span)
        for variant, page in index.pages_with(span.path):
            if variant in showing:
                shown[variant, page].add(span)
    found: set[Span] = set()
    variants = index.project.settings.variants
    for (variant, page), own in shown.items():
        if wanted := own - found:
            confirmed = covering(find(page, variants[variant], False, frozenset()))
            found.update(span for span in wanted if span in confirmed)
    return found


def _in_files(index: Index, spans: Collection[Span], find: _Finder) -> set[Span]:
    survey, variant = index.survey, next(iter(index.project.settings.variants.values()))
    found: list[Span] = []
    for path in sorted({span.path for span in spans} & survey.markup_files.keys()):
        forced = frozenset(branch.directive for branch in survey.outlines[path].branches)
        found += find(survey.markup_files[path], variant, True, forced)
    confirmed = covering(found)
    return {span for span in spans if span in confirmed}
