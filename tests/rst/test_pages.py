"""Whole pages: their titles, their encodings, and what Sphinx makes of them."""

import pytest

from sites import build, rst, toctree

INDEXES = {"index.rst": rst("Home", toctree("a")), "index.adoc": "= Home\n"}


@pytest.mark.parametrize("index", INDEXES)
def test_a_listed_page_without_a_title_is_reported_at_that_page(project, index):
    project.write({index: INDEXES[index], "a.rst": "Text.\n", "b.rst": ":orphan:\n\nText.\n"})
    assert project.places() == ["a.rst:1:1 Structure.Untitled"]


def test_what_sphinx_cannot_do_by_itself_stops_no_build(project):
    text = (
        ".. include:: latin.inc\n   :encoding: latin-1\n\n"
        ".. image:: ../outside.gif\n   :target: https://example.org\n"
    )
    project.write({"docweir.toml": "", "a.rst": rst("A", text), "untitled.rst": "Text.\n"})
    project.write({"latin.inc": "Café.\n".encode("latin-1"), "../outside.gif": b"GIF89a"})
    assert project.places() == ["a.rst:7:1 References.MissingFile"]
    assert "no_title" not in build(project, "--no-lint").stderr
    page = project.read("_build/html/default/a.html")
    assert "Café." in page
    assert "<img" not in page
    assert 'href="untitled.html"' in project.read("_build/html/default/index.html")


INTERSPHINX = (
    "app.setup_extension('sphinx.ext.intersphinx'); "
    "app.config.intersphinx_mapping = {'core': ('https://core.example.org/', None)}"
)


@pytest.mark.parametrize(
    ("house", "link", "rules"),
    [
        (INTERSPHINX, ":doc:`core:intro` :ref:`core:x`", []),
        (INTERSPHINX, ":doc:`intro`", ["References.BrokenXref"]),
        ("import not_installed", ":ref:`core:x`", []),
        ("pass", ":ref:`core:x`", ["References.BrokenXref"]),
        ("pass", ":ref:`x`", ["References.BrokenXref"]),
    ],
)
def test_a_house_extension_may_load_intersphinx(project, house, link, rules):
    project.write({"conf.py": "import sys\nsys.path.append('.')\nextensions = ['house']"})
    project.write({"house.py": f"def setup(app):\n    {house}\n", "index.rst": rst("Home", link)})
    assert [finding.rule for finding in project.lint()] == rules


def test_a_toctree_that_comes_out_empty_stops_no_build(project):
    project.write({"index.rst": rst("Home", toctree("a")), "a.rst": rst("A", toctree("untitled"))})
    build(project.write({"untitled.rst": "Text.\n"}), "--no-lint")
    assert 'href="a.html"' in project.read("_build/html/default/index.html")
