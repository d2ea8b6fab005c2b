"""AsciiDoc files that no book reaches."""

import posixpath
from collections.abc import Iterator

from docweir.checks.rule import ProjectRule
from docweir.checks.survey import Occurrence, Survey
from docweir.source import Span


class UnusedFile(ProjectRule, frozen=True):
    name = "References.UnusedFile"
    severity = "suggestion"
    summary = "An AsciiDoc file that no book reaches in any variant."
    explanation = (
        "Nobody reads it, so work on it is lost. It is still checked for style, conditionals and "
        "structure. `attribute-files` are never unused."
    )
    bad = "= Guide\n\nRun the installer.\n"
    good = "= Guide\n\ninclude::_install.adoc[]\n"
    example_context = {"_install.adoc": "Run the installer.\n"}
    follows_conditionals = "never"

    def check(self, survey: Survey) -> Iterator[Occurrence]:
        # A broken conditional may be all that keeps these from being included.
        excused = {
            posixpath.basename(target)
            for outline in survey.outlines.values()
            if outline.doubtful
            for target in outline.includes
        }
        for path in survey.project.files:
            if (
                survey.format_of(path).has_books
                and path not in survey.reached
                and path not in survey.settings.attribute_files
                and posixpath.basename(path) not in excused
            ):
                first_line = survey.project.sources.read(path).text.partition("\n")[0].rstrip()
                message = (
                    "No book includes this file in any variant. Include, exclude or delete it."
                )
                yield Occurrence(self.problem(Span(path, 0, len(first_line)), message), ())
