"""The agent under each Sphinx that it supports, asked through lint."""

import json
import os
import socket
import zlib
from pathlib import Path

import pytest

from sites import rst

ENVIRONMENTS = Path(os.environ.get("DOCWEIR_TEST_SPHINXES", Path(__file__).parents[2] / ".tools"))
EXTENSION = """\
from pathlib import Path

from docutils.parsers.rst import Directive, directives
from sphinx.domains import Domain
from sphinx.roles import XRefRole


class Firing(Directive):
    required_arguments = 1
    option_spec = {"cone": directives.unchanged}

    def run(self):
        return []


class Kiln(Domain):
    name = "kiln"
    directives = {"shelf": Firing}
    roles = {"shelf": XRefRole()}


def configure(app, config):
    print("noise")
    config.rst_prolog = ".. |kiln| replace:: Kilnwright"
    config.myst_enable_extensions = {"deflist"}


def generate(app):
    folder = Path(app.srcdir, "made")
    folder.mkdir(exist_ok=True)
    label = "paid-list" if app.tags.has("downstream") else "free-list"
    (folder / "list.rst").write_text(f".. _{label}:\\n\\nList\\n====\\n")


def replace(app, name, source):
    source[0] = source[0].replace("{PAGE}", app.env.docname)


def setup(app):
    app.setup_extension("myst_parser")
    app.add_directive("firing", Firing)
    app.add_role("cone", XRefRole())
    app.add_domain(Kiln)
    app.connect("config-inited", configure, priority=100)
    app.connect("builder-inited", generate)
    app.connect("source-read", replace)
"""
CONF = """\
import os, sys
sys.path.insert(0, os.path.abspath("."))
extensions = ["kiln", "sphinx.ext.intersphinx"]
intersphinx_mapping = {"clay": ("https://clay.example.org/", "clay.inv")}
"""
RIGHT = """\
|kiln| has :cone:`6`, :kiln:shelf:`top`, :external:ref:`wedging` and :doc:`{PAGE}`.
See :ref:`wedging`, :ref:`clay:wedging`, :ref:`probe` and :doc:`made/list`.

.. firing:: slow
   :cone: 6

.. kiln:shelf:: top

.. toctree::
   :glob:

   terms
   wrong
   made/*
"""
WRONG = {
    ":ref:`nowhere-at-all`": "References.BrokenXref",
    ":ref:`clay:kneading`": "References.BrokenXref",
    ":doc:`{PAGE}-two`": "References.BrokenXref",
    ":glaze:`blue`": "UnknownRole",
    ":kiln:door:`left`": "UnknownRole",
    ".. glazing:: blue": "UnknownDirective",
    ".. tab-set::": "UnknownDirective",
    ".. firing::": "DirectiveArgument",
    ".. firing:: very slow": "DirectiveArgument",
    ".. firing:: slow\n\n   Text.": "DirectiveContent",
    ".. firing:: slow\n   :heat: 6": "DirectiveOption",
}


@pytest.fixture(params=["sphinx-7.1", "sphinx-8", "sphinx-9", "own"])
def python(request):
    folder = ENVIRONMENTS / request.param
    if request.param != "own" and not folder.is_dir():
        pytest.skip(f"needs the environment {folder}, which .ci/run makes")
    return "" if request.param == "own" else f"python = '{folder}'"


def inventory(*lines):
    header = b"# Sphinx inventory version 2\n# Project: Clay\n# Version: 1\n# zlib\n"
    return header + zlib.compress("".join(f"{line}\n" for line in lines).encode())


def test_lint_knows_what_the_extensions_add(project, python):
    project.with_variants(f"styles = []\n{python}").write(
        {
            "conf.py": CONF,
            "kiln.py": EXTENSION,
            "clay.inv": inventory("wedging std:label -1 a.html#$ Wedging"),
            "index.rst": rst("Home", RIGHT),
            "terms.md": "# Terms\n\n(probe)=\nProbe\n: It measures. See {ref}`paid-list`.\n",
            "wrong.rst": rst("Wrong", "\n\n".join(WRONG)),
        }
    )
    before = sorted(project.root.rglob("*"))
    run = project.run("lint", "--no-cache", "--format", "json")
    assert "noise" not in run.stdout + run.stderr
    assert "allows for" not in run.stderr
    assert sorted(project.root.rglob("*")) == before
    first, *others = json.loads(run.stdout)
    assert (first["path"], first["variants"]) == ("terms.md", ["upstream"])
    found = [(own["path"], own.get("check") or own["rule"], own["severity"]) for own in others]
    assert found == [("wrong.rst", name, "error") for name in WRONG.values()]


def test_lint_goes_on_without_what_is_missing_and_says_so_once(project, python):
    conf = "extensions = ['kiln_theme']\nhtml_theme = 'kiln'\n"
    page = rst("Home", ".. glazing:: blue\n\n.. warnign:: Hot.")
    project.with_variants(f"styles = []\n{python}").write({"conf.py": conf, "index.rst": page})
    run = project.run("lint")
    assert run.stderr.count("kiln, kiln_theme are not installed") == 1
    assert "'python'" in run.stderr
    assert "warnign" in run.stdout
    assert "glazing" not in run.stdout


def test_no_inventory_is_fetched(project, python):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/"
        conf = (
            "extensions = ['sphinx.ext.intersphinx']\n"
            f"intersphinx_mapping = {{'clay': ('{address}', None)}}\n"
            "def setup(app):\n"
            "    import contextlib, urllib.request\n"
            "    with contextlib.suppress(OSError):\n"
            f"        urllib.request.urlopen('{address}', timeout=2)\n"
        )
        page = rst("Home", ":ref:`wedging` :ref:`clay:wedging`\n\n.. glazing:: blue")
        project.write({"docweir.toml": python, "conf.py": conf, "index.rst": page})
        assert project.places("References", "Structure") == ["index.rst:6:1 Structure.Markup"]
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_sphinx_reads_the_pages_and_their_docstrings(project, python):
    conf = "import sys\nsys.path += ['.']\nextensions = ['sphinx.ext.autodoc', 'myst_parser']\n"
    body = ".. only:: upstream\n\n   .. autofunction:: kiln.fire\n\n.. toctree::\n\n   terms"
    project.with_variants(f"styles = []\n{python}").write(
        {
            "conf.py": conf,
            "kiln.py": 'def fire():\n    """Fire it.\n\n    See\n    :ref:`cooling`.\n    """\n',
            "index.rst": rst("Home", body),
            "terms.md": "# Terms\n\nSee\n{any}`nothing`.\n",
        }
    )
    found = [(f["path"], f["line"], *f["variants"]) for f in project.findings("--sphinx")]
    assert found == [("kiln.py", 5, "upstream"), ("terms.md", 4, "upstream", "downstream")]
