"""`lint --sphinx` reports what only the project's Sphinx knows, once and in its place."""

import json

import pytest

from docweir.checks.from_sphinx import SphinxWarns
from repositories import Repository

XREF = "References.BrokenXref"
AUTODOC = "import sys\nsys.path.insert(0, '.')\nextensions = ['sphinx.ext.autodoc']\n"
REMOTE = """\
extensions += ["sphinx.ext.intersphinx"]
intersphinx_mapping = {"clay": ("https://clay.example.org/", None)}
"""
INDEX = "Guide\n=====\n\n.. automodule:: kiln\n   :members:\n"
KILN = '''\
"""Kilns.

.. _from-code:

Heat
----
"""


class Kiln:
    """A kiln."""

    def fire(self):
        """
        Fire it.

        Read the rules first, and
        then :ref:`cooling`.
        """
'''


@pytest.fixture
def site(tmp_path):
    files = {"conf.py": AUTODOC, "index.rst": INDEX, "kiln.py": KILN}
    return Repository(tmp_path / "site").write({"docweir.toml": "styles = []\n", **files})


def found(site, *arguments):
    findings = site.findings("--sphinx", *arguments)
    return [(f["path"], f["line"], f["column"], f["rule"], f["severity"]) for f in findings]


def test_each_cause_is_one_finding_at_its_place(site):
    page = "\nSee :ref:`from-code`, and\nthen :ref:`gone` or\n:ref:`gone`, and *open.\n"
    site.with_variants("styles = []").write({"index.rst": INDEX + page})
    site.replace("kiln.py", "A kiln.", "A kiln.\n\n    It is *hot.\n    ")
    findings = site.findings("--sphinx")
    assert [(f["path"], f["line"], f["column"], f["rule"]) for f in findings] == [
        ("index.rst", 8, 6, XREF),
        ("index.rst", 9, 1, XREF),
        ("index.rst", 9, 18, "Structure.Markup"),
        ("kiln.py", 13, 11, "Structure.Markup"),
        ("kiln.py", 21, 14, XREF),
    ]
    assert {(f["severity"], *f["variants"]) for f in findings} == {
        ("error", "upstream", "downstream")
    }


def test_a_docstring_that_napoleon_rewrites_keeps_its_lines(site):
    code = '''\
def fire(size, fuel):
    """Fire it.

    Args:
        size (int): How large.
        fuel (str): What **burns.

    Mind
    these:
        one
    and two.
    """
'''
    site.write({"conf.py": AUTODOC + "extensions += ['sphinx.ext.napoleon']\n", "kiln.py": code})
    assert [place[1:3] for place in found(site)] == [(6, 26), (10, 9)]


def test_sphinx_settles_what_lint_guesses(site):
    page = "\nSee :ref:`from-code`, :ref:`from-coda`\nand :any:`other`.\n\n.. _from-cove:\n\nA\n-\n"
    site.write({"index.rst": INDEX + page})
    assert [(f["column"], f["severity"]) for f in site.findings()] == [(5, "warning")]
    assert found(site, "index.rst") == [
        ("index.rst", 7, 23, XREF, "error"),
        ("index.rst", 8, 5, XREF, "error"),
    ]


def test_the_findings_stay_after_a_fix_and_reach_the_ci_formats(site):
    site.write({"index.rst": f"{INDEX}\nIt has:\n- One\n- Two\n"})
    run = site.run("lint", "--sphinx", "--fix", "--format", "github")
    assert (run.returncode, run.stdout.count("::error")) == (1, 1)
    assert "file=kiln.py,line=18" in run.stdout
    assert "It has:\n\n- One" in site.read("index.rst")


def test_docweirs_own_syntax_causes_nothing(site):
    index = """\
Guide to |edition|
==================

See :ref:`from-book`, :doc:`book` and :ref:`on-|edition|`.

.. only:: Paid-Plan

   .. _twice:

   See :ref:`the prices <prices>`.

   .. autofunction:: kiln.paid

.. only:: not paid_plan

   .. _twice:

   Free.

.. _on-pro:
.. _on-home:

Editions
--------

.. code-block:: sh
   :substitutions:

   get |edition|

.. list-table::

   * - a

   .. only:: paid

      * - b

.. toctree::

   book
   prices
   notes
"""
    settings = """\
styles = []
[variants.paid]
attributes = { edition = "pro", paid-plan = "" }
[variants.free]
attributes = { edition = "home" }
exclude = ["prices.rst"]
"""
    site.write(
        {
            "docweir.toml": settings,
            "conf.py": AUTODOC + "extensions += ['myst_parser']\n",
            "index.rst": index,
            "book.adoc": "= Book\n\n[#from-book]\n== Part\n\nText.\n",
            "prices.rst": ".. _prices:\n\nPrices\n======\n",
            "notes.md": "# Notes\n\n{{ edition }}: [a](book.adoc#from-book), [b](#from-book).\n",
            "kiln.py": 'def paid():\n    """See :ref:`prices`, :ref:`from-book`, :doc:`book`."""\n',
        }
    )
    assert found(site) == []


def test_a_remote_inventory_makes_a_reference_uncertain(site):
    page = "\nSee :ref:`clay:wedging`, :class:`pathlib.Path` and :class:`kiln.Oven`.\n"
    site.write({"conf.py": f"{AUTODOC}{REMOTE}nitpicky = True\n", "index.rst": INDEX + page})
    run = site.run("lint", "--sphinx", "--format", "json")
    assert [(f["path"], f["line"], f["severity"]) for f in json.loads(run.stdout)] == [
        ("index.rst", 7, "warning"),
        ("kiln.py", 18, "warning"),
    ]
    assert "Not checked: 2 references to other projects." in run.stderr


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("conf.py", "import sys", "import sys\nsuppress_warnings = ['ref.ref']"),
        ("docweir.toml", "[]", f'[]\n[rules]\n"{XREF}" = "off"'),
        ("kiln.py", "class Kiln", "# docweir: off BrokenXref\nclass Kiln"),
    ],
)
def test_a_finding_can_be_switched_off(site, name, old, new):
    assert found(site.replace(name, old, new)) == []


def test_since_keeps_the_new_findings_and_knows_a_label_that_moved_into_code(site):
    label = "\n.. _moved:\n\nMoved\n-----\n"
    site.branch({"index.rst": f"{INDEX}\nSee :ref:`moved`.\n{label}"})
    site.replace("index.rst", label, "").replace("kiln.py", "from-code", "moved")
    site.replace("kiln.py", "A kiln.", "A :ref:`new` kiln.")
    assert [f for f in found(site, "--since", "main") if f[3] == XREF] == [
        ("kiln.py", 11, 10, XREF, "error")
    ]


def test_what_extensions_write_is_undone(site):
    conf = AUTODOC + "extensions += ['sphinx.ext.autosummary']\n"
    index = "Guide\n=====\n\n.. autosummary::\n   :toctree: api\n\n   kiln.Kiln.fire\n"
    before = set(site.write({"conf.py": conf, "index.rst": index}).root.rglob("*"))
    assert found(site, "--no-cache", "kiln.py") == [("kiln.py", 18, 14, XREF, "error")]
    assert set(site.root.rglob("*")) == before


def test_other_warnings_have_a_rule_of_their_own(site):
    site.write({"index.rst": SphinxWarns.bad})
    assert found(site) == [("index.rst", 4, 1, SphinxWarns.name, "warning")]


def test_a_missing_extension_is_named_and_makes_findings_uncertain(site):
    conf = AUTODOC + "extensions += ['not_installed_here']\n"
    site.write({"conf.py": conf, "index.rst": f"{INDEX}\n.. theirs::\n"})
    run = site.run("lint", "--sphinx", "--format", "json")
    assert [(f["path"], f["severity"]) for f in json.loads(run.stdout)] == [("kiln.py", "warning")]
    assert "not_installed_here" in run.stderr


def test_a_crash_is_one_message(site):
    conf = "def setup(app):\n    app.connect('doctree-read', lambda *_: 1 / 0)\n"
    run = site.write({"conf.py": conf}).run("lint", "--sphinx")
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (2, "", 1)
    assert "index.rst: Sphinx" in run.stderr
    assert "ZeroDivisionError" in run.stderr


def test_what_lint_finds_in_markdown_is_not_repeated(site):
    page = (
        "# Guide\n\n```{include} gone.md\n```\n\nSee [notes].\n\n"
        "[notes]: https://example.org/2\n\n[notes]: https://example.org/1\n"
    )
    conf = "extensions = ['myst_parser']\n"
    site.write({"conf.py": conf, "index.rst": "Home\n====\n\n.. toctree::\n\n   a\n", "a.md": page})
    assert [(line, rule, level) for _, line, _, rule, level in found(site)] == [
        (3, "References.MissingFile", "error"),
        (10, "References.DuplicateId", "warning"),
    ]
