"""Neighbouring branches that say the same."""

from collections.abc import Iterator

from docweir.checks.rule import ProjectRule
from docweir.checks.survey import Occurrence, Survey
from docweir.model import Branch


class IdenticalBranches(ProjectRule, frozen=True):
    name = "Conditionals.IdenticalBranches"
    severity = "suggestion"
    summary = "Neighbouring branches with the same text."
    explanation = "Either the text needs one condition, or none, or one copy was meant to differ."
    bad = (
        "= Guide\n\nifdef::upstream[]\nRestart the node.\nendif::[]\nifndef::upstream[]\n"
        "Restart the node.\nendif::[]\n"
    )
    good = "= Guide\n\nRestart the node.\n"

    def check(self, survey: Survey) -> Iterator[Occurrence]:
        for path, outline in survey.outlines.items():
            if len(outline.branches) < 2:
                continue
            file = survey.project.sources.read(path)
            previous: dict[int | None, Branch] = {}
            for branch in outline.branches:
                before = previous.get(branch.parent)
                previous[branch.parent] = branch
                if not before or file.text[before.end : branch.directive.start].strip():
                    continue
                if (lines := _lines(file.text, branch)) and lines == _lines(file.text, before):
                    message = (
                        f"This branch has the same text as the one on line "
                        f"{file.position(before.directive.start)[0]}. Join their conditions, or "
                        "correct the copy that should differ."
                    )
                    variants = survey.shown.get(before.directive, set()) | survey.shown.get(
                        branch.directive, set()
                    )
                    yield Occurrence(self.problem(branch.directive, message), variants)


def _lines(text: str, branch: Branch) -> list[str]:
    body = text[branch.body.start : branch.body.end]
    return [line.rstrip() for line in body.strip().splitlines()]
