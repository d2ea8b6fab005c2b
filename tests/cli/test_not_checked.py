"""What lint cannot check is counted or named, and a label that is deleted is missed."""

import pytest

from repositories import Repository

INTERSPHINX = """\
extensions = ["sphinx.ext.intersphinx"]
intersphinx_mapping = {"clay": ("https://clay.example.org/", None)}
"""
INDEX = "Guide\n=====\n\nSee :ref:`firing`.\n\n.. toctree::\n\n   a\n   b\n"
A = ".. _firing:\n\nFiring\n======\n\nHeat it.\n"


@pytest.fixture
def repo(tmp_path):
    b = "B\n=\n\nSee :ref:`firing`, and :ref:`theirs`.\n"
    files = {"conf.py": INTERSPHINX, "index.rst": INDEX, "a.rst": A, "b.rst": b, "tool.py": ""}
    return Repository(tmp_path / "repo").branch({"docweir.toml": "styles = []\n", **files})


def summary(repo, *arguments):
    run = repo.run("lint", *arguments)
    return (run.stdout + run.stderr).strip()


def test_the_summary_counts_references_only_where_some_are_not_checked(repo):
    assert summary(repo) == "No findings. Not checked: 1 reference that only --sphinx can check."
    assert summary(repo, "a.rst") == "No findings."


def test_a_file_that_is_no_source_is_named(repo):
    said = summary(repo, "tool.py", "a.rst")
    assert said == "No findings. Not checked: tool.py, where no page is read."


@pytest.mark.parametrize("label", ["", ".. _firnig:\n\n"])
def test_a_deleted_label_is_an_error_at_each_use(repo, label):
    found = repo.replace("a.rst", ".. _firing:\n\n", label).findings("--since", "main")
    dead = [(f["path"], f["severity"]) for f in found if f["rule"] == "References.BrokenXref"]
    assert sorted(dead) == [("b.rst", "error"), ("index.rst", "error")]
