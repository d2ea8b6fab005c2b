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
