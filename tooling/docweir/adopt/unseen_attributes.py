"""Asciidoctor's switches that a playbook elsewhere must set, since the pages rely on them."""

from collections.abc import Callable, Sequence

from docweir.adopt.proposal import Proposal
from docweir.model import Finding, RuleName
from docweir.project import Project

# The pairs of `idprefix` and `idseparator` that teams choose over Asciidoctor's "_" and "_".
_ID_STYLES = (("", "-"), ("", "_"), ("_", "-"))
_FEWEST_REVIVED = 2  # One reference may be a slip.


def infer_switches(
    project: Project,
    proposal: Proposal,
    findings: list[Finding],
    lint: Callable[[], list[Finding]],
) -> list[Finding]:
    """Add those switches to the proposal, and return the findings that are left.

    `lint` runs with the proposal as it then is. The values are soft, so a page's own still count.
    """
    known = proposal.attributes
    chosen = {*known, *(name for own in proposal.variants.attributes.values() for name in own)}
    inferred: dict[str, str] = {}
    if "experimental" not in chosen and _needs_ui_macros(project, findings):
        inferred["experimental"] = "@"
    dead = _dead(findings)
    if len(dead) >= _FEWEST_REVIVED and not chosen & {"idprefix", "idseparator"}:
        best: dict[str, str] = {}
        for prefix, separator in _ID_STYLES:
            style = {"idprefix": f"{prefix}@", "idseparator": f"{separator}@"}
            proposal.attributes = known | inferred | style
            left = _dead(tried := lint())
            revived, broken = len(dead - left), len(left - dead)
            if revived >= max(_FEWEST_REVIVED, 2 * broken) and len(left) < len(_dead(findings)):
                best, findings = style, tried
        inferred |= best
    proposal.attributes = known | inferred
    if inferred:
        proposal.notes.append(
            "The pages rely on these attributes, so your site seems to set them elsewhere. "
            f"Compare their values in [attributes] with the real ones: {', '.join(inferred)}."
        )
    return findings


def _dead(findings: Sequence[Finding]) -> set[tuple[str, int, int]]:
    return {(f.path, f.line, f.column) for f in findings if f.rule == RuleName.BROKEN_XREF}


def _needs_ui_macros(project: Project, findings: Sequence[Finding]) -> bool:
    """Tell whether more files count on `experimental` than set it themselves."""
    needing = {f.path for f in findings if "the attribute 'experimental'" in f.message}
    return len(needing) > sum("experimental" in project.outline(p).defines for p in project.files)
