"""docweir's own driver, sidebar and patches give the files that plain Sphinx gives."""

import os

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
        print("loop:", "plain" if (app.doctreedir / "environment.pickle").exists() else "own")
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


def test_duplicate_labels_are_reported_whichever_process_reads_them(project):
    pages = {f"p{n}.rst": ".. _same:\n\n" + rst(f"Page {n}", "Text.\n\n" * 300) for n in range(6)}
    project.write(pages)

    run = build(project, "--no-lint", env={**os.environ, "DOCWEIR_JOBS": "3"})

    assert run.stderr.count("duplicate label same") == 5
