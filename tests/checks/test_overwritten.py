import pytest

NAMES = ":mesh: Service Mesh\n:docs: the manual\n"
TESTS_IT = "ifdef::mesh[]\nSidecars follow.\nendif::[]\n"


def lines(project, module, names=NAMES, settings="", head=""):
    book = f"= A\ninclude::_names.adoc[]\n{head}\ninclude::_m.adoc[]\n"
    project.write({"a.adoc": book, "_names.adoc": names, "_m.adoc": module})
    findings = project.write({"docweir.toml": settings}).lint("Attributes.Overwritten")
    return [f"{finding.path}:{finding.line}" for finding in findings]


@pytest.mark.parametrize(
    ("module", "expected"),
    [
        (f":mesh:\n\n{TESTS_IT}\n:!mesh:\n", ["_m.adoc:1"]),
        (f"{TESTS_IT}\nifdef::docs[:Mesh!:]\n", ["_m.adoc:5"]),
        (f":is-mesh:\n\n{TESTS_IT}\n:!is-mesh:\n", []),
        (":mesh:\n\nUse {mesh}.\n", []),
        (f":mesh: Other Mesh\n\n{TESTS_IT}\n:!mesh:\n", []),
        (f"////\n:mesh:\n////\n\n{TESTS_IT}", []),
    ],
    ids=["set", "unset", "own name", "never tested", "a variable", "a comment"],
)
def test_a_module_that_takes_shared_text_for_a_flag(project, module, expected):
    assert lines(project, module) == expected


def test_the_text_can_come_from_the_settings(project):
    module = f":mesh:\n\n{TESTS_IT}"
    assert lines(project, module, "", '[attributes]\nmesh = "Service Mesh"') == ["_m.adoc:1"]
    assert lines(project, module, "", "[attributes]\nmesh = true") == []
    assert lines(project, module, ":mesh: true\n") == []


def test_a_book_may_switch_shared_text_off(project):
    assert lines(project, TESTS_IT, head=":!mesh:\n") == []
    assert lines(project, TESTS_IT, head=":mesh:\n") == ["a.adoc:3"]


def test_text_in_another_book_is_no_collision(project):
    project.write({"b.adoc": "= B\n:mesh: Service Mesh\n\nUse {mesh}.\n"})
    assert lines(project, f":mesh:\n\n{TESTS_IT}", "") == []
