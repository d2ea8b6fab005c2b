"""The format `adoc`: each book as one file, as `docweir show` prints it, with its images."""

import posixpath
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

from docweir.build.outcome import BuildWarning, Outcome, OutputError
from docweir.build.task import Task
from docweir.errors import DocweirError
from docweir.formats import asciidoc
from docweir.model import Problem
from docweir.parallel import map_forked
from docweir.project import Page, Project
from docweir.settings import Variant


def export_books(
    task: Task, suffix: str = ".adoc", convert: Callable[[Page, str], str] = lambda book, text: text
) -> Outcome:
    """Write what `convert` makes of each resolved book, and copy the files that it shows."""
    project, variant, output = task.project, task.variant, task.output
    books = [page for page in project.pages(variant) if page.format == "asciidoc"]
    if not any(page.format == "asciidoc" for page in project.all_pages):
        raise DocweirError("this format covers only AsciiDoc books, and the project has none")

    def export(book: Page) -> tuple[list[BuildWarning], str | None]:
        target = output / (book.name + suffix)
        target.parent.mkdir(parents=True, exist_ok=True)
        warnings = list(_copy_media(project, variant, book, output))
        try:
            text = convert(book, project.show(book.path, variant))
        except OutputError as error:
            return warnings, f"{book.path}: {error}"
        target.write_text(text, "utf-8", newline="\n")
        return warnings, None

    results = map_forked(export, books, task.progress)
    warnings = sorted({warning for own, _ in results for warning in own})
    failures = "\n".join(failure for _, failure in results if failure)
    return Outcome(tuple(warnings), failures or None, len(books))


def _copy_media(
    project: Project, variant: Variant, book: Page, output: Path
) -> Iterator[BuildWarning]:
    """Copy each file to where the book looks for it, which for a link is not where it is."""
    with project.sources.recording() as facts:
        document = asciidoc.parse(book.path, project.asciidoc_options(variant))
    yield from (_warning(project, problem) for problem in document.problems)
    used = {use.path for use in project.read(book, variant, recover=False).media}
    for typed, path in facts.files().items():
        if path not in used or document.layout.admission.refusal(typed, book.path):
            continue
        place = posixpath.relpath(f"/{typed}", f"/{project.settings.source}")
        if place.startswith("../"):
            message = f"The export lacks '{path}', which is outside 'source'. Move it inside."
            yield BuildWarning(book.path, 0, message)
        else:
            (output / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(project.settings.root / path, output / place)


def _warning(project: Project, problem: Problem) -> BuildWarning:
    """Make a harmless warning: it is for lint to say whether its own findings stop a build."""
    line, _ = project.sources.read(problem.span.path).position(problem.span.start)
    return BuildWarning(problem.span.path, line, problem.message, f"docweir.{problem.rule}", True)
