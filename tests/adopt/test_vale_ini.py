"""With the settings that init takes from a .vale.ini, docweir reports what Vale reports."""

import json
import subprocess

import pytest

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
        ("[*]\nBasedOnStyles : A\nA.One = NO\nA.One = error\nA.Two = 'error' ; why\n", ""),
        ("[*]\nBasedOnStyles = A\nA.One = error\nA.Two = NO\n[*.adoc]\nA.One = YES\n", ""),
        ("[*]\nBasedOnStyles = A\nC.One = error\n", PACKAGE),
    ],
    ids=["off", "merged", "first value", "sections", "package"],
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
