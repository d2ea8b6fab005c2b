"""What a merge left behind."""

import re
from collections.abc import Iterator

from docweir.checks.rule import ProjectRule
from docweir.checks.survey import Occurrence, Survey
from docweir.errors import DocweirError
from docweir.source import SourceFile, Span

_MARKER = re.compile(r"^(?:(<{7}|>{7})(?: +(\S.*?))?|={7})[ \t]*$", re.MULTILINE)
_ABOUT_MERGING = re.compile(r"(?i)\bconflict")


class ConflictMarker(ProjectRule, frozen=True):
    name = "Structure.ConflictMarker"
    severity = "error"
    summary = "What a merge left behind."
    explanation = (
        "Readers get both sides and the markers. Each conflict is one finding, and so is a marker "
        "that was left when the rest was resolved. Until it is gone, what it may cause in that "
        "file is not reported. Markers in a code sample are passed by if the page speaks of "
        "conflicts."
    )
    bad = "<<<<<<< HEAD\nUse two disks.\n=======\nUse three disks.\n>>>>>>> topic\n"
    good = "Use three disks.\n"
    follows_conditionals = "never"

    def check(self, survey: Survey) -> Iterator[Occurrence]:
        for path in sorted({*survey.markup_files, *survey.reached}):
            try:
                file = survey.project.sources.read(path)
            except DocweirError:
                continue  # Another rule says why.
            if "<<<<<<<" not in file.text and ">>>>>>>" not in file.text:
                continue
            for span, message in _conflicts(file):
                if not _is_an_illustration(survey, file, span):
                    yield Occurrence(self.problem(span, message), survey.showing(span))


def _conflicts(file: SourceFile) -> Iterator[tuple[Span, str]]:
    """Yield each conflict and stray marker. A lone one needs a label, or it may be an underline."""
    markers = list(_MARKER.finditer(file.text))
    ends = [index for index, marker in enumerate(markers) if marker[1]]
    while ends:
        index = ends.pop(0)
        first, last = markers[index], markers[ends[0] if ends else index]
        is_pair = first[1][0] == "<" and last[1][0] == ">"
        if is_pair and (first[2] or last[2] or ends[0] > index + 1):
            ends.pop(0)
            line = file.position(last.start())[0]
            yield (
                Span(file.path, first.start(), last.end()),
                f"A merge conflict runs from here to line {line}, and readers get both sides. "
                "Keep the right text, and delete the markers.",
            )
        elif first[2]:
            yield (
                Span(file.path, *first.span()),
                "A merge left this marker behind. Check the text around it, and delete it.",
            )


def _is_an_illustration(survey: Survey, file: SourceFile, span: Span) -> bool:
    """Return whether it is a sample on a page about conflicts."""
    project = survey.project
    if file.path not in survey.markup_files:
        pages = {i.directive.path for i in survey.inclusions if i.path == file.path}
        return any(_ABOUT_MERGING.search(project.sources.read(path).text) for path in pages)
    if not _ABOUT_MERGING.search(file.text):
        return False
    variant = next(iter(survey.settings.variants.values()))
    branches = frozenset(branch.directive for branch in survey.outlines[file.path].branches)
    reading = project.read(survey.markup_files[file.path], variant, alone=True, forced=branches)
    marker = file.text[span.start : span.end].partition("\n")[0].rstrip()
    places = (
        code.span(found.start(), found.start() + 1)
        for code in reading.code
        for found in re.finditer(re.escape(marker), code.string)
    )
    return any(place and span.contains(place) for place in places)
