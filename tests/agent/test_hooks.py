"""Pages that a `source-read` hook changes."""

from hypothesis import given
from hypothesis import strategies as st

from docweir import Workspace
from docweir.formats.rst_myst.hooks import edits_between
from sites import rst

CONF = """\
extensions = ["myst_parser"]
def replace(app, name, source):
    source[0] = source[0].replace("{e.g.}", "a\\nlong kiln").replace("{BAD}", "Kilns, e.g. this")
    if name == "index":
        source[0] = ".. _top:\\n\\n" + source[0]
def setup(app):
    app.connect("source-read", replace)
"""
TEXTS = st.text("ab {}\n", max_size=30)


@given(TEXTS, TEXTS)
def test_the_edits_give_the_changed_text(old, new):
    text = old
    for start, gone, come in reversed(edits_between(old, new)):
        assert text.startswith(gone, start)
        text = text[:start] + come + text[start + len(gone) :]
    assert text == new


def test_findings_and_fixes_stay_at_the_typed_places(project):
    text = "Use {e.g.} with a probe, e.g. this one.\n\n{BAD} one.\n\n"
    page = rst("Home", f"{text}See :ref:`top`.\n\n.. toctree::\n\n   more")
    project.write({"conf.py": CONF, "index.rst": page.replace("\n", "\r\n")})
    project.write({"more.md": f"\ufeff# More\n\n{text}"})
    found = [(f.path, f.line, f.column, bool(f.fix)) for f in project.lint()]
    assert found == [
        ("index.rst", 4, 26, True),
        ("index.rst", 6, 1, False),
        ("more.md", 3, 26, True),
        ("more.md", 5, 1, False),
    ]
    project.run("lint", "--fix")
    assert "Use {e.g.} with a probe, for example" in project.read("index.rst")
    assert "{BAD} one." in project.read("more.md")


def test_unsaved_text_keeps_the_changes_and_a_save_asks_again(project):
    project.write({"conf.py": CONF, "index.rst": rst("Home", "{BAD} one. See :ref:`top`.")})
    workspace = Workspace.open(project.root)
    assert [finding.line for finding in workspace.findings()] == [4]
    edited = rst("Home", "First.\n\n{BAD} one. See :ref:`top`.\n\n{BAD} two.")
    workspace.update("index.rst", edited)
    assert [finding.line for finding in workspace.findings()] == [6]
    project.write({"index.rst": edited})
    workspace.discard("index.rst")
    assert [finding.line for finding in workspace.findings()] == [6, 8]
