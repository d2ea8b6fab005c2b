"""The findings of a first lint that tell of the team's habits or tools, and not of mistakes."""

from collections import defaultdict
from collections.abc import Sequence

from docweir.adopt.proposal import Proposal
from docweir.model import Finding, RuleName, full_name

# These judge what a writer meant. The others say what is missing, however often that is so.
_OF_INTENT = (RuleName.MARKUP, RuleName.GARBLED_CODE)
_OF_SPHINX = ("UnknownDirective", "UnknownRole")  # Sphinx knows, and a trial may lack conf.py.
_MANY_PLACES, _MANY_FILES = 50, 5


def lower_habits(findings: Sequence[Finding], proposal: Proposal) -> None:
    """Make a warning of each kind of slip that is published too often to be certain."""
    paths = defaultdict(list)
    for finding in findings:
        is_of_intent = finding.rule in _OF_INTENT and finding.check not in _OF_SPHINX
        if is_of_intent and finding.severity == "error":
            paths[full_name(finding)].append(finding.path)
    for name, own in sorted(paths.items()):
        if len(own) >= _MANY_PLACES and len(set(own)) >= _MANY_FILES:
            count = f"{len(own):,} places in {len(set(own))} files"
            reason = f"It is in {count}, so it may be meant. If not, delete this."
            proposal.lowered[name] = "warning", reason
            proposal.notes.append(
                f"{name} is only a warning, since what it reports in {count} may be a habit, or "
                "the syntax of an extension. Read a few, and make it an error or turn it off."
            )


def lower_own_limits(findings: Sequence[Finding], proposal: Proposal) -> None:
    """Make suggestions of the limits of docweir's build, where the team has a build of its own."""
    has_own_build = proposal.as_built is not None or proposal.layout.antora
    if has_own_build and any(finding.rule == RuleName.UNSUPPORTED for finding in findings):
        reason = "What `docweir build` lacks, and yours may have. Delete this to publish with it."
        proposal.lowered[RuleName.UNSUPPORTED] = "suggestion", reason
