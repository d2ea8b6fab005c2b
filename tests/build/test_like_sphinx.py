"""docweir's own driver, sidebar and patches give the files that plain Sphinx gives."""

import os
import re

import pytest

from sites import PNG, build, differing, files_in, rst, sphinx_build, toctree

SITE = {
    "conf.py": 'project = "Manual"\nextensions = ["docweir.sphinxext"]\nnumfig = True\n',
    "index.rst": rst(
        "Manual",
        toctree("self", "a/index", "Other <https://example.org/x>", options=":caption: One & two")
        + toctree("Renamed <b/deep/page>", "spaced näme", "genindex", options=":hidden:")
        + toctree("numbered", options=":numbered:"),
    ),
    "a/index.rst": rst("A", toctree("one", "two", "/b/twice") + "See :ref:`far` and :term:`pod`."),
    "a/one.rst": rst("One ``code``", toctree("/b/twice") + ".. image:: pic.png\n   :width: 9\n"),
    "a/two.rst": rst("Two", "Text.\n\n")
    + rst("Second title", ".. index:: gadget\n\n* a\n\n  #. b"),
    "a/pic.png": PNG,
    "b/pic.png": PNG + b" ",
    "b/twice.rst": rst("Twice", ".. figure:: pic.png\n\n   Caption\n\n:download:`it <pic.png>`"),
    "b/deep/page.rst": ".. _far:\n\n" + rst("Deep", ".. glossary::\n\n   pod\n      A unit."),
    "spaced näme.rst": rst("Spaced", '"Quoted" [#]_\n\n.. [#] Note.\n\n.. code:: c\n\n   int a;'),
    "numbered.rst": rst("Numbered", "Part\n----\n\n==  ==\na   b\n==  ==\n\n:x: y\n\nterm\n  def"),
    "code.rst": ":orphan:\n\n"
    + "".join(
        f".. code-block:: c\n   {option}\n\n   int a;\n   int b;\n\n"
        for option in ("", ":linenos:", ":emphasize-lines: 1", ":emphasize-lines: 2", "")
    ),
    "alone.rst": ":orphan:\n\n" + rst("Alone", ".. c:function:: int f(int a)\n\n:c:func:`f`"),
}


@pytest.mark.parametrize(("builder", "jobs"), [("html", "1"), ("html", "3"), ("dirhtml", "2")])
def test_same_files_as_plain_sphinx(project, tmp_path, builder, jobs):
    project.write(SITE)
    sphinx_build(project, "-b", builder, ".", tmp_path / "plain")
    environment = {**os.environ, "DOCWEIR_JOBS": jobs}
    build(project, "--no-lint", "--format", builder, "--out", tmp_path, env=environment)

    own, plain = files_in(tmp_path / "default"), files_in(tmp_path / "plain")

    assert differing(own, plain) == [".buildinfo", ".docweir-files", ".docweir-output"]


PROBE = """
def setup(app):
    def report(*_):
        from docutils.statemachine import StateMachine
        print("loop:", "own" if "load_indexer" in vars(app.builder) else "plain")
        print("states:", StateMachine.add_states.__module__)
    app.connect("build-finished", report)
"""


def test_the_plain_switch_gives_the_same_site_without_the_patches(project, tmp_path):
    book = "= Book\n\n== Part\n\nSee xref:alone.rst[].footnote:[A note.]\n"
    project.write({**SITE, "conf.py": SITE["conf.py"] + PROBE, "book.adoc": book})
    fast = build(project, "--no-lint", "--out", tmp_path / "fast")
    environment = {**os.environ, "DOCWEIR_PLAIN_SPHINX": "1"}
    plain = build(project, "--no-lint", "--out", tmp_path / "plain", env=environment)

    assert "loop: own\nstates: docweir.patches" in fast.stderr
    assert "loop: plain\nstates: docutils.statemachine" in plain.stderr
    assert differing(files_in(tmp_path / "fast"), files_in(tmp_path / "plain")) == []


def both_loops(project, tmp_path):
    """Build with each loop, and return the files and what was reported."""
    results = []
    for name, switch in (("own", {"DOCWEIR_JOBS": "3"}), ("plain", {"DOCWEIR_PLAIN_SPHINX": "1"})):
        run = build(project, "--no-lint", "--out", tmp_path / name, env={**os.environ, **switch})
        warnings = [line for line in run.stderr.splitlines() if "warning:" in line]
        results.append((files_in(tmp_path / name / "default"), warnings))
    (own, own_warnings), (plain, plain_warnings) = results
    assert (differing(own, plain), own_warnings) == ([], plain_warnings)
    return own


# It does what real ones do, and says that it is safe in forks, as they do.
EXTENSION = """
from docutils import nodes
read, written = [], []

def count(app, doctree):
    read.append(app.env.docname)
    doctree += nodes.paragraph("", f"Read after {len(read)}.")

def context(app, page, template, context, doctree):
    written.append(page)
    plain, builder = context["toctree"], app.builder
    context["toctree"] = lambda **options: plain(**options).replace('href="', 'href="/root/')
    seen = len(written), len(builder.images), len(builder.indexer.freeze()["docnames"])
    seen += ((app.doctreedir / "environment.pickle").is_file(),)
    context["body"] = context.get("body", "") + f"<p>Written after {seen}.</p>"

def setup(app):
    app.connect("doctree-read", count)
    app.connect("html-page-context", context)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
"""
BUILDER = """
from sphinx.builders.html import StandaloneHTMLBuilder

class Builder(StandaloneHTMLBuilder):
    def write_documents(self, names):
        super().write_documents(names)
        (self.outdir / "pages.txt").write_text(" ".join(sorted(names)))

def setup(app):
    app.add_builder(Builder, override=True)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
"""


@pytest.mark.parametrize("code", [EXTENSION, BUILDER], ids=["listeners", "a builder"])
def test_both_loops_give_the_same_site_with_an_unknown_extension(project, tmp_path, code):
    conf = "import os, sys\nsys.path.insert(0, os.getcwd())\nextensions = ['own']\n"
    files = both_loops(project.write({**SITE, "conf.py": conf, "own.py": code}), tmp_path)
    assert b'href="/root/' in files["index.html"] or b"a/one a/two" in files["pages.txt"]


CLEANS_UP = """
def setup(app):
    app.connect("doctree-read", lambda *_: 1 / 0)
    app.connect("build-finished", lambda app, error: print("cleaned up after", bool(error)))
"""


def test_an_extension_hears_that_the_build_failed(project):
    project.write({"conf.py": CLEANS_UP, "index.rst": rst("Home")})
    assert build(project, "--no-lint", status=1).stderr.count("cleaned up after True") == 1


def test_what_forks_have_read_is_in_the_order_of_the_pages(project, tmp_path):
    text = ".. todo:: Task {0}\n\n.. py:function:: m{0}.run()\n\n" + "Text.\n\n" * 100
    pages = {f"p{n}.rst": rst(f"Page {n}", text.format(n)) for n in range(8)}
    home = toctree("p*", options=":glob:") + ".. todolist::\n\n:py:func:`.run`"
    conf = "extensions = ['sphinx.ext.todo']\ntodo_include_todos = True\n"
    project.write({**pages, "index.rst": rst("Home", home), "conf.py": conf})
    index = both_loops(project, tmp_path)["index.html"].decode()
    assert re.findall(r"Task (\d)", index) == list("01234567")
    assert "p0.html#m0.run" in index


SHORTCUTS = """
from docweir.patches import hooks
import sphinx.builders.html, furo

def setup(app):
    {}
    def report(*_):
        print("asked:", hooks.affect_reading(app), hooks.affect_writing(app, furo))
    app.connect("build-finished", report)
"""


@pytest.mark.parametrize(
    ("code", "reading", "writing"),
    [
        ("app.setup_extension('sphinx_design'); app.add_css_file('a.css')", False, False),
        ("app.setup_extension('sphinx_inline_tabs')", True, True),
        ("app.add_role('own', lambda *_: ([], []))", True, False),
        ("furo._compute_navigation_tree = lambda context: ''", False, True),
        ("sphinx.builders.html.StandaloneHTMLBuilder.get_target_uri = lambda *_: ''", False, True),
    ],
)
def test_shortcuts_are_kept_from_unknown_code_alone(project, code, reading, writing):
    project.write({"conf.py": SHORTCUTS.format(code), "index.rst": rst("Home")})
    assert f"asked: {reading} {writing}" in build(project, "--no-lint").stderr


def test_duplicate_labels_are_reported_whichever_process_reads_them(project):
    pages = {f"p{n}.rst": ".. _same:\n\n" + rst(f"Page {n}", "Text.\n\n" * 300) for n in range(6)}
    project.write(pages)

    run = build(project, "--no-lint", env={**os.environ, "DOCWEIR_JOBS": "3"})

    assert run.stderr.count("duplicate label same") == 5
