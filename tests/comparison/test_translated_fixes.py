"""A catalogue knows a paragraph as it is typed, so a fix there costs its translation."""

import pytest

from docweir.workspace import Workspace

RULE = """\
extends: substitution
message: Use '%s'.
level: warning
action: {name: replace}
swap: {utilize: use}
"""
PAGES = {
    "a.adoc": "= A\n\nWe utilize\n*this* here.\n\nThey utilize that.\n",
    "a.rst": "A\n=\n\nWe utilize\n*this* here.\n\nThey utilize that.\n",
    "a.md": "# A\n\nWe utilize\n*this* here.\n\nThey utilize that.\n",
}
CATALOG = "locales/de/LC_MESSAGES/a.po"
ENTRY = 'msgid "We utilize *this* here."\nmsgstr "Wir nutzen *dies* hier."\n'


@pytest.fixture
def page(project):
    settings = 'styles = ["Own"]\nstyles-path = "styles"\nmarkdown = true\n'
    return project.write({"docweir.toml": settings, "styles/Own/Plain.yml": RULE})


def safe(project):
    findings = [f for f in Workspace.open(project.root).findings() if f.rule == "Own.Plain"]
    assert all(finding.fix or finding.unsafe_fix for finding in findings)
    return [bool(finding.fix) for finding in findings]


@pytest.mark.parametrize("name", PAGES)
def test_the_fix_of_a_translated_paragraph_is_unsafe(page, name):
    assert safe(page.write({name: PAGES[name]})) == [True, True]
    assert safe(page.write({CATALOG: ENTRY})) == [False, True]
    assert safe(page.write({CATALOG: "#, fuzzy\n" + ENTRY})) == [True, True]


def test_a_catalogue_that_cannot_be_read_may_translate_anything(page):
    page.write({"a.adoc": PAGES["a.adoc"], CATALOG: b'msgid "\xff"\nmsgstr "\xff"\n'})
    assert safe(page) == [False, False]


def test_the_repair_of_a_translated_paragraph_is_unsafe(project):
    catalog = 'msgid "Take one: * this * that"\nmsgstr "Nimm eins"\n'
    project.write({"conf.py": "", "a.adoc": "= A\n\nTake one:\n* this\n* that\n"})
    [finding] = project.write({"locales/de/LC_MESSAGES/a.po": catalog}).lint("Structure")
    assert (finding.fix, bool(finding.unsafe_fix)) == (None, True)
