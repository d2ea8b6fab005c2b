"""`-a`, for attributes that live outside the documentation."""

import pytest

BOOK = "= Guide\n:release: old\n\nGet {release} {edition}.\n\nifdef::upstream[Forum.]\n"


def test_it_wins_over_the_settings_and_the_documents(project):
    project.with_variants().write({"a.adoc": BOOK, "b.rst": "B\n=\n\nGet |release|.\n"})
    given = ("-a", "Release=4.2=x", "-a", "edition=Free", "-a", "upstream!", "--variant=upstream")
    shown = project.run("show", "a.adoc", *given).stdout
    assert "Get 4.2=x Free." in shown
    assert "Forum" not in shown
    assert "Get 4.2=x." in project.run("show", "b.rst", *given).stdout


def test_the_cache_tells_runs_with_other_attributes_apart(project):
    project.write({"a.adoc": "= A\n\nGet {release}.\n"})
    assert project.findings("-a", "release=4.2") == []
    assert [finding["rule"] for finding in project.findings()] == ["Attributes.Undefined"]


def test_the_build_gets_them(project):
    project.write({"a.adoc": "= A\n\nGet {release}.\n"})
    assert project.run("build", "-a", "release=<4.2>").returncode == 0
    assert "Get &lt;4.2&gt;." in project.read("_build/html/default/a.html")


@pytest.mark.parametrize("argument", ["=1", "a b=1", "a=1\n2"])
def test_a_wrong_one_is_refused(project, argument):
    run = project.run("lint", "-a", argument)
    assert run.returncode == 2
    assert "attribute" in run.stderr
    assert "Traceback" not in run.stderr
