"""Text that looks like a slip of markup, and that readers get as the writer meant it."""

import pytest


@pytest.mark.parametrize(
    ("meant", "slip"),
    [
        ("Use bold text or [source] blocks.", "Run this: [source]"),
        ("Check every getItem* call.", "Click the Save* button."),
        ("Use *<__host__>_<__port__>* here.", "Use _<host> here."),
        ("Name it `ext_<__name__>`.", "Test `__name__` first."),
    ],
)
def test_only_the_slip_is_reported(project, meant, slip):
    project.write({"a.adoc": f"= A\n\n{meant}\n\n{slip}\n", "docweir.toml": "styles = []\n"})
    assert [finding.line for finding in project.lint()] == [5]
