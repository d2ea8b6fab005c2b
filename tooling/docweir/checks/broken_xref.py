"""Cross-references without a target."""

from collections.abc import Iterator

from docweir.checks.components import missing_start_pages
from docweir.checks.rule import ProjectRule
from docweir.checks.survey import Occurrence, Survey
from docweir.layout.antora import AntoraLayout
from docweir.model import ENTRIES, Anchor, Reference, RuleName, did_you_mean, slip_of
from docweir.project import Page


class BrokenXref(ProjectRule, frozen=True):
    name = RuleName.BROKEN_XREF
    severity = "error"
    summary = (
        "A cross-reference, in any format or between them, that has no target in some variant."
    )
    explanation = (
        "An AsciiDoc cross-reference looks in its own book, then among the IDs and labels of the "
        "variant's other pages. `:ref:` finds rST labels and AsciiDoc IDs. When the target exists "
        "only in other variants, put the reference under the same condition."
    )
    bad = "= Guide\n\nSee <<billing>>.\n\nifdef::downstream[]\n[#billing]\n== Billing\nendif::[]\n"
    good = "= Guide\n\nifdef::downstream[]\nSee <<billing>>.\n\n[#billing]\n== Billing\nendif::[]\n"
    follows_conditionals = "in some variants"

    def check(self, survey: Survey) -> Iterator[Occurrence]:
        yield from missing_start_pages(survey)
        navigation = set(survey.project.navigation)
        in_any_variant = {page.name for page in survey.project.all_pages}
        for variant, page, reference in survey.references("xref", "ref", "doc", *ENTRIES):
            is_excluded = reference.page not in survey.targets[variant].by_page
            if page in navigation and is_excluded and reference.page in in_any_variant:
                continue  # As in a toctree, the entry is left out.
            if _resolves(survey, variant, page, reference):
                message = _untitled(survey, variant, reference)
            elif not _follows_other_fault(survey, variant, page, reference):
                message = _explain(survey, variant, page, reference)
            else:
                continue
            if message:
                yield Occurrence(self.problem(reference.span, message), (variant,))


def _resolves(survey: Survey, variant: str, page: Page, reference: Reference) -> bool:
    targets = survey.targets[variant]
    if reference.kind in ENTRIES:
        return reference.target.lower() in targets.entries[reference.kind]
    if reference.kind == "ref":
        return targets.ref(reference.target) is not None
    if reference.page and targets.page(reference.page) not in targets.by_page:
        is_label = bool(reference.label and targets.ref(reference.label))
        return is_label or survey.project.has_other_page(reference.page)
    return not reference.target or bool(targets.xref(reference.target, page.name, reference.page))


def _untitled(survey: Survey, variant: str, reference: Reference) -> str | None:
    if reference.kind != "ref" or reference.has_text:
        return None
    found = survey.targets[variant].ref(reference.target)
    if not found or found[1].title is not None or found[1].kind == "id":
        return None
    return (
        f"The label '{reference.target}' is not on a heading or caption, so Sphinx makes no link. "
        f"Give the reference a text, as in `text <{reference.target}>`."
    )


def _follows_other_fault(survey: Survey, variant: str, page: Page, reference: Reference) -> bool:
    """Whether an undefined attribute, a missing include or a broken conditional explains it."""
    if "{" in reference.target + (reference.page or ""):
        return True
    summary = survey.pages[variant][page]
    if any(problem.rule == RuleName.MISSING_FILE for problem in summary.problems):
        stray = (a for s in survey.alone.get(variant, {}).values() for a in s.anchors)
        if any(_may_be(anchor, reference.target) for anchor in stray):
            return True
    elsewhere = (
        t.xref(reference.target, page.name, reference.page) for t in survey.targets.values()
    )
    return any(found and survey.in_doubt(found[1].span) for found in elsewhere)


def _may_be_elsewhere(survey: Survey, variant: str, reference: Reference) -> bool:
    is_label = reference.kind in ("ref", *ENTRIES)
    return reference.may_be_elsewhere or (is_label and not survey.targets[variant].is_complete)


def _may_be(anchor: Anchor, target: str) -> bool:
    """Whether an ID, read without its book's attributes, could be the target."""
    stem = anchor.name.partition("{")[0]
    return anchor.name == target or (bool(stem) and "{" in anchor.name and target.startswith(stem))


def _explain(survey: Survey, variant: str, page: Page, reference: Reference) -> str | None:
    targets = survey.targets[variant]
    layout, hint = survey.project.layout, ""
    if reference.page and targets.page(reference.page) not in targets.by_page:
        name, known = reference.page, list(targets.by_page)
        problem = f"There is no page '{name}'"
        if reference.resource_id and isinstance(layout, AntoraLayout):
            paths = (other.path for other in survey.project.all_pages)
            problem, hint = layout.why_no_page(reference.resource_id, page.path, paths)
            known = []
    elif reference.kind in ENTRIES:
        name, known = reference.target, list(targets.entries[reference.kind])
        problem = f"No page defines the {reference.kind} '{name}'"
    elif reference.page:
        name, known = reference.target, list(targets.by_page[targets.page(reference.page)])
        problem = f"The page '{reference.page}' has no ID or label '{name}'"
        if layout.in_component(page.path):
            typed = reference.resource_id
            problem = f"{f'The page {typed!r}' if typed else 'This page'} has no ID '{name}'"
    else:
        name, known = reference.target, [*targets.by_page[page.name], *targets.names()]
        problem = f"Nothing has the ID or label '{name}'"
    elsewhere = [other for other in survey.pages if _resolves(survey, other, page, reference)]
    if elsewhere:
        advice = (
            f" It exists only in {', '.join(elsewhere)}: put this reference under the same "
            "condition."
        )
    elif _may_be_elsewhere(survey, variant, reference) and not slip_of(name, known):
        return None
    else:
        advice = hint or did_you_mean(name, known) or " Correct the reference, or add its target."
    return f"{problem}, so readers get a dead link.{advice}"
