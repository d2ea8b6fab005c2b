"""Toctree entries without a page. The parsers report missing includes and images."""

from collections.abc import Iterator

from docweir.checks.components import missing_nav_files
from docweir.checks.rule import ProjectRule
from docweir.checks.survey import Occurrence, Survey
from docweir.formats import FORMATS
from docweir.model import Problem, Reference, RuleName, did_you_mean, slip_of
from docweir.project import Page, expand_glob, reachable
from docweir.project.inventory import sphinx_takes
from docweir.source import Span


class MissingFile(ProjectRule, frozen=True):
    name = RuleName.MISSING_FILE
    severity = "error"
    summary = "An include, image, download or toctree entry that the variant's readers cannot get."
    explanation = (
        "The file is not there, is spelled in another case, includes itself, lies outside the "
        "project root, is excluded by the variant, or is a symbolic link that git checked out as "
        "text. Readers would get an error line, a broken picture or a gap in the navigation. A "
        "toctree entry for a page that the variant excludes is fine: it is left out. "
        "It is a warning where the team's own build may have the file: an include from the "
        "network, a picture beside a diagram's source of the same name, or an image that is in a "
        "folder above its book."
    )
    bad = "= Guide\n\ninclude::_instal.adoc[]\n"
    good = "= Guide\n\ninclude::_install.adoc[]\n"
    example_context = {
        "_install.adoc": "Run the installer.\n",
        "other.adoc": "= Other\n\ninclude::_install.adoc[]\n",
    }
    follows_conditionals = "never"

    def check(self, survey: Survey) -> Iterator[Occurrence]:
        for variant, page, entry in survey.references("toctree", "glob"):
            if message := _why_unlisted(survey, page, entry):
                # Readers may miss nothing where a pattern matches nothing.
                is_guess = entry.may_be_elsewhere or entry.kind == "glob"
                yield Occurrence(self.problem(entry.span, message).uncertain(is_guess), (variant,))
        yield from _loops(survey)
        yield from _text_links(survey)
        yield from missing_nav_files(survey)


def _why_unlisted(survey: Survey, page: Page, entry: Reference) -> str | None:
    """Return the message for a toctree entry that gives no page, or None."""
    name, names = entry.page or "", survey.paths.keys()
    if entry.kind == "glob":
        project = survey.project
        takers = [sphinx_takes(project.conf(own)) for own in survey.settings.variants.values()]
        others = (survey.paths[other] for other in expand_glob(entry, names - {page.name}))
        paths = map(project.layout.from_source, others)
        if entry.may_be_elsewhere or any(takes(path) for path in paths for takes in takers):
            return None
        if any(expand_glob(entry, project.elsewhere(own).pages) for own in survey.pages):
            return None
        return f"No page matches the toctree pattern '{name}'. Correct or remove it."
    if name in names or survey.project.has_other_page(name):
        return None
    known = survey.hints.candidates(name, "pages", survey.paths.keys)
    if entry.may_be_elsewhere and not slip_of(name, known):
        return None
    cause, hint = _why_not(survey, name), did_you_mean(name, known)
    return f"The toctree lists '{name}', but {cause}, so the navigation lacks it.{hint}"


def _why_not(survey: Survey, name: str) -> str:
    for format in FORMATS.values():
        suffix = format.suffixes[0]
        reason = "is excluded or not a book" if format.has_books else "is excluded"
        path = f"{survey.settings.source}/{name}{suffix}"
        if survey.project.sources.locate(path).state == "file":
            return f"{name}{suffix} {reason}"
    return "there is no such page"


def _text_links(survey: Survey) -> Iterator[Occurrence]:
    """Report the links to pages or their folders that git checked out as text files."""
    project, sources = survey.project, survey.project.sources
    pages = (page.path for page in project.all_pages if sources.text_link(page.path))
    for path in (*pages, *project.discovery.text_links):
        span = Span(sources.locate(path).path, 0, 0)
        message = f"Readers lose pages: {sources.why_missing(path)}"
        yield Occurrence(Problem(MissingFile.name, span, message), survey.settings.variants)


def _loops(survey: Survey) -> Iterator[Occurrence]:
    for variant, pages in survey.pages.items():
        entries = {
            page.name: [r for r in summary.references if r.kind == "toctree"]
            for page, summary in pages.items()
        }
        listed: dict[str, list[str]] = {}
        root = survey.project.conf(survey.settings.variants[variant]).root_doc
        # From the root down, so that the entry which leads back up is the one that closes a loop.
        for name in sorted(entries, key=lambda name: (name != root, name.count("/"))):
            for entry in entries[name]:
                target = entry.page or ""
                if name in reachable([target], lambda page: listed.get(page, ())):  # noqa: B023
                    message = (
                        f"The toctree lists '{target}', which leads back to this page, so the "
                        "navigation has a loop. Remove the entry, or link to it with :doc:."
                    )
                    yield Occurrence(Problem(MissingFile.name, entry.span, message), (variant,))
                else:
                    listed.setdefault(name, []).append(target)
