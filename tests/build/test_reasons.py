"""What only a build can tell of the files that a variant publishes."""

from textwrap import indent

from docweir.project.static_files import static_files
from sites import PNG, build, everything_in, files_in, rst, toctree

VARIANTS = '[variants.free]\nexclude = ["**/paid/**"]\n[variants.paid]\n'
WRITER = """
import subprocess, sys
from pathlib import Path

def write(app):
    Path(app.srcdir, "by-setup.rst").write_text(":orphan:\\n\\nwombat\\n")
    Path(app.srcdir, "_static/by-setup.txt").write_text("numbat")

def setup(app):
    app.connect("builder-inited", write)

subprocess.run([sys.executable, "-c", "open('by-tool.rst', 'w').write(':orphan:\\\\n\\\\nbilby')"])
html_static_path = ["_static"]
"""


def test_an_ignored_page_is_published_if_the_build_wrote_it_or_a_page_names_it(project):
    ignored = "by-*\nearlier*\napi/\ndraft.rst\n"
    listing = toctree("earlier") + toctree("api/*", "notes/*", options=":glob:")
    project.write({".gitignore": ignored, "conf.py": WRITER, "index.rst": rst("Home", listing)})
    project.write({"earlier.rst": rst("Dingo", toctree("earlier-too")), "_static/a.txt": ""})
    project.write({"earlier-too.rst": rst("Emu"), "api/a.rst": rst("Galah")})
    project.write({"notes/a.rst": rst("Notes"), "notes/draft.rst": rst("Quokka")})
    project.write({"earlier-unnamed.rst": rst("Quokka"), "_static/by-hand.txt": "quokka"})
    project.write({"draft.rst": b".. only:: never\n\n   .. include:: caf\xe9.rst\n"})
    build(project, "--no-lint")
    site = everything_in(project.root / "_build")
    words = "wombat", "numbat", "bilby", "dingo", "emu", "galah", "quokka"
    assert [word for word in words if word not in site] == ["quokka"]


def test_autosummary_pages_stay_in_a_second_build_and_follow_conditions(project):
    conf = 'import sys\nsys.path.append(".")\nextensions = ["sphinx.ext.autosummary"]\n'
    listing = ".. autosummary::\n   :toctree: api\n\n   tool.wombat\n\n"
    listing += ".. only:: never\n\n   .. autosummary::\n      :toctree: api\n\n      tool.quokka"
    project.write({"conf.py": conf.replace('"."', "__file__[:-7]"), ".gitignore": "api/\n"})
    project.write({"tool.py": 'def wombat():\n    "Digs."\ndef quokka():\n    "Smiles."\n'})
    project.write({"index.rst": rst("Home", listing)})
    for _ in range(2):
        build(project)
        assert "Digs." in project.read("_build/html/default/api/tool.wombat.html")
        assert "quokka" not in everything_in(project.root / "_build")


def test_an_excluded_logo_template_theme_file_or_link_is_left_out(project):
    conf = 'html_logo = "paid/quokka.svg"\ntemplates_path = ["paid/templates"]\n'
    conf += 'html_theme, html_theme_path = "own", ["themes"]\n'
    uses = ":download:`Key <paid/link.txt>`\n\n.. literalinclude:: paid/link.txt"
    project.write({"docweir.toml": VARIANTS, "conf.py": conf, "index.rst": rst("Home", uses)})
    project.write({"paid/quokka.svg": "<svg/>", "key.txt": "quokka"})
    project.write({"paid/templates/page.html": "quokka", "themes/own/static/paid/a.txt": "quokka"})
    project.write({"themes/own/theme.toml": '[theme]\ninherit = "basic"\n'})
    (project.root / "paid/link.txt").symlink_to("../key.txt")
    run = build(project, "--no-lint", "--variant", "free")
    assert "html_logo in conf.py names 'paid/quokka.svg'" in run.stderr
    assert "quokka" not in everything_in(project.root / "_build")


def test_an_extension_that_reads_an_excluded_file_stops_the_build(project):
    project.write({"docweir.toml": VARIANTS, "conf.py": 'extensions = ["sphinx.ext.graphviz"]\n'})
    project.write({"index.rst": rst("Home", ".. graphviz:: paid/a.dot"), "paid/a.dot": "graph {}"})
    run = project.run("build", "--no-lint", "--variant", "free")
    assert run.returncode != 0
    assert "'paid/a.dot' is left out of this variant" in run.stderr
    assert not (project.root / "_build/html/free").exists()


def test_a_markdown_page_with_the_stem_of_an_excluded_one_includes_nothing_excluded(project):
    settings = 'markdown = true\n[variants.free]\nexclude = ["billing.md"]\n[variants.paid]\n'
    project.write({"docweir.toml": settings, "billing.md": "# Billing\n\nquokka\n"})
    project.write({"faq/billing.md": "# Questions\n\n```{include} ../billing.md\n```\n"})
    build(project, "--no-lint", "--variant", "free", "--format", "text")
    assert "quokka" not in everything_in(project.root / "_build")


def test_an_export_copies_only_the_files_that_its_books_show(project):
    page = "= Shop\n\nSee xref:paid/a.adoc[].\n\nimage::paid/a.svg[]\n\nimage::b.svg[]\n"
    project.write(
        {"docweir.toml": f'antora = ["."]\n{VARIANTS}', "antora.yml": "name: a\nversion: ~"}
    )
    project.write({"modules/ROOT/pages/index.adoc": page, "modules/paid/pages/a.adoc": "= quokka"})
    project.write({"modules/ROOT/images/paid/a.svg": "quokka", "modules/ROOT/images/b.svg": "emu"})
    build(project, "--no-lint", "--variant", "free", "--format", "adoc")
    exported = everything_in(project.root / "_build")
    assert "emu" in exported
    assert "quokka" not in exported


def test_a_static_file_that_only_another_variant_names_is_left_out(project):
    def image(name):
        return f".. image:: /s/{name}\n   :alt: A\n\n"

    hidden = ["shot.png", "in-css.png", "in-conf.png", "in-theme.png", "both.png"]
    text = "".join(map(image, hidden)) + '.. raw:: html\n\n   <video src="_static/a/demo.mp4">\n\n'
    text += "Edit ``_static/custom.css``.\n"
    home = toctree("paid/a") + image("both.png") + ".. only:: paid\n\n" + indent(text, "   ")
    conf = 'html_static_path = ["s"]\nsocial_card = "_static/in-conf.png"\n'
    conf += 'html_theme, html_theme_path = "own", ["themes"]\n'
    project.write({"docweir.toml": VARIANTS, "conf.py": conf, "index.rst": rst("Home", home)})
    project.write({"paid/a.rst": rst("Paid", ":download:`Prices <../s/prices.csv>`")})
    project.write({"themes/own/theme.toml": '[theme]\ninherit = "basic"\n'})
    project.write({"themes/own/banner.html": '<img src="_static/in-theme.png">'})
    names = {*hidden, "a/demo.mp4", "prices.csv", "unnamed.png"}
    project.write({f"s/{name}": PNG for name in names})
    project.write({"s/custom.css": "h1 { background: url(in-css.png) }"})
    build(project, "--no-lint")
    free, paid = (
        set(files_in(project.root / f"_build/html/{v}/_static")) for v in ("free", "paid")
    )
    assert paid >= {*names, "custom.css"}
    assert paid - free == {"shot.png", "a/demo.mp4", "prices.csv"}


NAMED_INDIRECTLY = {
    "docweir.toml": """
[variants.free]
attributes = { sheet = "_static/by-value.pdf", edition = "free", assets = "_static" }
[variants.paid]
attributes = { sheet = "_static/by-value.pdf", edition = "paid", assets = "_static", paid = "" }
""",
    "conf.py": 'html_static_path = ["_static"]\nextensions = ["myst_parser"]\n',
    "index.rst": rst("Home", ".. only:: paid\n\n   See |sheet|.\n\n   .. include:: parts/a.inc"),
    "parts/a.inc": ".. include:: parts/b.inc\n\n.. raw:: html\n   :file: /parts/c.html\n",
    "parts/b.inc": ".. image:: /_static/included.png\n",
    "parts/c.html": '<img src="_static/raw.png">',
    "parts/d.inc": ".. image:: /_static/both.png\n",
    "guide.md": "# Guide\n\n[Terms](_static/{{ edition }}/terms.pdf)\n\n"
    "```{eval-rst}\n.. include:: parts/d.inc\n```\n",
    "book.adoc": "= Book\n:imagesdir: {assets}/shots\n\nifdef::paid[]\n"
    "link:{assets}/linked.pdf[Prices]\n\nimage::shot.png[Shot]\nendif::[]\n",
}


def test_a_static_file_that_hidden_text_names_by_an_attribute_or_an_include_is_left_out(project):
    shared = {"both.png", "unnamed.png"}
    paid = {"by-value.pdf", "included.png", "raw.png", "linked.pdf", "shots/shot.png"}
    names = {*shared, *paid, "free/terms.pdf", "paid/terms.pdf"}
    opened = project.write(NAMED_INDIRECTLY | {f"_static/{n}": PNG for n in names}).open()

    def published(variant):
        values = {"html_static_path": ["_static"]}
        files = static_files(opened, opened.settings.variant(variant), values, lambda path: False)
        return {file.name for file in files}

    assert published("free") == {*shared, "free/terms.pdf"}
    assert published("paid") == {*shared, *paid, "paid/terms.pdf"}


def test_a_byte_order_mark_of_a_template_reaches_no_page(project):
    page = (
        '\ufeff{% extends "!page.html" %}{% block extrahead %}{% include "a.html" %}{% endblock %}'
    )
    project.write({"conf.py": 'templates_path = ["t"]', "index.rst": rst("Home")})
    project.write({"t/page.html": page.encode(), "t/a.html": '\ufeff<meta name="a">'.encode()})
    build(project)
    html = (project.root / "_build/html/default/index.html").read_bytes()
    assert b'<meta name="a">' in html
    assert "\ufeff".encode() not in html
