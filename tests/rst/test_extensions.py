"""What conf.py and its extensions change about a finding."""

import pytest

from sites import rst

OWN = "extensions = ['not_installed']"
INTERSPHINX = (
    "extensions = ['sphinx.ext.intersphinx']\n"
    "intersphinx_mapping = {'python': ('https://python.example.org/', None)}"
)
SECTIONS = "extensions = ['sphinx.ext.autosectionlabel']\n"
VIDEO = ".. video:: a.mp4\n   :loop:\n\n   *raw\n\n:jira:`A-1`"
TWO_SETUPS = "Setup\n-----\n\nSetup\n-----\n"
XREF, MARKUP = ["References.BrokenXref"], ["Structure.Markup"]
MISSING, DUPLICATE = ["References.MissingFile"], ["References.DuplicateId"]
# Each has conf.py, the text of a page that has the label "install", and the rules that report it.
CASES = {
    "unknown markup": ("", VIDEO, MARKUP * 2),
    "unknown markup beside extensions": (OWN, VIDEO, []),
    "a slip": ("", ".. noet:: Hot.", MARKUP),
    "a short name beside extensions": (OWN, ".. noet:: Hot.", []),
    "a slip beside extensions": (OWN, ".. warnign:: Hot.\n\n:downlaod:`a`", MARKUP * 2),
    "a longer name beside extensions": (OWN, ".. figures::\n\n:terms:`a`", []),
    "an added option": (OWN, ".. code-block::\n   :class-copy: no\n\n   x", []),
    "a slip in an option": (OWN, ".. code-block::\n   :linenso:\n\n   x", MARKUP),
    "markup from setup": ("def setup(app): app.add_role('refs', print)", ":refs:`a`", []),
    "extlinks": ("extlinks = {'docs': ('%s', None)}", ":docs:`a`", []),
    "links in an unknown directive": (OWN, ".. grid-x::\n\n   one__\n\n__ https://example.org", []),
    "a label on an unknown directive": (OWN, ".. _t:\n\n.. flat-table:: T\n\n   x\n\n:ref:`t`", []),
    "a broken label beside extensions": (OWN, ":ref:`elsewhere`", XREF),
    "another project without intersphinx": ("", ":ref:`python:tutorial`", XREF),
    "intersphinx": (INTERSPHINX, ":ref:`python:a` :doc:`python:b` :ref:`c` :term:`d`", []),
    "a slip beside intersphinx": (INTERSPHINX, ":ref:`instlal` :doc:`nowhere`", XREF * 2),
    "intersphinx by prefix only": (
        INTERSPHINX + "\nintersphinx_disabled_reftypes = ['*']",
        ":ref:`python:a` :ref:`c`",
        XREF,
    ),
    "a broken label beside a video": (OWN, ".. youtube:: abc\n\n:ref:`elsewhere`", XREF),
    "labels in docstrings": (
        "extensions = ['sphinx.ext.autodoc']",
        ".. automodule:: shapes\n\n:ref:`circles` :ref:`instlal`",
        XREF,
    ),
    "labels in notebooks": ("extensions = ['myst_nb']", ":ref:`elsewhere`", []),
    "generated pages": (
        "extensions = ['sphinx.ext.autosummary']",
        ".. autosummary::\n   :toctree: api\n\n   shapes\n\n"
        ".. toctree::\n   :glob:\n\n   api/shapes\n   generated/*\n\n:doc:`api/shapes`",
        [],
    ),
    "a missing page beside setup": ("def setup(app): pass", ".. toctree::\n\n   nowhere", MISSING),
    "titles as labels": (SECTIONS, "Set up\n------\n\n:ref:`set up`", []),
    "titles with their page": (
        SECTIONS + "autosectionlabel_prefix_document = True",
        "Set up\n------\n\n:ref:`index:Set up` :ref:`set up`",
        XREF,
    ),
    "a title twice": (SECTIONS, TWO_SETUPS, DUPLICATE),
    "a deep title twice": (SECTIONS + "autosectionlabel_maxdepth = 1", TWO_SETUPS, []),
    "a title twice, allowed": (
        SECTIONS + "suppress_warnings = ['autosectionlabel.*']",
        TWO_SETUPS + "\n:ref:`setup`",
        [],
    ),
    "an unused footnote, allowed": ("suppress_warnings = ['ref.footnote']", ".. [1] Note.", []),
}


@pytest.mark.parametrize(("conf", "text", "rules"), CASES.values(), ids=CASES)
def test_findings(project, conf, text, rules):
    project.write({"conf.py": conf, "index.rst": ".. _install:\n\n" + rst("Home", text)})
    assert [finding.rule for finding in project.lint()] == rules


def test_a_toctree_may_list_markdown_pages(project):
    index = rst("Home", ".. toctree::\n   :glob:\n\n   one.md\n   two\n   more/*\n   nowhere.md")
    project.write({"conf.py": "extensions = ['myst_parser']", "index.rst": index})
    project.write(dict.fromkeys(("one.md", "two.md", "more/three.md"), "# Title"))
    assert project.places() == ["index.rst:10:4 References.MissingFile"]


def test_templates_are_not_pages(project):
    template = "{{ name }}\n{% block x %}\n   :ref:`{{ name }}`\n"
    project.write({"conf.py": "templates_path = ['_templates']", "_templates/class.rst": template})
    assert project.write({"index.rst": rst("Home")}).lint() == []


def test_other_suffixes_are_pages(project):
    index = rst("Home", ".. toctree::\n\n   other.txt\n   nowhere")
    project.write(
        {"conf.py": "source_suffix = '.txt'", "index.txt": index, "other.txt": rst("Two")}
    )
    assert project.places() == ["index.txt:7:4 References.MissingFile"]
