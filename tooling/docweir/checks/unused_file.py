"""AsciiDoc files that no book reaches, and images that no page shows."""

import posixpath
from collections.abc import Iterator

from docweir.checks.rule import ProjectRule
from docweir.checks.survey import Occurrence, Survey
from docweir.checks.unused_images import unused_images
from docweir.source import Span


class UnusedFile(ProjectRule, frozen=True):
    name = "References.UnusedFile"
    severity = "suggestion"
    summary = (
        "An AsciiDoc file that no book reaches, or an image that no page shows, in any variant."
    )
    explanation = (
        "Nobody reads it, so work on it is lost. It is still checked for style, conditionals and "
        "structure. `attribute-files` are never unused. Images are looked for beside and below "
        "those in use. One is passed by if any source, style sheet or template names it, or if "
        "an image in use has the same name with another suffix."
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
        for path in sorted(unused_images(survey)):
            message = "No page shows this image in any variant. Use, exclude or delete it."
            yield Occurrence(self.problem(Span(path, 0, 0), message), ())
