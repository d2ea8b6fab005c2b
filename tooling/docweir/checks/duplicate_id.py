"""IDs and labels that are defined twice."""

from collections.abc import Iterator

from docweir.checks.components import clashing_aliases
from docweir.checks.rule import ProjectRule
from docweir.checks.survey import Occurrence, Survey
from docweir.model import Anchor, RuleName
from docweir.project import Page


class DuplicateId(ProjectRule, frozen=True):
    name = RuleName.DUPLICATE_ID
    severity = "error"
    summary = "An ID defined twice in one page, or an rST label defined twice in one variant."
    explanation = (
        "Links reach only one of the two places. The same ID in branches that exclude each other, "
        "or in different books, is fine. So is a label in several pages that stands before no "
        "heading, as long as nothing links to it. Before a heading, such a label is a warning. "
        "The rule also reports an Antora page alias that names a page, or that another page has "
        "too, and warns of a Markdown link label with two addresses."
    )
    bad = "= Guide\n\n[#setup]\n== Install\n\n[#setup]\n== Configure\n"
    good = "= Guide\n\n[#install]\n== Install\n\n[#configure]\n== Configure\n"

    def check(self, survey: Survey) -> Iterator[Occurrence]:
        yield from clashing_aliases(survey)
        for variant, pages in survey.pages.items():
            shared: dict[tuple[str, str], tuple[Page, Anchor]] = {}
            linked = {r.target.lower() for summary in pages.values() for r in summary.references}
            for page, summary in pages.items():
                own: dict[tuple[str, str], tuple[Page, Anchor]] = {}
                for anchor in summary.anchors:
                    if anchor.kind in ("fragment", "repeatable", "unread", "alias"):
                        continue
                    if anchor.kind in ("id", "generated"):
                        seen, name = own, ("id", anchor.name)
                    else:  # Only labels ignore case.
                        spelled = anchor.name.lower() if anchor.kind == "label" else anchor.name
                        seen, name = shared, (anchor.kind, spelled)
                    if name not in seen:
                        seen[name] = page, anchor
                    elif _is_idle(anchor, linked) and seen[name][0] != page:
                        seen[name] = page, anchor  # A second one in this page still clashes.
                    elif anchor.kind != "generated":
                        message = _explain(survey, *seen[name], page, anchor)
                        is_harmless = _is_unused(anchor, linked) and seen[name][0] != page
                        problem = self.problem(anchor.span, message).uncertain(is_harmless)
                        yield Occurrence(problem, (variant,))


def _is_idle(anchor: Anchor, linked: set[str]) -> bool:
    """Return whether nothing links to this label, and Sphinx lets another page have it too."""
    return anchor.title is None and _is_unused(anchor, linked)


def _is_unused(anchor: Anchor, linked: set[str]) -> bool:
    return anchor.kind == "label" and anchor.name.lower() not in linked


def _explain(survey: Survey, first_page: Page, first: Anchor, page: Page, second: Anchor) -> str:
    what = f"The {'ID' if second.kind == 'id' else second.kind} '{second.name}'"
    if first.span != second.span:
        where = survey.project.sources.where(first.span)
        # Between pages, the one that Sphinx reads last wins.
        harm = "never reach this place" if first_page == page else "reach only one of the two"
        return f"{what} is already defined at {where}, so links {harm}. Rename one."
    if first_page == page:
        return (
            f"{what} is defined twice because {page.path} includes this file twice, so links reach "
            "only the first copy. Include it once, or make the ID differ, for example by {context}."
        )
    return (
        f"{what} is defined in both {first_page.path} and {page.path}, which each hold this file, "
        "so links reach only one. Move it out of the included file."
    )
