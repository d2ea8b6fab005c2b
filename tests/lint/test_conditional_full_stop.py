"""A full stop after conditional words starts a line, and is no list."""

import pytest


@pytest.mark.parametrize(
    ("words", "rest", "count"),
    [
        ("Start it with `-x`", ". See the guide.", 0),
        ("Do this:", ". Start it.", 1),
        ("Steps", ". Start it.\n. Stop it.", 1),
    ],
)
def test_only_a_list_is_reported(project, words, rest, count):
    text = f"= A\n:x:\n\nifdef::x[]\n{words}\nendif::[]\n{rest}\n"
    project.write({"docweir.toml": "", "a.adoc": text})
    assert len(project.lint("Structure.Markup")) == count
