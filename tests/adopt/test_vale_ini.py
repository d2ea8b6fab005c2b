"""With the settings that init takes from a .vale.ini, docweir reports what Vale reports."""

import json
import subprocess
import tomllib

import pytest

from docweir import Workspace
from docweir.adopt import as_toml, propose

RULE = "extends: existence\nmessage: No.\nlevel: warning\ntokens: [utilize]\n"
STYLES = {f"styles/{style}/{rule}.yml": RULE for style in "ABC" for rule in ("One", "Two")}
PACKAGE = "StylesPath = elsewhere\n[*]\nBasedOnStyles = C\nC.One = NO\nC.Two = suggestion\n"


@pytest.mark.needs("vale", "asciidoctor")
@pytest.mark.parametrize(
    ("ini", "package"),
    [
        ("[*]\nBasedOnStyles = A, B\nA.One = off\nA.Two = false\nB.One = yes\n", ""),
        ("[*.adoc]\nBasedOnStyles = A\nBasedOnStyles = B\n[*.adoc]\nBasedOnStyles = C\n", ""),
        ("[*]\nBasedOnStyles : A\nA.One = NO\nA.Two = 'error' ; why\n", ""),
        ("[*]\nBasedOnStyles = A\nA.One = error\nA.Two = NO\n[*.adoc]\nA.One = YES\n", ""),
        ("[*]\nBasedOnStyles = A\nB.One = error\n", PACKAGE),
    ],
    ids=["off", "merged", "colon", "sections", "package"],
)
def test_the_same_rules_run_at_the_same_levels(project, ini, package):
    project.write({**STYLES, "a.adoc": "= A\n\nWe utilize it.\n"})
    project.write({".vale.ini": f"StylesPath = styles\nMinAlertLevel = suggestion\n{ini}"})
    project.write({"styles/.vale-config/0-package.ini": package} if package else {})
    command = ["vale", "--no-global", "--no-exit", "--output=JSON", "a.adoc"]
    alerts = json.loads(subprocess.check_output(command, cwd=project.root))["a.adoc"]
    project.write({"docweir.toml": as_toml(propose(project.root))})
    assert {(f.rule, f.severity) for f in project.lint()} == {
        (alert["Check"], alert["Severity"]) for alert in alerts
    }


def adopted(project, ini, files=None, name=".vale.ini"):
    """Return what is found with init's settings, the settings, and its notes."""
    project.write({**STYLES, "a.adoc": "= A\n\nWe utilize it.\n", name: ini, **(files or {})})
    proposal = propose(project.root)
    found = Workspace.open(project.write({"docweir.toml": as_toml(proposal)}).root).findings()
    return found, tomllib.loads(as_toml(proposal)), " ".join(proposal.notes)


# These are from vale.sh, since older versions of Vale lack them or read them otherwise.
@pytest.mark.parametrize(
    ("sections", "expected"),
    [
        ("A = error\nA.Two = suggestion", {"A.One": "error", "A.Two": "suggestion"}),
        ("A = error\nA.Two = YES\nB = error", {"A.One": "error", "A.Two": "error"}),
        ("A = NO\nA.Two = YES", {"A.Two": "warning"}),
        ("A.One = NO\nA.Two = error\nB.One = YES\n[*.adoc]\nA.One = UNSET\nA.Two = UNSET\n"
         "B.One = UNSET", {"A.One": "warning", "A.Two": "warning"}),
        ("A.One = NO\nA.One = error\n[*.md]\nA.Two = error",
         {"A.One": "error", "A.Two": "warning"}),
        ("B.One = YES\n[*.adoc]\nBasedOnStyles = NONE", {}),
        ("BasedOnStyles = NONE, B\nB.Two = NO", {"B.One": "warning"}),
    ],
)  # fmt: skip
def test_levels_as_in_current_vale(project, sections, expected):
    found, _, notes = adopted(project, f"StylesPath = styles\n[*]\nBasedOnStyles = A\n{sections}\n")
    assert ({f.rule: f.severity for f in found}, notes) == (expected, "")


def test_the_least_level_and_a_file_in_the_config_folder(project):
    ini = "StylesPath = ../styles\nMinAlertLevel = warning\n[a.adoc]\nBasedOnStyles = A\n"
    found, settings, _ = adopted(project, f"{ini}A.One = suggestion\n", name=".config/vale.ini")
    assert (settings["report-level"], [f.rule for f in found]) == ("warning", ["A.Two"])


def test_files_that_vale_passes_by_are_checked_by_no_style(project):
    ini = "StylesPath = styles\nIgnoredPaths = {old,gone}/, made\n[*.adoc]\nA.One = YES\n"
    names = ("old/b", "new/old/b", "new/made/c", "new/log", "new/kept")
    files = {f"{name}.adoc": "= B\n\nWe utilize <<it>>.\n" for name in names}
    found, settings, _ = adopted(project, f"{ini}[*/log.adoc]\nBasedOnStyles =\n", files)
    assert settings["styles-exclude"] == ["new/log.adoc", "new/made/**", "new/old/**", "old/**"]
    assert [f.path for f in found if f.rule == "A.One"] == ["a.adoc", "new/kept.adoc"]
    assert sum(f.rule == "References.BrokenXref" for f in found) == len(names)


def test_a_rules_parameter(project):
    ini = "StylesPath = styles\n[*]\nBasedOnStyles = A\nA.One[ignorecase] = true\n"
    ini += "A.Two[tokens] = x\nA.Gone[max] = 1\n"
    found, _, notes = adopted(project, ini, {"a.adoc": "= A\n\nUtilize it.\n"})
    assert [f.rule for f in found] == ["A.One"]
    assert "A.Two[tokens] is left out" in notes
    assert "A.Gone[max] is left out" in notes


@pytest.mark.needs("vale")
@pytest.mark.parametrize(("most", "count"), [(2, 1), (3, 0)])
def test_a_parameter_of_a_rule_that_vale_runs(project, most, count):
    rule = "extends: occurrence\nmessage: Long.\nscope: sentence\nmax: 1\ntoken: '\\w+'\n"
    ini = f"StylesPath = styles\n[*]\nBasedOnStyles = D\nD.Length[max] = {most}\n"
    assert len(adopted(project, ini, {"styles/D/Length.yml": rule})[0]) == count


def test_a_misspelt_styles_path_is_named(project):
    _, _, notes = adopted(project, "StylesPath = stlyes\n[*]\nBasedOnStyles = Vale, A\n")
    assert (
        "'stlyes', is no folder, so these styles are left out: A. Did you mean 'styles'?" in notes
    )
