"""A name in the wrong case is missing, also where the file system would open it."""

import os

import pytest

from docweir.source import Sources


@pytest.fixture(params=["as it is", "ignoring case"])
def file_system(request, monkeypatch):
    stat = os.stat

    def stat_ignoring_case(path, **options):
        start, found, rest = os.fspath(path).rpartition(f"{os.sep}project{os.sep}")
        return stat(start + found + rest.lower() if found else path, **options)

    if request.param == "ignoring case":
        monkeypatch.setattr(os, "stat", stat_ignoring_case)


@pytest.mark.parametrize(
    ("page", "text", "right"),
    [
        ("a.adoc", "= A\n\ninclude::parts/Other.adoc[]\n", "other.adoc"),
        ("a.adoc", "= A\n\ninclude::Parts/other.adoc[]\n", "parts"),
        ("a.adoc", "= A\n\nimage::parts/plan.SVG[Plan]\n", "plan.svg"),
        ("a.rst", "A\n=\n\n.. image:: PARTS/plan.svg\n", "parts"),
    ],
)
def test_wrong_case_is_a_finding(project, file_system, page, text, right):
    project.write({page: text, "parts/other.adoc": "Text.\n", "parts/plan.svg": "<svg/>"})
    (finding,) = project.lint("References.MissingFile")
    assert "the case of" in finding.message
    assert finding.message.endswith(f"Did you mean '{right}'?")


def test_a_file_that_is_newer_than_the_list_of_its_folder_is_found(project):
    sources = Sources(project.write({"a.txt": ""}).root)
    assert sources.locate("a.txt").state == "file"
    project.write({"b.txt": ""})
    assert sources.locate("b.txt").state == "file"
