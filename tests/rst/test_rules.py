"""The rules that span variants and pages, on rST."""

import pytest

from sites import rst

SETTINGS = """\
name-attributes = ["product"]

[variants.upstream]
attributes = { product = "Larkspur" }
site = "https://example.org/docs"

[variants.downstream]
attributes = { product = "Acme", edition = "pro" }
forbid = ["Zinnia"]
"""
LONG = "A long paragraph says a great deal, and says it at length, so that none can miss it. " * 3
BOTH, UP, DOWN = ("upstream", "downstream"), ("upstream",), ("downstream",)
# Each text starts on line 4 of its page.
CASES = [
    ("Get |edition|.", [("Attributes.Undefined", 4, 5, UP)]),
    (".. only:: edition\n\n   Get |edition|.", []),
    ("::\n\n   |edition|", [("Attributes.NotExpanded", 6, 4, DOWN)]),
    ("Get Larkspur.", [("Attributes.HardcodedName", 4, 5, BOTH)]),
    ("Get Python 3.11.", [("Attributes.HardcodedVersion", 4, 12, BOTH)]),
    (".. versionadded:: 2.1\n   Python 3.11 works.", []),
    (".. only:: upstraem\n\n   Text.", [("Conditionals.UnknownName", 4, 1, BOTH)]),
    (".. only:: upstream and edition\n\n   Text.", [("Conditionals.DeadBranch", 4, 1, ())]),
    (
        ".. only:: upstream\n\n   .. only:: downstream\n\n      Use e.g. this.",
        [("Conditionals.DeadBranch", 6, 4, ()), ("House.Latinisms", 8, 11, ())],
    ),
    (
        ".. only:: upstream\n\n   Text.\n\n.. only:: downstream\n\n   Text.",
        [("Conditionals.IdenticalBranches", 8, 1, BOTH)],
    ),
    (
        "Two\n---\n\nThree\n~~~~~\n\nOne\n===\n\n.. only:: edition\n\n   Two\n   ---\n\nLow\n~~~",
        [("Structure.SectionLevel", 18, 1, UP)],
    ),
    (
        ".. list-table::\n\n   * - A\n     - B\n   * - C\n\n     .. only:: edition\n\n        - D",
        [("Structure.IncompleteRow", 8, 4, UP)],
    ),
    (".. only:: edition\n\n   .. image:: a.png", [("References.MissingFile", 6, 4, DOWN)]),
    (".. only:: edition\n\n   Use *args.", [("Structure.Markup", 6, 8, DOWN)]),
    (
        "See :term:`seat`.\n\n.. only:: edition\n\n   .. glossary::\n\n      seat\n         One.",
        [("References.BrokenXref", 4, 5, UP)],
    ),
    ("https://example.org/docs/index.html#home", []),
    ("`It <https://example.org/docs/index.html#gone>`_", [("References.BrokenLink", 4, 1, UP)]),
    (".. _it: https://example.org/docs/gone.html", [("References.BrokenLink", 4, 9, UP)]),
    (
        ".. _a:\n\nText.\n\n.. only:: edition\n\n   .. _a:",
        [("References.DuplicateId", 10, 4, DOWN)],
    ),
    (".. only:: upstream\n\n   .. _a:\n\n   One.\n\n.. only:: edition\n\n   .. _a:\n\n   Two.", []),
    ("Ask Zinnia.", [("Variants.Leak", 4, 5, DOWN)]),
    (".. code-block:: sh\n\n   ask Zinnia", [("Variants.Leak", 6, 8, DOWN)]),
    (".. raw:: html\n\n   <b>Zinnia</b>", [("Variants.Leak", 6, 7, DOWN)]),
    (".. index:: single: Zinnia", [("Variants.Leak", 4, 20, DOWN)]),
    (".. meta::\n   :description: Ask Zinnia.", [("Variants.Leak", 5, 22, DOWN)]),
    (".. own-card:: Ask Zinnia", [("Variants.Leak", 4, 19, DOWN)]),
    (".. Zinnia\n\n.. _Zinnia:\n\n.. only:: upstream\n\n   Ask Zinnia.", []),
    (f"{LONG}\n\n{LONG}", [("Content.Duplicate", 6, 1, BOTH)]),
    ("For this you must:\n\n* Act.", [("House.ListLeadIn", 4, 10, BOTH)]),
    ("Example::\n\n   code", [("House.ExampleLeadIn", 4, 1, BOTH)]),
    (
        ".. docweir: next House.Latinisms\n\n* One, e.g. this.\n\n* Two, e.g. so.\n\nSo e.g. not.",
        [("House.Latinisms", 10, 4, BOTH)],
    ),
    (
        ".. docweir: off\n\nUse *args, e.g. so.\n\n.. docweir: on\n\n|x|",
        [("Attributes.Undefined", 10, 1, BOTH)],
    ),
    (
        ".. vale off\n\nUse e.g. so.\n\n.. vale on\n\nSo e.g. not.",
        [("House.Latinisms", 10, 4, BOTH)],
    ),
    (".. raw:: html\n\n   <!-- vale off -->\n\nUse e.g. so.", []),
    (
        ".. note::\n\n   .. docweir: next\n\n   Use e.g. so.\n\n   So e.g. not.",
        [("House.Latinisms", 10, 7, BOTH)],
    ),
    (".. docweir: next\n\n.. only:: upstraem\n\n   Use e.g. so.", []),
]


@pytest.mark.parametrize(("text", "expected"), CASES)
def test_findings(project, text, expected):
    project.write({"docweir.toml": SETTINGS, "index.rst": rst("Home", text)})
    assert [(f.rule, f.line, f.column, f.variants) for f in project.lint()] == expected


def test_a_fix_does_not_turn_a_lone_star_into_markup(project):
    project.write({"index.rst": rst("Home", "Pick one of /dev/* e.g. the first.")})
    project.run("lint", "--fix")
    assert project.places("Structure") == []


def test_a_fault_in_a_shared_include_is_one_finding(project):
    page = rst("Page", ".. include:: part.inc")
    project.with_variants().write({"a.rst": page, "b.rst": page, "part.inc": "Use *args.\n"})
    assert project.places() == ["part.inc:1:5 Structure.Markup"]
