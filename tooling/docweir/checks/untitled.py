"""Pages that the navigation cannot name."""

from collections.abc import Iterator

from docweir.checks.rule import ProjectRule
from docweir.checks.survey import Occurrence, Survey
from docweir.formats import FORMATS
from docweir.project import expand_glob
from docweir.source import Span


class Untitled(ProjectRule, frozen=True):
    name = "Structure.Untitled"
    severity = "error"
    summary = "An rST or Markdown page that is in the navigation and has no title."
    explanation = (
        "Sphinx makes no link to such a page, and the build fails. A file that is only included, "
        "or that is marked as an orphan, needs no title."
    )
    bad = "Run the installer.\n"
    good = "Install\n=======\n\nRun the installer.\n"
    example_file = "install.rst"
    example_context = {"index.rst": "Guide\n=====\n\n.. toctree::\n\n   install\n"}

    def check(self, survey: Survey) -> Iterator[Occurrence]:
        for variant, pages in survey.pages.items():
            untitled = {page.name: page for page, summary in pages.items() if summary.untitled}
            if not untitled:
                continue
            entries = (
                r for s in pages.values() for r in s.references if r.kind in ("toctree", "glob")
            )
            listed = {name for entry in entries for name in expand_glob(entry, untitled)}
            root = survey.project.conf(survey.settings.variants[variant]).root_doc
            # Under an index in AsciiDoc, every page that nothing includes gets a place.
            lists_all = any(p.name == root and FORMATS[p.format].has_books for p in pages)
            included = {i.path for summary in pages.values() for i in summary.inclusions}
            for name, page in untitled.items():
                is_added = (
                    lists_all and pages[page].untitled == "page" and page.path not in included
                )
                if name != root and (name in listed or is_added):
                    file = survey.project.sources.read(page.path)
                    first_line = Span(file.path, 0, len(file.text.partition("\n")[0].rstrip()))
                    message = (
                        "This page has no title, so the navigation cannot link to it. Add one."
                    )
                    yield Occurrence(self.problem(first_line, message), (variant,))
