"""References that lint would pass, whose targets the project itself had at the merge base."""

from collections.abc import Iterator, Sequence

from docweir.checks import Occurrence, Survey
from docweir.checks.broken_xref import resolves, unchecked_references
from docweir.model import Problem, RuleName


def lost_targets(old: Survey, new: Survey, variants: Sequence[str]) -> Iterator[Occurrence]:
    """Yield each use of a target that is gone, although another project may have its name."""
    for variant, page, reference in unchecked_references(new):
        if variant in variants and resolves(old, variant, page, reference):
            message = (
                f"'{reference.target or reference.page}' was in this project at the merge base and "
                "is gone, so readers get a dead link. Correct the reference, or restore its target."
            )
            yield Occurrence(Problem(RuleName.BROKEN_XREF, reference.span, message), (variant,))
