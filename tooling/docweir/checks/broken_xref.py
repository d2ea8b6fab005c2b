"""Cross-references without a target."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial

from docweir.checks.components import missing_start_pages
from docweir.checks.rule import ProjectRule
from docweir.checks.survey import Occurrence, Survey
from docweir.formats import FORMATS
from docweir.model import OBJECT_KINDS, Problem, Reference, RuleName, did_you_mean, slip_of
from docweir.project import Page

# So many dead links into a page that lacks an include lead into that file, often a generated one.
_TOO_MANY_FOR_SLIPS = 10

_OF_ANY_PAGE = ("ref", *OBJECT_KINDS)
_NOT_IN_A_SLUG = re.compile(r"[A-Z._]")


class BrokenXref(ProjectRule, frozen=True):
    name = RuleName.BROKEN_XREF
    severity = "error"
    summary = (
        "A cross-reference, in any format or between them, that has no target in some variant."
    )
    explanation = (
        "An AsciiDoc cross-reference looks in its own book, then among the IDs and labels of the "
        "variant's other pages. `:ref:` finds rST labels and AsciiDoc IDs. When the target exists "
        "only in other variants, put the reference under the same condition. Ten or more dead "
        "references into a page that lacks an included file wait until that file is there."
    )
    bad = "= Guide\n\nSee <<billing>>.\n\nifdef::downstream[]\n[#billing]\n== Billing\nendif::[]\n"
    good = "= Guide\n\nifdef::downstream[]\nSee <<billing>>.\n\n[#billing]\n== Billing\nendif::[]\n"
    follows_conditionals = "in some variants"

    def check(self, survey: Survey) -> Iterator[Occurrence]:
        yield from missing_start_pages(survey)
        by_page: dict[tuple[str, str], list[Occurrence]] = defaultdict(list)
        lost_ids = cache(partial(_LostIds, survey))
        navigation = set(survey.project.navigation)
        for variant, page, reference in survey.references("xref", "ref", "doc", *OBJECT_KINDS):
            is_excluded = reference.page not in survey.targets[variant].by_page
            if page in navigation and is_excluded and reference.page in survey.paths:
                continue  # As in a toctree, the entry is left out.
            is_guess = False
            if resolves(survey, variant, page, reference):
                message = _untitled(survey, variant, reference)
            elif not _follows_other_fault(survey, variant, page, reference, lost_ids(variant)):
                message = _explain(survey, variant, page, reference)
                is_guess = _may_be_unknown(survey, variant, page, reference)
                is_guess |= _may_be_built(survey, page, reference)
            else:
                continue
            if message:
                rule = RuleName.MISSING_FILE if _names_a_file(reference) else self.name
                problem = Problem(rule, reference.span, message).uncertain(is_guess)
                dead = Occurrence(problem, (variant,))
                by_page[variant, reference.page or page.name].append(dead)
        for (variant, name), found in by_page.items():
            if len(found) < _TOO_MANY_FOR_SLIPS or not _lacks_an_include(survey, variant, name):
                yield from found


def unchecked_references(survey: Survey) -> Iterator[tuple[str, Page, Reference]]:
    """Yield the references without a known target, which only Sphinx can tell to be dead."""
    for variant, page, reference in survey.references("xref", "ref", "doc", *OBJECT_KINDS):
        if _may_be_unknown(survey, variant, page, reference):
            yield variant, page, reference


def _may_be_unknown(survey: Survey, variant: str, page: Page, reference: Reference) -> bool:
    """Tell whether no variant has the target, and an extension or another project may have it."""
    unread, of_any_page = survey.project.elsewhere(variant), reference.kind in _OF_ANY_PAGE
    is_open = reference.may_be_elsewhere or (
        of_any_page and not survey.targets[variant].is_complete
    )
    return (  # Each test costs more than the one before.
        (is_open or (of_any_page and bool(unread.pages)))
        and not any(resolves(survey, other, page, reference) for other in survey.pages)
        and (is_open or unread.imports_text)
    )


def _may_be_built(survey: Survey, page: Page, reference: Reference) -> bool:
    """Tell whether the team's script may name a book for its folder, or add to a book's text."""
    if survey.project.layout.conventions(page.path).resource_ids or reference.kind != "xref":
        return False
    name = reference.page or page.name
    is_a_folder = name not in survey.paths and f"{name}/master" in survey.paths
    return FORMATS[page.format].has_books and (is_a_folder or name in survey.partly_unread)


def _names_a_file(reference: Reference) -> bool:
    """Tell whether it is a Markdown link that looks like a file's name, and may be a label."""
    return reference.kind == "ref" and bool(reference.label)


def _lacks_an_include(survey: Survey, variant: str, name: str) -> bool:
    summaries = (summary for page, summary in survey.pages[variant].items() if page.name == name)
    missing = (p.span for s in summaries for p in s.problems if p.rule == RuleName.MISSING_FILE)
    read = survey.project.sources.read
    return any("include::" in read(span.path).text[span.start : span.end] for span in missing)


def resolves(survey: Survey, variant: str, page: Page, reference: Reference) -> bool:
    targets = survey.targets[variant]
    if reference.kind in OBJECT_KINDS:
        is_read = reference.target.lower() in targets.objects[reference.kind]
        return is_read or survey.project.elsewhere(variant).has_target(reference)
    if reference.kind == "ref":
        is_read = targets.ref(reference.target) is not None
        return is_read or survey.project.elsewhere(variant).has_target(reference)
    if reference.page and targets.page(reference.page) not in targets.by_page:
        is_label = bool(reference.label and targets.ref(reference.label))
        return is_label or survey.project.has_other_page(reference.page)
    if not reference.target or targets.xref(reference.target, page.name, reference.page):
        return True
    # Markdown finds a described object in any page. A heading's anchor has a simpler name.
    is_object = not reference.page and _NOT_IN_A_SLUG.search(reference.label)
    return bool(is_object) and any(reference.label in own for own in targets.by_page.values())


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


class _LostIds:
    """The IDs in files that no book reaches, which a page with a missing include may lack.

    They are read without their book's attributes, so only their beginnings may be known.
    """

    def __init__(self, survey: Survey, variant: str) -> None:
        names = {a.name for s in survey.alone.get(variant, {}).values() for a in s.anchors}
        self._names = names
        self._stems = tuple({name.partition("{")[0] for name in names if "{" in name} - {""})
        self._pages = {
            page
            for page, summary in survey.pages[variant].items()
            if any(problem.rule == RuleName.MISSING_FILE for problem in summary.problems)
        }
        # An include that is no certain fault is one that the team's build writes, with any ID.
        self._incomplete = {
            page
            for page in self._pages
            if page.name in survey.partly_unread
            for problem in survey.pages[variant][page].problems
            if problem.rule == RuleName.MISSING_FILE and not problem.is_certain
        }

    def may_have(self, page: Page, target: str) -> bool:
        if page in self._incomplete:
            return True
        return page in self._pages and (target in self._names or target.startswith(self._stems))


def _follows_other_fault(
    survey: Survey, variant: str, page: Page, reference: Reference, lost: _LostIds
) -> bool:
    """Return whether an undefined attribute, a missing include or a conditional explains it."""
    if "{" in reference.target + (reference.page or "") or lost.may_have(page, reference.target):
        return True
    other = survey.targets[variant].page(reference.page or "")
    if survey.project.layout.conventions(page.path).resource_ids and other in survey.partly_unread:
        return True
    elsewhere = (
        t.xref(reference.target, page.name, reference.page) for t in survey.targets.values()
    )
    return any(found and survey.in_doubt(found[1].span) for found in elsewhere)


def _explain(survey: Survey, variant: str, page: Page, reference: Reference) -> str | None:
    targets = survey.targets[variant]
    layout, hint, name = survey.project.layout, "", reference.target

    def near(key: object, names: Callable[[], Iterable[str]]) -> list[str]:
        return survey.hints.candidates(name, (variant, key), names)

    if reference.page and targets.page(reference.page) not in targets.by_page:
        name = reference.page
        known = near("pages", targets.by_page.keys)
        problem = f"There is no page '{name}'"
        if reference.resource_id:
            paths = filter(None, map(survey.paths.get, known))
            problem, hint = layout.why_no_page(reference.resource_id, page.path, paths)
            known = []
    elif reference.kind in OBJECT_KINDS:
        known = near(reference.kind, targets.objects[reference.kind].copy)
        problem = f"No page defines the {reference.kind} '{name}'"
    elif reference.page:
        other = targets.page(reference.page)
        known = near(("in", other), targets.by_page[other].keys)
        problem = f"The page '{reference.page}' has no ID or label '{name}'"
        if layout.conventions(page.path).resource_ids:
            is_own = survey.project.sources.locate(page.path).path == reference.span.path
            which = "This page" if is_own else "A page that includes this file"
            which = f"The page '{reference.resource_id}'" if reference.resource_id else which
            problem = f"{which} has no ID '{name}'"
    elif _names_a_file(reference):
        files = survey.project.sources.names_in(posixpath.dirname(page.path))
        known = [*files, *near("ids", targets.names)]
        problem = f"There is no file or label '{name}'"
    else:
        own = near(("in", page.name), targets.by_page[page.name].keys)
        known = own + near("ids", targets.names)
        problem = f"Nothing has the ID or label '{name}'"
    elsewhere = [other for other in survey.pages if resolves(survey, other, page, reference)]
    if elsewhere:
        advice = (
            f" It exists only in {', '.join(elsewhere)}: put this reference under the same "
            "condition."
        )
    elif _may_be_unknown(survey, variant, page, reference) and not slip_of(name, known):
        return None
    else:
        advice = hint or did_you_mean(name, known) or " Correct the reference, or add its target."
    return f"{problem}, so readers get a dead link.{advice}"
