"""An attribute that is shared text in one file, and a flag in another."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from docweir.checks.rule import ProjectRule
from docweir.checks.survey import Occurrence, Survey, each_page, files_of
from docweir.model import Defined, tests_in
from docweir.model.names import Assignment

_FLAG_VALUES = (None, "", "true", "false", "yes", "no", "on", "off", "1", "0")


class Overwritten(ProjectRule, frozen=True):
    name = "Attributes.Overwritten"
    summary = (
        "A shared attribute that holds text, and that a module sets empty or unsets to use it as "
        "a flag."
    )
    explanation = (
        "The shared text already sets the flag, so the flag's branches show in every book. Where "
        "the module does set or unset it, the text is lost for the rest of the book. Give the "
        "flag a name of its own."
    )
    bad = ":mesh:\n\nifdef::mesh[]\nSidecars follow their pod.\nendif::[]\n\n:!mesh:\n"
    good = bad.replace("mesh", "with-mesh")
    example_file = "_pods.adoc"
    example_context = {
        "_names.adoc": ":mesh: Service Mesh\n",
        "guide.adoc": "= Guide\ninclude::_names.adoc[]\n\n"
        "Install {mesh}.\n\ninclude::_pods.adoc[]\n",
    }

    def check(self, survey: Survey) -> Iterator[Occurrence]:
        project = survey.project

        @cache
        def assignments(path: str) -> list[Assignment]:
            return list(survey.format_of(path).assignments(project.sources.read(path)))

        for name, (definers, testers) in _contested(survey).items():
            own = {p: [a for a in assignments(p) if a.name == name] for p in definers}
            # A file that gives it text and also clears it uses it as a variable.
            texts = {p: a[0] for p, a in own.items() if a and not any(map(_is_flag, a))}
            for path, entries in own.items():
                flags = [e for e in entries if e.value == "" or (not e.value and path in testers)]
                if flags and all(map(_is_flag, entries)):
                    yield from self._report(survey, flags[0], texts, testers)

    def _report(
        self, survey: Survey, flag: Assignment, texts: dict[str, Assignment], testers: set[str]
    ) -> Iterator[Occurrence]:
        sources = survey.project.sources
        if not texts and not _is_given(survey, flag.name):
            return
        for variant, files in _books_with(survey, flag.span.path):
            given = survey.settings.variants[variant].attributes.get(flag.name)
            shared = next((text for path, text in texts.items() if path in files), None)
            if files.isdisjoint(testers):
                continue
            if given is not None and given.string.lower() not in _FLAG_VALUES:
                value, place = given.string, given.span()
            elif shared and flag.name not in survey.settings.variants[variant].attributes:
                value, place = shared.value or "", shared.span
            else:
                continue
            typed = sources.read(flag.span.path).text[flag.span.start : flag.span.end]
            where = f" at {sources.where(place)}" if place else ""
            message = (
                f"'{typed}' is a flag here, but holds the text '{value}'{where}. "
                "So the flag is on before this file sets it, and readers can lose the text after "
                "it. Give the flag another name."
            )
            yield Occurrence(self.problem(flag.span, message), (variant,))


def _contested(survey: Survey) -> dict[str, tuple[list[str], set[str]]]:
    """Return the files that set and that test each name which is tested, and set twice."""
    definers, testers = defaultdict(list), defaultdict(set)
    for path, outline in survey.outlines.items():
        for name in outline.defines:
            definers[name].append(path)
        for branch in outline.branches:
            for test in tests_in(branch.condition):
                if isinstance(test, Defined):
                    testers[test.name.lower()].add(path)
    return {
        name: (paths, testers[name])
        for name, paths in definers.items()
        if name in testers
        and len(paths) + _is_given(survey, name) > 1
        and name != "context"
        and not survey.format_of(paths[0]).is_built_in_condition(name)
    }


def _is_given(survey: Survey, name: str) -> bool:
    values = (variant.attributes.get(name) for variant in survey.settings.variants.values())
    return any(value and value.string.lower() not in _FLAG_VALUES for value in values)


def _is_flag(entry: Assignment) -> bool:
    return (entry.value and entry.value.lower()) in _FLAG_VALUES


def _books_with(survey: Survey, path: str) -> Iterator[tuple[str, set[str]]]:
    """Yield the files of each page that has this one among them, with the variant."""
    for variant, page, summary in each_page(survey.pages):
        files = set(files_of(survey.project, page, summary))
        if path in files:
            yield variant, files
