"""`docweir rename id`, for IDs of every spelling and in books of any length."""

import sys

import pytest

from docweir import Workspace
from docweir.refactor import rename_id
from refactor.helpers import do, redirects


@pytest.fixture(autouse=True)
def one_process(monkeypatch):
    monkeypatch.setenv("DOCWEIR_JOBS", "1")


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.rst", ".. _sec:glaze:\n\nA\n=\n\nSee :ref:`sec:glaze` and :ref:`it <sec:glaze>`.\n"),
        ("a.rst", ".. _`sec:glaze`:\n\nA\n=\n\nSee :std:ref:`sec:glaze`.\n"),
        ("a.md", "(sec:glaze)=\n# A\n\nSee {ref}`sec:glaze` and [it](#sec:glaze).\n"),
        ("a.md", "(sec:glaze)=\n# A\n\n```{eval-rst}\nSee :ref:`sec:glaze`.\n```\n"),
        ("a.adoc", "= A\n\n[[sec:glaze]]\n== B\n\nSee <<sec:glaze>> and xref:sec:glaze[].\n"),
    ],
)
def test_a_label_with_a_colon(project, path, text):
    project.with_variants("markdown = true").write({path: text})
    do(project, rename_id, "sec:glaze", "sec:coat")
    assert project.read(path) == text.replace("glaze", "coat")


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.adoc", "= A\n\nifdef::downstream[]\n[#paid]\n== B\n\nSee <<paid>>.\nendif::[]\n"),
        ("a.rst", "A\n=\n\n.. only:: downstream\n\n   .. _paid:\n\n   See :ref:`it <paid>`.\n"),
        ("a.md", "# A\n\n```{only} downstream\n(paid)=\nSee {ref}`it <paid>`.\n```\n"),
    ],
)
def test_an_id_that_only_one_variant_has(project, path, text):
    project.with_variants("markdown = true").write({path: text})
    do(project, rename_id, "paid", "plans")
    assert project.read(path) == text.replace("paid", "plans")
    assert redirects(project) == {"a#paid": "a#plans"}


def calls(project, sections):
    """Count the calls in the index and the refactoring, less those of the proof."""
    parts = (f"[#s{n}]\n== S{n}\n\nSee <<s0>> and <<s{n}>>.\n\n" for n in range(sections))
    workspace = Workspace.open(project.write({"a.adoc": "= A\n\n" + "".join(parts)}).root)
    count = 0

    def note(frame, event, _):
        nonlocal count
        file = frame.f_code.co_filename.replace("\\", "/")
        count += ("docweir/index/" in file or "docweir/refactor/" in file) and "proof" not in file

    sys.setprofile(note)
    try:
        rename_id(workspace, "s0", "start")
    finally:
        sys.setprofile(None)
    return count


def test_the_work_grows_in_line_with_the_book(project):
    assert calls(project, 200) < 4.5 * calls(project, 50)


def test_named_links_of_rst_follow_their_label_and_keep_their_text(project):
    page = (
        "A\n=\n\n.. _{0}:\n\nCoats\n-----\n\nSee {1}, {2}, `it <{0}_>`_ and other_, "
        "not ``glaze_``::\n\n   glaze_ = 1\n\n.. _other: {0}_\n"
    )
    elsewhere = "B\n=\n\nSee glaze_.\n\n.. _glaze: https://example.org\n"
    project.write({"a.rst": page.format("glaze", "glaze_", "`Glaze`_"), "b.rst": elsewhere})
    do(project, rename_id, "glaze", "coat")
    assert project.read("a.rst") == page.format("coat", "`glaze <coat_>`__", "`Glaze <coat_>`__")
    assert project.read("b.rst") == elsewhere


def test_a_named_link_that_the_title_answers_to_stays(project):
    page = "A\n=\n\n.. _{0}:\n\nThe glaze\n---------\n\nSee `the glaze`_ and :ref:`{0}`.\n"
    project.write({"a.rst": page.format("the glaze")})
    do(project, rename_id, "the glaze", "coat")
    assert project.read("a.rst") == page.format("coat")


def test_a_named_link_follows_in_a_translation(project):
    catalog, path = 'msgid "See {0}."\nmsgstr "Siehe {0}."\n', "locales/de/LC_MESSAGES/a.po"
    page = "A\n=\n\n.. _glaze:\n\nCoats\n-----\n\nSee glaze_.\n"
    project.write({"a.rst": page, "conf.py": "", path: catalog.format("glaze_")})
    do(project, rename_id, "glaze", "coat")
    assert project.read(path) == catalog.format("`glaze <coat_>`__")
