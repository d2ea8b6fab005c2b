"""The examples in the rule reference are true, and every fix converges and breaks nothing."""

from collections import Counter
from pathlib import Path

import pytest

from docweir.lint import load_rules
from docweir.lint.fix import fix_all
from docweir.settings import load_settings
from docweir.workspace import Workspace

ROOT = Path(__file__).parents[2]
RULES = load_rules(load_settings(ROOT / "docweir.toml")).described
del RULES["References.LostAnchor"]  # Its examples need git; see changes/test_lost_anchors.py.
del RULES["Structure.SphinxWarning"]  # Its examples need --sphinx; see lint/test_sphinx.py.
each_rule = pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
FIXING = {"House.Latinisms", "House.ExampleLeadIn", "Conditionals.Malformed"}


def example(project, rule, text):
    project.with_variants('styles = ["House", "GPU"]')
    return project.write({rule.example_file: text, **rule.example_context})


@each_rule
def test_the_bad_example_is_reported(project, rule):
    assert {f.rule for f in example(project, rule, rule.bad).lint()} == {rule.name}


@each_rule
def test_the_good_example_is_quiet(project, rule):
    assert rule.good
    assert example(project, rule, rule.good).lint() == []


@each_rule
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_fixes_converge_and_add_no_finding(project, rule, line_end):
    before = example(project, rule, rule.bad.replace("\n", line_end)).lint()
    result = Workspace.open(project.root, use_cache=False).lint()
    fixed = fix_all(result, result.findings, unsafe=True)
    unfixable = Counter(
        finding.rule for finding in before if not (finding.fix or finding.unsafe_fix)
    )
    assert Counter(finding.rule for finding in fixed.remaining) == unfixable
    assert fixed.count or rule.name not in FIXING
    for data in fixed.after.values():
        assert data.count(b"\n") == data.count(line_end.encode())


def test_the_rule_reference_is_current(project):
    run = project.run("rules", "--markdown", cwd=ROOT)
    assert run.stdout == (ROOT / "docs/rules.md").read_text(encoding="utf-8"), "run `make docs`"
