"""Nothing that a variant lacks is in its output, and the same sources give the same bytes."""

import os
import shutil

import pytest

from conftest import Folder
from sites import PNG, build, differing, everything_in, files_in, rst, sphinx_build, toctree

SOURCES = {
    "docweir.toml": """\
source = "docs"

[variants.open]
attributes = { product = "Larkspur" }
exclude = ["paid/**", "priced.adoc", "static/paid", "zebraextra.css"]

[variants.paid]
attributes = { product = "Zebraproduct", paid = "" }
""",
    "conf.py": """\
extensions = ["docweir.sphinxext"]
html_copy_source = True
html_static_path = ["docs/static"]
html_extra_path = ["docs/zebraextra.css"]
""",
    "docs/index.rst": rst(
        "About |product|",
        toctree("book", "paid/plans", "Zebraentry <priced>")
        + toctree("paid/more*", options=":glob:")
        + """\
.. Zebracomment

.. |icon| image:: zebraicon.png
.. |plan| replace:: Zebrasubstitution

.. note::

   Shared.

   .. only:: paid

      Zebranote |icon| |plan|.

.. only:: paid

   .. _zebralabel:

   Zebraheading
   ------------

   .. index:: zebraindex

   .. image:: zebrapicture.png

   :download:`Get it <zebrafile.txt>`

   .. toctree::

      zebrahidden
""",
    ),
    "docs/book.adoc": """\
= Book of {product}

// Zebracomment
Shared.

ifdef::paid[]
[id="zebraid"]
== Zebrasection

image::zebradiagram.png[A diagram]
endif::[]
""",
    "docs/priced.adoc": "= Zebraprices\n\nText.\n",
    "docs/paid/plans.rst": rst("Zebraplans"),
    "docs/paid/more.rst": rst("Zebramore"),
    "docs/zebrahidden.rst": rst("Zebrahidden"),
    "docs/zebrapicture.png": PNG,
    "docs/zebradiagram.png": PNG,
    "docs/zebraicon.png": PNG,
    "docs/static/shared.css": "/* Sharedstyle */",
    "docs/static/paid/zebra.css": "",
    "docs/zebraextra.css": "",
    "docs/zebrafile.txt": "Zebracontent",
}
FORMATS = ["html", "dirhtml", "singlehtml", "epub", "latex", "text", "texinfo", "json", "adoc"]


@pytest.mark.parametrize("format", FORMATS)
def test_no_leak_and_the_same_bytes_anywhere(project, tmp_path, format):
    run = build(project.write(SOURCES), "--format", format)
    moved = Folder(tmp_path / "else where")
    shutil.copytree(project.root, moved.root, dirs_exist_ok=True, ignore=lambda *_: ["_build"])
    for path in moved.root.rglob("*"):
        os.utime(path, (1e9, 1e9))
    environment = {**os.environ, "DOCWEIR_JOBS": "4", "TZ": "XYZ-23"}
    build(moved, "--no-lint", "--format", format, env=environment)

    out = project.root / "_build" / format
    assert "warning" not in run.stderr
    assert "zebra" not in everything_in(out / "open")
    assert "larkspur" in everything_in(out / "open")
    assert "zebrasection" in everything_in(out / "paid")
    assert "larkspur" not in everything_in(out / "paid")
    if format == "html":
        assert "sharedstyle" in everything_in(out / "open")
        assert {"_static/paid/zebra.css", "zebraextra.css"} < files_in(out / "paid").keys()
    assert differing(files_in(out), files_in(moved.root / "_build" / format)) == []


@pytest.mark.parametrize("doctrees", [[], ["-d", "_build/doctrees"]])
def test_plain_sphinx_leaves_nothing_of_the_variant_before(project, doctrees):
    project.write(SOURCES)
    arguments = ["-W", "-c", ".", *doctrees, "docs", "_build/site"]

    sphinx_build(project, "-D", "docweir_variant=paid", *arguments)
    assert "zebraheading" in everything_in(project.root / "_build/site")
    sphinx_build(project, *arguments)

    assert "zebra" not in everything_in(project.root / "_build/site")
    assert "Larkspur" in project.read("_build/site/book.html")


def test_read_the_docs_passes_the_folder_of_conf_py(project):
    project.write(SOURCES)

    sphinx_build(project, "-W", "-d", "_build/doctrees", "-D", "language=en", ".", "_build/site")

    assert "Book of Larkspur" in project.read("_build/site/book.html")


def test_plain_sphinx_follows_a_change_of_settings(project):
    arguments = ["-W", "-d", "_build/doctrees", ".", "_build/site"]
    sphinx_build(project.write(SOURCES), *arguments)

    project.write({"docweir.toml": SOURCES["docweir.toml"].replace("Larkspur", "Foxglove")})
    sphinx_build(project, *arguments)

    assert "larkspur" not in everything_in(project.root / "_build/site")


def test_plain_sphinx_names_the_variants(project):
    run = sphinx_build(project.write(SOURCES), "-D", "docweir_variant=pad", ".", "out", status=2)

    assert "Did you mean 'paid'?" in run.stderr
