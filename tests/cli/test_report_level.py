"""`report-level` hides findings from reports and fixes, but never one that fails the run."""

import pytest

from docweir import Workspace
from docweir.report import FORMATS

RULE = "extends: substitution\nmessage: Use %s.\nlevel: {}\nswap: {{{}}}\n"


@pytest.fixture
def guide(project):
    return project.write(
        {
            "docweir.toml": 'styles-path = "s"\nstyles = ["Own"]\nreport-level = "warning"\n',
            "s/Own/Loud.yml": RULE.format("warning", "utilize: use"),
            "s/Own/Quiet.yml": RULE.format("suggestion", "commence: start"),
            "guide.adoc": "= Guide\n\nWe utilize it.\n\nThey commence it.\n",
        }
    )


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_hides_them_and_counts_them(guide, format):
    run = guide.run("lint", "--format", format)
    assert "Use use." in run.stdout
    assert "Use start." not in run.stdout
    assert "Below the report level: 1 suggestion." in run.stdout + run.stderr


@pytest.mark.parametrize(
    ("options", "rules"),
    [
        ("--report-level suggestion", ["Own.Loud", "Own.Quiet"]),
        ("--report-level error", []),
        ("--report-level error --fail-on warning", ["Own.Loud"]),
        ("--fail-on suggestion", ["Own.Loud", "Own.Quiet"]),
    ],
)
def test_the_flag_wins_and_what_fails_is_shown(guide, options, rules):
    assert [finding["rule"] for finding in guide.findings(*options.split())] == rules


def test_only_what_is_reported_is_fixed(guide):
    run = guide.run("lint", "--fix")
    assert (guide.root / "guide.adoc").read_text() == "= Guide\n\nWe use it.\n\nThey commence it.\n"
    assert "Fixed 1 finding. No findings. Below the report level: 1 suggestion.\n" in run.stdout


def test_the_python_api_follows_the_setting(guide):
    assert [finding.rule for finding in Workspace.open(guide.root).findings()] == ["Own.Loud"]
