"""What a run of lint has not checked, which its summary owns up to."""

from collections.abc import Iterable, Sequence

from docweir.checks.broken_xref import unchecked_references
from docweir.lint.run import Result
from docweir.model import RuleName
from docweir.settings import Variant


def is_within(path: str, places: Iterable[str]) -> bool:
    """Tell whether the path is one of these files, or is in one of these folders."""
    return any(place in (".", path) or path.startswith(f"{place}/") for place in places)


def count_unchecked(result: Result, variants: Sequence[Variant], paths: Sequence[str]) -> int:
    """Count the references in `paths` that have neither a known target nor a finding."""
    if RuleName.BROKEN_XREF not in result.rules.levels:
        return 0
    names, sources = {variant.name for variant in variants}, result.survey.project.sources
    spans = {r.span for variant, _, r in unchecked_references(result.survey) if variant in names}
    if result.sphinx:
        spans = result.sphinx.unchecked
    places = {(span.path, *sources.read(span.path).position(span.start)) for span in spans}
    places -= {(f.path, f.line, f.column) for f in result.findings if f.rule.startswith("Refer")}
    return sum(is_within(path, paths) for path, _, _ in places)


def skipped_paths(result: Result, paths: Sequence[str]) -> list[str]:
    """Return those of the paths in which lint has read nothing."""
    survey, project = result.survey, result.survey.project
    read = {*survey.markup_files, *survey.reached, *(finding.path for finding in result.findings)}
    read.update(use.path for _, _, summary in survey.summaries() for use in summary.media)
    read.update(filter(None, (project.settings.file, project.conf_path)))
    read.update(result.sphinx.files if result.sphinx else ())
    real = read | {project.sources.locate(path).path for path in survey.markup_files}
    missed = (path for path in dict.fromkeys(paths) if path not in real)
    return [path for path in missed if not any(is_within(file, [path]) for file in real)]
