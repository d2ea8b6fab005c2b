"""A project's own rules, and the options of any rule."""

import re
from pathlib import Path

import pytest

from docweir import DocweirError

MANUAL = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")
PAGE_RULE, PROJECT_RULE = re.findall(r"```python\n(from docweir.plugins.*?)```", MANUAL, re.DOTALL)
SETTINGS = 'plugins = ["checks/team.py"]\n'
LONG = "= One two three four five six seven eight nine\n\nText.\n"


def with_plugin(project, code, settings=""):
    files = {"docweir.toml": SETTINGS + settings, "checks/team.py": code, "guide.adoc": LONG}
    return project.write(files)


@pytest.mark.parametrize("start", ["", "\ufeff"])
def test_one_file_makes_a_rule(project, start):
    with_plugin(project, start + PAGE_RULE.replace("\n", "\r\n" if start else "\n"))
    [finding] = project.findings()
    assert (finding["rule"], finding["severity"], finding["column"]) == (
        "Team.LongHeading",
        "warning",
        3,
    )
    assert "Team.LongHeading" in project.run("rules").stdout


def test_a_rule_may_need_the_whole_project(project):
    with_plugin(project, PROJECT_RULE).write({"other.adoc": "= Other\n\n[#Bad_ID]\n== Part\n"})
    assert project.places("Team") == ["other.adoc:3:1 Team.IdSpelling"]


@pytest.mark.parametrize("table", ['options."Team.LongHeading"', "options.Team.LongHeading"])
def test_options_reach_the_rule(project, table):
    assert with_plugin(project, PAGE_RULE, f"[{table}]\nmost-words = 9\n").places() == []


def test_levels_and_comments_apply(project):
    with_plugin(project, PAGE_RULE, '[rules]\n"Team.LongHeading" = "error"\n')
    assert [finding.severity for finding in project.lint()] == ["error"]
    assert project.write({"guide.adoc": "// docweir: off Team\n" + LONG}).lint() == []


def test_the_cache_follows_the_plugin(project):
    assert with_plugin(project, PAGE_RULE).lint(use_cache=True)
    assert not with_plugin(project, PAGE_RULE.replace("= 8", "= 80")).lint(use_cache=True)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('[options."Team.LongHeading"]\nmost-wrds = 1', "Did you mean 'most-words'"),
        ('[options."Team.LongHeading"]\nmost-words = "few"', "wrong value for .*most-words"),
        ('[options."Team.LongHeadin"]\nmost-words = 1', r"unknown rule .* in \[options\]"),
        ('[options."Content.Duplicate"]\nx = 1', "'Content.Duplicate' has no options"),
        ('[options."House.Latinisms"]\nx = 1', "House.Latinisms.*unknown key 'x'"),
    ],
)
def test_wrong_options_are_named(project, settings, message):
    with pytest.raises(DocweirError, match=message):
        with_plugin(project, PAGE_RULE, settings).lint()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(PageRule):", "(PageRule)", r"team.py:\d+: SyntaxError"),
        (
            "from docweir.plugins",
            "from nowhere",
            r"team.py:1: ModuleNotFoundError.*cannot be loaded",
        ),
        ("(PageRule)", "", "team.py: the plugin has no rule"),
        ('"Team.LongHeading"', '"Long"', "LongHeading needs a name like"),
        ('"Team.LongHeading"', '"House.Latinisms"', "already a rule 'House.Latinisms'"),
        (".split()", ".splt()", r"team.py:\d+: AttributeError.*Team.LongHeading failed on guide"),
        ("heading.span,", "None,", "needs a Span, not NoneType"),
        ("yield self.problem", "yield print", "must yield Problem"),
        ("def check", "def chek", "has no method check"),
    ],
)
def test_a_plugin_that_fails_is_named_with_the_cause(project, old, new, message):
    with pytest.raises(DocweirError, match=message):
        with_plugin(project, PAGE_RULE.replace(old, new)).lint()
