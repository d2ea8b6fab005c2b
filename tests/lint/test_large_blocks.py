"""A large block in which fixes do not fit costs few trials, and keeps no other fix back."""

import pytest

from docweir.lint import fix as fixing
from docweir.lint.proof import search
from docweir.workspace import Workspace

RULE = """\
extends: substitution
message: "Use '%s', not '%s'."
swap: {old: 'new, long', big: fat, wide: 'a \\| b', loud: '*new*'}
"""


def grid(*cells):
    line = "+" + "-" * 13 + "+\n"
    return lambda rows: line + "".join(f"| the {c} map |\n{line}" for c in cells * rows)


def simple(row):
    line = "=========== ===========\n"
    return lambda rows: line + f"{row}\n" * rows + line


BLOCKS = {
    "grid table": ("a.rst", grid("old"), 0),
    "grid table in which half fit": ("a.rst", grid("old", "big"), 1),
    "simple table": ("a.rst", simple("the old map one"), 0),
    "simple table whose last column fits": ("a.rst", simple("the old map the old map"), 1),
    "CSV table": ("a.rst", lambda rows: ".. csv-table::\n\n" + "   the old map, one\n" * rows, 0),
    "AsciiDoc table": ("a.adoc", lambda n: "|===\n" + "|the wide map |one\n" * n + "|===\n", 0),
    "Markdown table": ("a.md", lambda n: "| A | B |\n|-|-|\n" + "| the wide map | x |\n" * n, 0),
    "paragraph": ("a.adoc", lambda rows: "Take the loud map.\n" * rows, 0),
}
TITLES = {"a.rst": "A\n=", "a.adoc": "= A", "a.md": "# A"}


@pytest.mark.parametrize("name", BLOCKS)
def test_trials_do_not_grow_with_the_rows(project, monkeypatch, name):
    path, block, fitting = BLOCKS[name]
    rows, trials, trial = 100, [], search.Trial
    monkeypatch.setattr(search, "Trial", lambda *parts: trials.append(1) or trial(*parts))
    settings = 'styles-path = "."\nstyles = ["Team"]\nmarkdown = true'
    text = f"{TITLES[path]}\n\nThe old way.\n\n{block(rows)}\nThe old end.\n"
    project.write({"docweir.toml": settings, "Team/Words.yml": RULE, path: text})
    result = Workspace.open(project.root, use_cache=False).lint()
    fixed = fixing.fix_all(result, result.findings)
    assert fixed.count == 2 + fitting * rows
    assert len(fixed.remaining) == rows
    assert len(trials) < 70
