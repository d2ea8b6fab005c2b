"""A book whose parts are gone is left out by `init`, unless something may bring them."""

import tomllib

import pytest

from docweir.adopt import as_toml, propose


def book(*names, folder="../parts"):
    return "= Title\n\n" + "".join(f"include::{folder}/{name}.adoc[]\n\n" for name in names)


PARTS = {f"parts/{name}.adoc": f"Part {name}.\n" for name in "abc"}
WHOLE = {"install/master.adoc": book(*"abc"), "use/master.adoc": book(*"ab"), **PARTS}


def test_it_is_excluded_and_named(project):
    proposal = propose(project.write({**WHOLE, "old/master.adoc": book(*"axyz")}).root)
    project.write({"docweir.toml": as_toml(proposal)})
    assert tomllib.loads(as_toml(proposal))["exclude"] == ["old/master.adoc"]
    assert any("abandoned" in note and "old/master.adoc" in note for note in proposal.notes)
    assert project.lint("References.MissingFile") == []


@pytest.mark.parametrize(
    "files",
    [
        {"old/master.adoc": book(*"xy")},
        {"old/master.adoc": book(*"abcxyz")},
        {"old/master.adoc": book(*"xyz", folder="made"), ".gitignore": "made/\n"},
        {"old/master.adoc": book(*"xyz", folder="../submodule/docs")},
        {"old/master.adoc": book(*"xyz", folder="{parts}")},
        {"old/master.adoc": book(*"xyz"), "use/master.adoc": book(*"xyz")},
    ],
    ids=["few", "half", "generated", "submodule", "attribute", "most books"],
)
def test_other_books_with_missing_parts_stay(project, files):
    root = project.write({**WHOLE, **files}).root
    (root / "submodule").mkdir()
    assert "old/master.adoc" in propose(root).layout.books
