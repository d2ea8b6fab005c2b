"""What `init` takes for a habit of the team, and not for mistakes."""

import tomllib

import pytest

from docweir.adopt import as_toml, propose

CHECK = "Structure.Markup.MalformedHeading"


def adopt(project, files):
    proposal = propose(project.write(files).root)
    project.write({"docweir.toml": as_toml(proposal)})
    return proposal, tomllib.loads(as_toml(proposal))["rules"]


def books(count, text, times):
    return {f"book{n}.adoc": "= Book\n\n" + text * times for n in range(count)}


@pytest.mark.parametrize(
    ("files", "times", "level"), [(5, 10, "warning"), (5, 9, "error"), (4, 20, "error")]
)
def test_a_slip_that_is_everywhere_becomes_a_warning(project, files, times, level):
    other = {"other.adoc": "= Other\n\nSee [the manual](https://example.org/manual).\n"}
    proposal, rules = adopt(project, books(files, "==Glazing pots\n\n", times) | other)
    assert (CHECK in rules) == any(CHECK in note for note in proposal.notes) == (level != "error")
    levels = {(f.check, f.severity) for f in project.lint("Structure.Markup")}
    assert levels == {("MalformedHeading", level), ("ForeignMarkup", "error")}


def test_dead_references_stay_errors_however_many(project):
    adopt(project, books(6, "See <<nowhere>>.\n\n", 10))
    assert {f.severity for f in project.lint("References.BrokenXref")} == {"error"}


@pytest.mark.parametrize(("is_antora", "level"), [(True, "suggestion"), (False, "warning")])
def test_a_limit_of_docweir_is_a_suggestion_beside_the_teams_own_build(project, is_antora, level):
    page = "= Kiln\n\nIt heats by asciimath:[x^2].\n"
    component = {"antora.yml": "name: kiln\nversion: ~\n", "modules/ROOT/pages/index.adoc": page}
    adopt(project, component if is_antora else {"kiln.adoc": page})
    assert [f.severity for f in project.lint("Structure.Unsupported")] == [level]


def test_unknown_roles_keep_their_level_while_conf_py_does_not_run(project):
    pages = {f"p{n}.rst": "Page\n====\n\n" + "A :glaze:`word`.\n\n" * 10 for n in range(5)}
    _, rules = adopt(project, {"conf.py": "import kiln_settings\n", "index.rst": "A\n=\n", **pages})
    assert not [name for name in rules if name.startswith("Structure.Markup")]
