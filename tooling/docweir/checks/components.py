"""Faults of Antora components as a whole. Most are for other rules, which report their kind."""

from collections.abc import Iterator

from docweir.checks.rule import ProjectRule
from docweir.checks.survey import Occurrence, Survey
from docweir.layout import Unresolved
from docweir.layout.antora import AntoraLayout
from docweir.model import Anchor, Problem, RuleName, did_you_mean
from docweir.source import Text


class Descriptor(ProjectRule, frozen=True):
    name = "Structure.Descriptor"
    severity = "warning"
    summary = "A value in `antora.yml` that Antora may not read as it was meant."
    explanation = (
        "Without quotes, `1.10` is a number, and readers get 1.1 in the address and in the text. "
        "It also reports a missing `version` that no playbook in the repository gives."
    )
    bad = "name: shop\nversion: 1.10\n"
    good = "name: shop\nversion: '1.10'\n"
    example_file = "antora.yml"
    example_context = {
        "docweir.toml": 'antora = ["."]\n',
        "modules/ROOT/pages/index.adoc": "= Shop\n",
    }
    follows_conditionals = "never"

    def check(self, survey: Survey) -> Iterator[Occurrence]:
        layout = survey.project.layout
        for component in layout.components if isinstance(layout, AntoraLayout) else ():
            for span, message in component.doubts:
                yield Occurrence(self.problem(span, message), list(survey.pages))


def missing_nav_files(survey: Survey) -> Iterator[Occurrence]:
    layout = survey.project.layout
    if not isinstance(layout, AntoraLayout):
        return
    for component in layout.components:
        for entry in component.nav:
            module = entry.string.removeprefix("modules/").partition("/")[0]
            if not (
                layout.nav_file(component, entry.string) or layout.may_have_more(component, module)
            ):
                known = (layout.from_component(path) for path in survey.project.files)
                advice = did_you_mean(entry.string, known, 0.85) or " Correct or remove the entry."
                message = f"There is no AsciiDoc file '{entry.string}', so the navigation lacks it."
                yield from _at(entry, RuleName.MISSING_FILE, message + advice, list(survey.pages))


def missing_start_pages(survey: Survey) -> Iterator[Occurrence]:
    layout = survey.project.layout
    if not isinstance(layout, AntoraLayout):
        return
    for component in layout.components:
        if (typed := component.start_page) is None:
            continue
        name = layout.start_page(component)
        if isinstance(name, Unresolved) and name.is_foreign:
            continue
        if isinstance(name, Unresolved):
            cause = name.cause
        elif name in survey.paths or any(name in t.aliases for t in survey.targets.values()):
            continue
        else:
            cause = f"There is no page '{typed.string}'. Correct it, as in 'module:page.adoc'."
        message = f"Readers do not start at the start page. {cause}"
        yield from _at(typed, RuleName.BROKEN_XREF, message, list(survey.pages))


def clashing_aliases(survey: Survey) -> Iterator[Occurrence]:
    for variant, pages in survey.pages.items():
        paths = {page.name: page.path for page in pages}
        first: dict[str, Anchor] = {}
        for page, summary in pages.items():
            for alias in (anchor for anchor in summary.anchors if anchor.kind == "alias"):
                if alias.name == page.name:
                    cause = "This alias names the page itself"
                elif alias.name in paths:
                    cause = f"This alias names the page {paths[alias.name]}, which exists"
                elif first.setdefault(alias.name, alias) is not alias:
                    where = survey.project.sources.where(first[alias.name].span)
                    cause = f"The alias '{alias.name}' is already given at {where}"
                else:
                    continue
                message = f"{cause}, so it redirects nobody here. Remove it."
                yield Occurrence(Problem(RuleName.DUPLICATE_ID, alias.span, message), (variant,))


def _at(text: Text, rule: str, message: str, variants: list[str]) -> Iterator[Occurrence]:
    if span := text.span():
        yield Occurrence(Problem(rule, span, message), variants)
