"""Pages that the navigation does not lead to."""

import re
from collections.abc import Iterator, Mapping

from docweir.checks.rule import ProjectRule
from docweir.checks.survey import Occurrence, Summary, Survey, files_of
from docweir.formats import FORMATS
from docweir.model import RuleName, SphinxConf, nearest
from docweir.project import Page, expand_glob
from docweir.source import Span

_ENTRIES = ("toctree", "glob")
_MARKS = {"rst": "':orphan:' on its first line", "markdown": "'orphan: true' in its front matter"}
_ORPHAN = re.compile(r"^[ \t]*:?orphan:", re.MULTILINE)
_MAKES_TOCTREES = re.compile(
    r"toc|nav|blog|gallery|api|autosummary|autodoc2|exhale|nb|multiproject|subproject|collections"
)
# A line that would be an entry, in a toctree that is broken or that an extension reads.
_ENTRY = re.compile(r"^[ \t]*(?:.*<([^<>\n]+)>|([\w./*-]+))[ \t]*$", re.MULTILINE)


class UnlistedPage(ProjectRule, frozen=True):
    name = "Structure.UnlistedPage"
    summary = "An rST or Markdown page that is in no toctree."
    explanation = (
        "Readers cannot find it in the navigation, and Sphinx warns. A page passes if another "
        "includes it, if it is marked as an orphan, or if an extension may list it."
    )
    bad = "Install\n=======\n\nRun the installer.\n"
    good = ":orphan:\n\nInstall\n=======\n\nRun the installer.\n"
    example_file = "install.rst"
    example_context = {
        "index.rst": "Guide\n=====\n\n.. toctree::\n\n   usage\n",
        "usage.rst": "Usage\n=====\n",
    }

    def check(self, survey: Survey) -> Iterator[Occurrence]:
        for variant, pages in survey.pages.items():
            conf = survey.project.conf(survey.settings.variants[variant])
            unlisted = _unlisted(survey, pages, conf) if _is_known(pages, conf) else ()
            if unlisted and survey.project.elsewhere(variant).has_toctree:
                continue
            for page in unlisted:
                file = survey.project.sources.read(page.path)
                message = (
                    "This page is in no toctree, so readers cannot find it in the navigation. "
                    f"List it, or put {_MARKS[page.format]}."
                )
                first_line = Span(file.path, 0, len(file.text.partition("\n")[0].rstrip()))
                yield Occurrence(self.problem(first_line, message), (variant,))


def _is_known(pages: Mapping[Page, Summary], conf: SphinxConf) -> bool:
    """Tell whether there is a navigation, and lint has read all of it."""
    return (
        any(page.name == conf.root_doc and FORMATS[page.format].has_tags for page in pages)
        and any(r.kind in _ENTRIES for summary in pages.values() for r in summary.references)
        and not any(map(_MAKES_TOCTREES.search, conf.extensions + conf.loaded))
        and {"toc", "toc.*", "toc.not_included"}.isdisjoint(conf.suppress_warnings)
        and not _ORPHAN.search(conf.rst_prolog)
    )


def _unlisted(survey: Survey, pages: Mapping[Page, Summary], conf: SphinxConf) -> list[Page]:
    project, names = survey.project, {page.name for page in pages}
    entries = (r for s in pages.values() for r in s.references if r.kind in _ENTRIES)
    listed = {conf.root_doc, *(name for entry in entries for name in expand_glob(entry, names))}
    included = {inclusion.path for summary in pages.values() for inclusion in summary.inclusions}

    def texts(page: Page) -> Iterator[str]:
        markup = (path for path in files_of(project, page, pages[page]) if path in survey.outlines)
        return (project.sources.read(path).text for path in markup)

    left = {
        page.name: page
        for page in pages
        if page.name not in listed
        and FORMATS[page.format].has_tags
        and project.sources.locate(page.path).path not in included
        and not any(map(_ORPHAN.search, texts(page)))
    }
    if left and any(project.sources.read(page.path).error for page in pages):
        return []
    for dead in listed - survey.paths.keys() if left else ():  # It has a finding of its own.
        left.pop(nearest(dead, left) or "", None)
    for page, summary in pages.items():
        is_faulty = any(
            p.rule in (RuleName.MARKUP, RuleName.MISSING_FILE) for p in summary.problems
        )
        for text in (
            texts(page) if left and (is_faulty or conf.extensions or conf.has_setup) else ()
        ):
            for titled, bare in _ENTRY.findall(text):
                name = project.layout.doc(re.sub(r"\.(?:rst|md)$", "", titled or bare), page.path)
                left.pop(name if name != page.name else "", None)
    return list(left.values())
