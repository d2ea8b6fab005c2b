"""Each input of a result, changed alone, is noticed by the cache."""

import os
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from docweir.lint import cache, lint
from docweir.project import Project
from docweir.settings import load_settings
from docweir.settings.overrides import with_attributes
from docweir.source import git

RULE = "extends: existence\nmessage: No.\ntokens: [{}]\n"
RAW_RULE = RULE + "scope: raw\n"
STYLE = 'styles-path = "s"\nstyles = ["T"]\n'
FORBID = '[variants.a]\nforbid = ["Lark"]\n'
BRANCHES = "ifdef::one[]\nA, e.g. B.\nendif::[]\n\nifdef::two[]\nC, i.e. D.\nendif::[]\n"
# The files at first, and the change.
CHANGES = {
    "a page": ({"a.adoc": "= A\n"}, {"a.adoc": "= A\n\n{x}\n"}),
    "an outline": ({"a.adoc": "= A\n"}, {"a.adoc": "= A\n\nendif::[]\n"}),
    "the settings": (
        {"docweir.toml": "", "a.adoc": "= A\n\n{x}\n"},
        {"docweir.toml": '[attributes]\nx = "y"\n'},
    ),
    "conf.py": (
        {"conf.py": "", "index.rst": "A\n=\n\n|x|\n"},
        {"conf.py": "rst_prolog = '.. |x| replace:: y'"},
    ),
    "a rule": (
        {"docweir.toml": STYLE, "s/T/R.yml": RULE.format("one"), "a.adoc": "= A\n\nJust two.\n"},
        {"s/T/R.yml": RULE.format("two")},
    ),
    "a file that a raw rule reads": (
        {"docweir.toml": STYLE, "s/T/R.yml": RAW_RULE.format("two"), "a.adoc": "= A\n"},
        {"a.adoc": "= A\n\n// two\n"},
    ),
    "a file that only a rule reads": (
        {"docweir.toml": FORBID, "a.adoc": "= A\n\nimage::a.svg[A]\n", "a.svg": "<svg/>"},
        {"a.svg": "<svg><text>Lark</text></svg>"},
    ),
    "an attribute file, for every rST page": (
        {
            "docweir.toml": 'attribute-files = ["_a.adoc"]',
            "_a.adoc": "",
            **dict.fromkeys(("index.rst", "b.rst"), "A\n=\n\n|x|\n"),
        },
        {"_a.adoc": ":x: y\n"},
    ),
    "a name in another book": (
        {
            "docweir.toml": 'name-attributes = ["n"]',
            "a.adoc": "= A\n\nGet Acme.\n",
            "b.adoc": "= B",
        },
        {"b.adoc": "= B\n:n: Acme\n\nGet {n}.\n"},
    ),
    "which branches are hidden": (
        {"a.adoc": "= A\n:one:\n\ninclude::_m.adoc[]\n", "_m.adoc": BRANCHES},
        {"a.adoc": "= A\n:two:\n\ninclude::_m.adoc[]\n"},
    ),
    "a file that becomes a book": (
        {"a.adoc": "= A\n\nifdef::x[]\ninclude::m.adoc[]\nendif::[]\n", "m.adoc": "= M\n\n{x}\n"},
        {"a.adoc": "= A\n"},
    ),
    "the format that includes a file": (
        {"a.adoc": "= A\n\ninclude::p.txt[]\n", "index.rst": "B\n=\n", "p.txt": "endif::[]\n"},
        {"a.adoc": "= A\n", "index.rst": "B\n=\n\n.. include:: p.txt\n"},
    ),
    "a component's version": (
        {
            "antora.yml": "name: shop\nversion: '1'\n",
            "modules/ROOT/pages/index.adoc": "= A\n\nxref:2@index.adoc[]\n",
        },
        {"antora.yml": "name: shop\nversion: '2'\n"},
    ),
}


@pytest.fixture(autouse=True)
def in_one_process(monkeypatch):
    monkeypatch.setenv("DOCWEIR_JOBS", "1")


@pytest.mark.parametrize(("files", "change"), CHANGES.values(), ids=CHANGES)
def test_a_change_to_a_file(project, files, change):
    before = project.write(files).lint(use_cache=True)
    assert project.write(change).lint(use_cache=True) == project.lint() != before


OTHER_SETTINGS = {
    "attributes": lambda settings: with_attributes(settings, {"x": "y"}),
    "source": lambda settings: replace(settings, source="docs"),
    "attribute files": lambda settings: replace(settings, attribute_files=("_a.adoc",)),
}


@pytest.mark.parametrize("change", OTHER_SETTINGS.values(), ids=OTHER_SETTINGS)
def test_a_setting_that_comes_from_no_file(project, change):
    page = "A\n=\n\n|x|\n\n.. image:: /a.png\n"
    project.write({"docs/index.rst": page, "docs/a.png": "", "_a.adoc": ":x: y\n"})
    settings = load_settings(start=project.root)
    before, other = lint(Project(settings)), change(settings)
    assert lint(Project(other)) == lint(Project(other), use_cache=False) != before


def test_another_branch_as_a_component_s_version(project):
    page = {"modules/ROOT/pages/index.adoc": "= A\n\nxref:two@index.adoc[]\n"}
    project.write({"antora.yml": "name: shop\nversion: true\n", **page})
    git.run(project.root, "init", "--initial-branch=one")
    before = project.lint(use_cache=True)
    git.run(project.root, "symbolic-ref", "HEAD", "refs/heads/two")
    assert project.lint(use_cache=True) == project.lint() != before


def test_an_edit_of_docweir_that_keeps_a_file_s_size(monkeypatch):
    before, stat = cache._code_digest.__wrapped__(), os.stat

    def later(path, **options):
        status = stat(path, **options)
        return SimpleNamespace(st_size=status.st_size, st_mtime_ns=status.st_mtime_ns + 1)

    with monkeypatch.context() as patch:
        patch.setattr(os, "stat", lambda p, **k: (later if p == cache.__file__ else stat)(p, **k))
        assert cache._code_digest.__wrapped__() != before


@pytest.mark.parametrize("name", ["markdown_it_py", "myst_parser", "pyyaml", "any_other"])
def test_another_release_of_a_library(monkeypatch, tmp_path, name):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / f"{name}-1.0.dist-info").mkdir()
    before = cache._code_digest.__wrapped__()
    (tmp_path / "other.txt").touch()
    assert cache._code_digest.__wrapped__() == before
    (tmp_path / f"{name}-1.0.dist-info").rename(tmp_path / f"{name}-1.1.dist-info")
    assert cache._code_digest.__wrapped__() != before
