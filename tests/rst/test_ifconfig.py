"""`ifconfig`, decided by the values that conf.py has in each variant."""

import pytest

from docweir.formats.rst_myst import ifconfig
from sites import rst

VALUES = {"edition": "full", "level": 2, "parts": ["api"], "flags": {"beta": False}}
SETTINGS = """
[variants.free]
forbid = ["Acme Cloud"]

[variants.paid]
"""
CONF = """
extensions = ["sphinx.ext.ifconfig"]
edition = "full" if tags.has("paid") else "basic"

def setup(app):
    app.add_config_value("edition", "", "env")
    app.add_config_value("beta", False, "env")
"""


@pytest.mark.parametrize(
    "expression",
    [
        "edition == 'full'",
        "edition in ('basic', 'trial')",
        "not flags['beta'] and 'api' in parts",
        "1 < level <= 2 or missing",
        "edition.upper().startswith('FU') and len(parts) > 1",
        "flags.get('new') is None",
    ],
)
def test_an_expression_comes_out_as_in_python(expression):
    assert ifconfig.decide(expression, VALUES) is bool(eval(expression, {}, VALUES))


@pytest.mark.parametrize("expression", ["builder == 'html'", "9**9**9", "open('x')", "level < 'a'"])
def test_other_expressions_are_left_to_sphinx(expression):
    assert ifconfig.decide(expression, VALUES) is None


@pytest.mark.parametrize(
    ("expression", "rules"),
    [
        ("edition == 'full'", []),
        ("beta", []),
        ("edition != 'full'", ["Variants.Leak"]),
        ("builder == 'html'", ["Variants.Leak"]),
        ("edition = 'full'", ["Conditionals.Malformed"]),
    ],
)
def test_text_is_judged_in_the_variants_that_show_it(project, expression, rules):
    page = rst("Home", f".. ifconfig:: {expression}\n\n   Ask Acme Cloud.")
    project.write({"docweir.toml": SETTINGS, "conf.py": CONF, "index.rst": page})
    assert [finding.rule for finding in project.lint()][:1] == rules


def test_text_that_no_variant_shows_is_still_checked(project):
    page = rst("Home", ".. ifconfig:: beta\n\n   Use a node, e.g. a laptop.")
    project.write({"docweir.toml": SETTINGS, "conf.py": CONF, "index.rst": page})
    assert [(f.rule, f.variants) for f in project.lint()] == [("House.Latinisms", ())]
