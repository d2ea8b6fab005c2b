"""Each step of a patch's proof refuses by itself."""

import pytest

from docweir.model import Change
from docweir.refactor import Patch, Refusal
from docweir.refactor.proof import lint_before, prove
from docweir.source import Span
from docweir.workspace import Workspace

TEXT = "= A\n:v: 1.2.3\n\nInstall version {v} now.\n\nifdef::downstream[Pay.]\n"


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("{v}", "1.2.3", "would have Attributes.HardcodedVersion"),
        ("Pay", "Buy", "in the variant 'downstream', .* 'Buy.' instead of 'Pay.'"),
    ],
)
def test_a_patch_may_neither_add_a_finding_nor_change_any_variant(project, old, new, reason):
    workspace = Workspace.open(project.with_variants().write({"a.adoc": TEXT}).root)
    span = Span("a.adoc", TEXT.index(old), TEXT.index(old) + len(old))
    with pytest.raises(Refusal, match=reason):
        prove(workspace, lint_before(workspace), Patch(workspace.project, [Change(span, new)]))
