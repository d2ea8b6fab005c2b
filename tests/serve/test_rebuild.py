"""A rebuild gives what a cold build gives, and touches only what the change reaches."""

import pytest

from docweir.build import LiveSite, build
from docweir.project import Project
from docweir.settings import load_settings
from sites import PNG, differing, files_in, rst, toctree

SOURCES = {
    "docweir.toml": "attribute-files = ['_names.adoc']\nbooks = ['*.adoc']\n",
    "_names.adoc": ":product: Larkspur\n",
    "index.rst": rst("Home", toctree("book", "a", "b", "c", options=":maxdepth: 2")),
    "book.adoc": "= Book\n\ninclude::m/one.adoc[]\n\ninclude::m/later.adoc[opts=optional]\n",
    "m/one.adoc": "[id=Setup]\n== Setup of {product}\n\nAardvark, see xref:tuning[].\n",
    "a.rst": rst("A", ".. _tuning:\n\nTuning\n------\n\n.. include:: part.inc"),
    "part.inc": "Badger.\n",
    "b.rst": rst("B", "See :ref:`Setup`, :ref:`soon` and :term:`pod`.\n\n.. image:: z/p.png"),
    "c.rst": rst("C", "Capybara.\n\n.. glossary::\n\n   pod\n      A unit."),
    "z/p.png": PNG,
    "y/p.png": PNG + b"y",
}
EDITS = [
    {"m/one.adoc": SOURCES["m/one.adoc"].replace("Aardvark", "Albatross")},
    {"m/one.adoc": "[id=Setup]\n== Another title\n\nSee xref:tuning[].\n"},
    {"part.inc": "Bison.\n\n.. _soon:\n\nSoon\n----\n\n.. image:: y/p.png\n\n.. index:: wheel\n"},
    {"a.rst": SOURCES["a.rst"].replace("Tuning\n------", "Tweaking\n--------")},
    {"part.inc": "Badger :download:`again <y/p.png>`.\n"},
    {"c.rst": rst("C renamed", "No glossary.")},
    {"m/later.adoc": "== A late arrival\n"},
    {"z/p.png": PNG + b"new", "part.inc": "Badger.\n"},
    {"index.rst": rst("Home", toctree("c", "b", "a", options=":numbered:"))},
    {"m/one.adoc": None},
]
COLD_EDITS = [
    {"index.rst": rst("Home", toctree("c", "b", "a", options=":numbered:")), "e.rst": rst("E")},
    {"index.rst": SOURCES["index.rst"]},
    {"_names.adoc": ":product: Foxglove\n"},
    {"conf.py": "project = 'Named'"},
    {"c.rst": None, "d.rst": rst("D")},
    {"d.rst": ".. _tuning:\n\n" + rst("D")},
]


def apply(project, edit):
    project.write({name: content for name, content in edit.items() if content is not None})
    for name in (name for name, content in edit.items() if content is None):
        (project.root / name).unlink()


def rebuild(site, project):
    outcome = site.rebuild(load_settings(start=project.root))
    with site.folder() as folder:
        return outcome, folder


@pytest.fixture
def site(project):
    with LiveSite("default") as site:
        assert rebuild(site, project.write(SOURCES))[0].failure is None
        yield site


@pytest.mark.parametrize("edits", [EDITS, COLD_EDITS], ids=["in place", "cold"])
def test_a_rebuild_equals_a_cold_build(project, site, tmp_path, edits):
    _, first_folder = rebuild(site, project)
    for edit in edits:
        apply(project, edit)
        outcome, folder = rebuild(site, project)

        settings = load_settings(start=project.root)
        cold = build(Project(settings), settings.select([]), tmp_path / "cold", strict=False)
        published = files_in(tmp_path / "cold/default")
        assert differing(files_in(folder), published) == [".docweir-output"], edit
        assert outcome == cold["default"], edit
        assert (folder == first_folder) == (edits is EDITS), edit


def test_a_rebuild_with_an_unknown_extension_equals_a_cold_build(project, tmp_path):
    project.write({**SOURCES, "conf.py": "def setup(app):\n    pass\n"})
    with LiveSite("default") as site:
        _, first_folder = rebuild(site, project)
        apply(project, {**EDITS[1], "b.rst": rst("B", "No image, and see :ref:`Setup`.")})
        outcome, folder = rebuild(site, project)

        settings = load_settings(start=project.root)
        cold = build(Project(settings), settings.select([]), tmp_path / "cold", strict=False)
        assert differing(files_in(folder), files_in(tmp_path / "cold/default")) == [
            ".docweir-output"
        ]
        assert (outcome, folder) == (cold["default"], first_folder)


def test_an_edit_of_prose_rewrites_one_page(project, site):
    _, folder = rebuild(site, project)
    revision = site.revision
    for page in ("index", "book", "a", "b", "c"):
        (folder / f"{page}.html").unlink()

    assert site.revision == revision
    apply(project, EDITS[0])
    rebuild(site, project)

    assert {path.stem for path in folder.glob("*.html")} == {"book", "genindex", "search"}


def test_a_broken_source_keeps_the_last_site(project, site):
    outcome, folder = rebuild(site, project.write({"c.rst": b"caf\xe9"}))
    assert "c.rst:1: not UTF-8" in outcome.failure
    assert "Capybara" in (folder / "c.html").read_text()

    outcome, folder = rebuild(site, project.write({"c.rst": rst("C", "Mended.")}))
    assert outcome.failure is None
    assert "Mended" in (folder / "c.html").read_text()


def test_an_ignored_file_is_shown_only_once_a_page_names_it(project):
    conf = "html_static_path = ['_static']\ndef setup(app): pass\n"
    project.write({"conf.py": conf, ".gitignore": "draft*\n", "_static/draft.txt": "A plan."})
    with LiveSite("default") as site:
        rebuild(site, project.write({"index.rst": rst("Home")}))
        _, folder = rebuild(site, project.write({"draft.rst": rst("Saved meanwhile")}))
        assert [name for name in files_in(folder) if "draft" in name] == []
        project.write({"index.rst": rst("Home", "`The plan <_static/draft.txt>`_")})
        _, folder = rebuild(site, project)
        assert [name for name in files_in(folder) if "draft" in name] == ["_static/draft.txt"]
