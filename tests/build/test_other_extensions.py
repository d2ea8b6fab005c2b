"""A project's own extensions work as they do under plain Sphinx."""

from sites import build, differing, everything_in, files_in, rst, sphinx_build, toctree

API = {
    "conf.py": """\
import os, sys
sys.path.insert(0, os.getcwd())
extensions = ["docweir.sphinxext"]
extensions += [f"sphinx.ext.{name}" for name in ("autosummary", "viewcode", "napoleon")]
templates_path = ["templates"]
""",
    ".gitignore": "generated/\n",
    "tool.py": 'def run(speed):\n    """Run.\n\n    Args:\n        speed: How fast.\n    """\n',
    "templates/unused.rst": "{{ fullname }}\n",
    "index.rst": rst("Home", ".. autosummary::\n   :toctree: generated\n\n   tool.run"),
}
# Stands in for an extension that adds a format, as MyST does.
NOTES_FORMAT = """\
from sphinx.parsers import RSTParser

class Notes(RSTParser):
    supported = ("notes",)

def setup(app):
    app.add_source_suffix(".notes", "notes")
    app.add_source_parser(Notes)
"""


def test_generated_pages_are_built_although_git_ignores_them(project, tmp_path):
    build(project.write(API), "--no-lint", "--out", tmp_path)
    sphinx_build(project, "-W", ".", tmp_path / "plain")

    own = files_in(tmp_path / "default")
    assert b"How fast." in own["generated/tool.run.html"]
    assert "_modules/tool.html" in own
    assert "templates/unused.html" not in own
    assert differing(own, files_in(tmp_path / "plain")) == [
        ".buildinfo",
        ".docweir-files",
        ".docweir-output",
    ]


def test_each_variant_reads_what_its_own_extension_wrote(project):
    extension = """\
def write(app):
    name = app.config.docweir_variant
    (app.srcdir / "edition.rst").write_text(f":orphan:\\n\\nWritten for {name}.\\n")

def setup(app):
    app.connect("builder-inited", write)
"""
    conf = "import os, sys\nsys.path.insert(0, os.getcwd())\nextensions = ['editions']"
    project.with_variants().write({"conf.py": conf, "editions.py": extension, "a.rst": rst("A")})

    build(project, "--no-lint")

    for name in ("upstream", "downstream"):
        assert f"Written for {name}." in project.read(f"_build/html/{name}/edition.html")


def test_pages_of_another_format_follow_the_variant(project):
    hidden = ".. only:: downstream\n\n   .. toctree::\n\n      zebra\n"
    project.with_variants().write(
        {
            "conf.py": NOTES_FORMAT,
            "index.rst": rst("Home", toctree("shared") + hidden),
            "shared.notes": rst("Shared notes"),
            "zebra.notes": rst("Zebra"),
        }
    )

    assert "warning" not in build(project, "--no-lint").stderr

    assert "shared notes" in everything_in(project.root / "_build/html/upstream")
    assert "zebra" not in everything_in(project.root / "_build/html/upstream")
    assert "zebra.html" in files_in(project.root / "_build/html/downstream")
