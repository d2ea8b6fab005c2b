"""What docweir cannot publish as written. The parsers report the markup; pages' names are here."""

from collections.abc import Iterator

from docweir.checks.rule import ProjectRule
from docweir.checks.survey import Occurrence, Survey
from docweir.model import RuleName
from docweir.project import Page
from docweir.settings.addresses import RESERVED_PAGES
from docweir.source import Span


class Unsupported(ProjectRule, frozen=True):
    name = RuleName.UNSUPPORTED
    severity = "warning"
    summary = "AsciiDoc that docweir does not render as Asciidoctor does, or a page's name in use."
    explanation = (
        "Nothing is dropped in silence: the message says what readers get instead. Sphinx writes "
        "the pages `search`, `genindex` and `py-modindex` itself, and a section of a split book "
        "cannot become a page that there is already."
    )
    bad = "= Guide\n\n[ditaa]\n----\nA -> B\n----\n"
    good = "= Guide\n\n[source,text]\n----\nA -> B\n----\n"

    def check(self, survey: Survey) -> Iterator[Occurrence]:
        for variant, pages in survey.pages.items():
            owners = {page.name: page for page in pages}
            for page, summary in pages.items():
                if page.name in RESERVED_PAGES and _has_text(survey, variant, page):
                    message = (
                        f"Sphinx writes a page called '{page.name}' itself, over this one, so "
                        "readers never see this text. Rename the file."
                    )
                    path = survey.project.sources.locate(page.path).path
                    yield Occurrence(self.problem(Span(path, 0, 0), message), (variant,))
                firsts = {anchor.chapters: anchor for anchor in reversed(summary.anchors)}
                for anchor in (anchor for trail, anchor in firsts.items() if trail):
                    name = survey.project.layout.landing(page.name, anchor)
                    if (owner := owners.setdefault(name, page)) != page:
                        message = (
                            f"This section would become the page '{name}', which {owner.path} "
                            "makes too, so the site cannot be built. Give it another ID."
                        )
                        yield Occurrence(self.problem(anchor.span, message), (variant,))


def _has_text(survey: Survey, variant: str, page: Page) -> bool:
    """Return whether the page has more than a title, which only puts Sphinx's in a toctree."""
    reading = survey.project.read(page, survey.settings.variants[variant])
    return bool(reading.code) or any(prose.kind != "heading" for prose in reading.prose)
