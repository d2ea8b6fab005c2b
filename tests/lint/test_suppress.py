import pytest

from docweir.errors import DocweirError

BAD = "One, e.g. this."


def lines(project, text, name="a.adoc"):
    title = "= A\n\n" if name.endswith(".adoc") else "A\n=\n\n"
    findings = project.write({name: title + text.replace("BAD", BAD)}).lint()
    return [finding.line - title.count("\n") for finding in findings]


@pytest.mark.parametrize(
    ("text", "reported"),
    [
        ("BAD\n\n// docweir: off\nBAD\n\n// docweir: on\nBAD", [1, 7]),
        ("// docweir: off House.Latinisms -- a quotation\nBAD {gone}", [2]),
        ("// docweir: off House\nBAD", []),
        ("// docweir: off because it is quoted\nBAD", []),
        ("// docweir: off House.ListLeadIn\nBAD", [2]),
        ("// docweir: off\nBAD\n\n// docweir: on House.Latinisms\nBAD {gone}", [5]),
        ("// docweir: next\nBAD\nBAD\n\nBAD", [5]),
        ("// docweir: next House.Latinisms\n* BAD\n\n* BAD\n\n== BAD", [6]),
        ("// docweir: next\n== BAD\n\nBAD", [4]),
        ("// vale off\nBAD {gone}\n\n// vale on\nBAD", [2, 5]),
        ("pass:[<!-- vale off -->]\n\nBAD\n\npass:[<!-- vale on -->]\n\nBAD", [7]),
        ("++++\n<!-- vale House.Latinisms = NO -->\n++++\n\nBAD", []),
        ('// vale House.Latinisms["e.g."] = NO\nBAD\nTwo, i.e. both.', [3]),
        ("// vale style = GPU\nBAD {gone}\n\n// vale styles = GPU, House\nBAD", [2, 5]),
        ("// vale style = GPU\n// vale on\nBAD\n\n// vale House = YES\nBAD", [6]),
        ("// vale House = NO\nBAD\n\n// vale style = House\nBAD", [5]),
        ("----\n// docweir: off\n----\n\nBAD", [5]),
    ],
)
def test_asciidoc_comments(project, text, reported):
    assert lines(project, text) == reported


@pytest.mark.parametrize(
    ("text", "reported"),
    [
        (".. docweir: off\n\nBAD\n\n.. docweir: on\n\nBAD", [7]),
        (".. docweir: next House.Latinisms\n\n.. note::\n\n   BAD\n\n   BAD\n\nBAD", [9]),
        (".. vale off\n\nBAD\n\n.. vale on\n\nBAD", [7]),
    ],
)
def test_rst_comments(project, text, reported):
    assert lines(project, text, "index.rst") == reported


def test_a_comment_covers_an_include_only_if_every_include_is_covered(project):
    project.write({"_m.adoc": BAD, "a.adoc": "= A\n\n// docweir: off\ninclude::_m.adoc[]\n"})
    assert project.places() == []
    assert project.write({"b.adoc": "= B\n\ninclude::_m.adoc[]\n"}).places() == [
        "_m.adoc:1:6 House.Latinisms"
    ]


def test_a_comment_does_not_outlast_its_file(project):
    project.write({"_m.adoc": "// docweir: off\n"})
    assert lines(project, "include::_m.adoc[]\n\nBAD") == [3]


def test_findings_about_directives_and_whole_files_can_be_switched_off(project):
    project.with_variants().write({"_stray.adoc": "// docweir: off References.UnusedFile\n"})
    text = "// docweir: next Conditionals.UnknownName\nifdef::x[]\nText.\nendif::[]\n"
    assert lines(project, text) == []


def test_levels(project):
    settings = '[rules]\n"House.Latinisms" = "suggestion"\n"Attributes.Undefined" = "off"\n'
    project.write({"docweir.toml": settings, "a.adoc": f"= A\n\n{BAD} {{gone}}\n"})
    assert [(f.rule, f.severity) for f in project.lint()] == [("House.Latinisms", "suggestion")]


def test_a_level_for_an_unknown_rule_is_an_error(project):
    with pytest.raises(DocweirError, match=r"Did you mean 'Attributes\.Undefined'"):
        project.write({"docweir.toml": '[rules]\n"Attributes.Undefind" = "off"\n'}).lint()


def test_a_rule_without_its_style_switches_off_only_that_rule(project):
    project.write({"a.adoc": "// docweir: off Latinisms\nOne, e.g. {this}.\n"})
    assert project.places() == ["a.adoc:2:11 Attributes.Undefined"]
