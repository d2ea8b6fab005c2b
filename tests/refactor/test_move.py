"""`docweir move` follows every way to name a file, or refuses."""

import pytest

from docweir import Workspace
from docweir.refactor import Refusal, move, move_all, rename_id
from refactor.books import FILES
from refactor.helpers import do, redirects, refused, snapshot

INDEX = "Home\n====\n\n.. toctree::\n\n   wheel\n"
WHEEL = ".. _spin:\n\nWheel\n=====\n\nText.\n"


@pytest.fixture
def site(project, monkeypatch):
    monkeypatch.setenv("DOCWEIR_JOBS", "1")
    return project.write({"index.rst": INDEX, "wheel.rst": WHEEL, "img/logo.png": b"\x89PNG"})


@pytest.mark.parametrize(
    ("conf", "old", "new", "changed"),
    [
        ('é = "é"; html_logo = "img/logo.png"', "img/logo.png", "mark.png", "img/logo.png"),
        ('if tags:\n    html_favicon = "img/logo.png"', "img", "pictures", "img"),
        ('html_static_path = ["img"]\nhtml_css_files = ["logo.png"]', "img", "static", "img"),
        ('html_extra_path = []\nhtml_extra_path.append("img/")', "img", "extra", "img"),
        ('exclude_patterns = ["img/*.png"]', "img", "pictures", "img"),
        ('man_pages = [("wheel", "spin", "", "", 1)]', "wheel.rst", "a/b.rst", "wheel"),
        ('html_sidebars = {"wheel": []}', "wheel.rst", "a/b.rst", "wheel"),
    ],
)
def test_what_conf_py_names_follows(site, conf, old, new, changed):
    do(site.write({"conf.py": conf}), move, old, new)
    assert site.read("conf.py") == conf.replace(changed, new.removesuffix(".rst"))


def test_a_file_of_the_theme_follows_inside_the_static_folder_only(site):
    conf = 'html_static_path = ["img"]\nhtml_theme_options = {"light_logo": "logo.png"}\n'
    refused(site.write({"conf.py": conf}), move, "img/logo.png", "logo.png", "to be in 'img'")
    do(site, move, "img/logo.png", "img/new/mark.png")
    assert site.read("conf.py") == conf.replace("logo.png", "new/mark.png")


@pytest.mark.parametrize(
    ("conf", "old", "reason"),
    [
        ('import os\nhtml_logo = os.path.join("img", "logo.png")', "img/logo.png", "whole path"),
        ('import os\nhtml_static_path = [os.path.abspath("img")]', "img", "whole path"),
        ('rst_prolog = ".. |a| image:: /img/logo.png"', "img", "'rst_prolog' in conf.py names"),
        ('release = open("VERSION").read()', "VERSION", "reads or imports 'VERSION'"),
        ('import sys\nsys.path.append("ext")\nextensions = ["own"]', "ext", "reads or imports"),
        ("", "index.rst", "is the home page"),
    ],
)
def test_what_conf_py_needs_and_does_not_spell_is_refused(site, conf, old, reason):
    site.write({"conf.py": conf, "VERSION": "1", "ext/own.py": "def setup(app): pass\n"})
    refused(site, move, old, "home.rst" if old == "index.rst" else "other", reason)


def test_the_home_page_moves_if_conf_py_names_it(site):
    refused(site, move, "index.rst", "home.rst", "is the home page")
    do(site.write({"conf.py": 'root_doc = "index"\n'}), move, "index.rst", "home.rst")
    assert site.read("conf.py") == 'root_doc = "home"\n'
    assert site.run("build").returncode == 0
    assert "home.html" in next(site.root.glob("_build/**/index.html")).read_text()


RST_CARDS = """\
Cards
=====

.. graphviz:: flow.dot

.. card:: One
   :link: wheel
   :link-type: doc
   :img-top: img/logo.png

.. grid:: 1

   .. grid-item-card:: Two
      :link-type: ref
      :link: spin

.. code-block:: rst

   .. graphviz:: flow.dot

   .. image:: img/logo.png
"""
MARKDOWN_CARDS = """\
# Cards

```{graphviz} flow.dot
```

```{card} One
:link: wheel
:link-type: doc
:img-top: img/logo.png
```

```{card} Two
:link-type: ref
:link: spin
```

````md
```{graphviz} flow.dot
```
![Logo](img/logo.png)
````
"""


@pytest.mark.parametrize(("path", "text"), [("a.rst", RST_CARDS), ("a.md", MARKDOWN_CARDS)])
def test_what_the_directives_of_extensions_name_follows(site, path, text):
    conf = 'extensions = ["myst_parser", "sphinx_design", "sphinx.ext.graphviz"]\n'
    site.write(
        {"conf.py": conf, path: text, "flow.dot": "digraph {}", "index.rst": INDEX + "   a\n"}
    )
    names = {"flow.dot": "img/a.dot", "wheel.rst": "parts/disc.rst", "img/logo.png": "mark.png"}
    do(site, move_all, names.items())
    do(site, rename_id, "spin", "turn")
    for old, new in (*names.items(), ("spin", "turn")):
        text = text.replace(old.removesuffix(".rst"), new.removesuffix(".rst"), 1)
    assert site.read(path) == text
    do(site, move, path, f"more/{path}")
    assert ":link: ../parts/disc\n" in site.read(f"more/{path}")
    assert " ../img/a.dot\n" in site.read(f"more/{path}")


def test_an_external_table_of_contents_follows(site):
    toc = "root: index\nentries:\n- file: 'wheel'\n  title: wheel\n- glob: more/*\n"
    site.write({"_toc.yml": toc, "index.rst": "Home\n====\n", "more/a.rst": "A\n=\n"})
    do(site, move, "wheel.rst", "parts/disc.rst")
    do(site, move, "more", "other")
    assert site.read("_toc.yml") == toc.replace("'wheel'", "'parts/disc'").replace("more", "other")
    refused(site, move, "other/a.rst", "a.rst", r"the pattern at _toc.yml:5 would list 'other/a'")
    refused(site, move, "_toc.yml", "toc.yml", "cannot be moved")


def test_markdown_links_without_a_suffix_and_to_downloads_follow(project):
    text = "# Home\n\nSee [the wheel](wheel), [](wheel), [a plan](plan.pdf), not `[a](wheel)`.\n"
    project.write({"docweir.toml": "markdown = true\n", "index.md": text, "plan.pdf": b"%PDF"})
    project.write({"wheel.md": "# Wheel\n"})
    assert project.run("where", "wheel.md").stdout.count("use of the file wheel") == 2
    do(project, move_all, [("wheel.md", "disc.md"), ("plan.pdf", "files/plan.pdf")])
    expected = text.replace("(wheel)", "(disc)", 2).replace("(plan", "(files/plan")
    assert project.read("index.md") == expected


def test_a_diagram_macro_follows(project):
    project.write({"a.adoc": "= A\n\ngraphviz::flow.dot[]\n", "flow.dot": "digraph {}\n"})
    do(project, move, "flow.dot", "img/flow.dot")
    assert project.read("a.adoc") == "= A\n\ngraphviz::img/flow.dot[]\n"


def test_an_attachment_follows(project):
    text = (
        "= Home\n\nGet xref:attachment$a.pdf[it], xref:ROOT:attachment$a.pdf#page=2[page 2],\n"
        "link:{attachmentsdir}/a.pdf[this] or link:_attachments/a.pdf[that].\n\n"
        "image::a.png[A,xref=attachment$a.pdf]\n\nNot `+xref:attachment$a.pdf[]+`.\n"
    )
    page, folder = "modules/ROOT/pages/index.adoc", "modules/ROOT/attachments"
    project.write({"antora.yml": "name: acme\nversion: ~\n", page: text})
    project.write({f"{folder}/a.pdf": b"%PDF", "modules/ROOT/images/a.png": b"\x89PNG"})
    assert project.run("where", f"{folder}/a.pdf").stdout.count("use of the file") == 5
    do(project, move, f"{folder}/a.pdf", f"{folder}/new/b.pdf")
    assert project.read(page) == text.replace("a.pdf", "new/b.pdf", 5)


def test_an_attachment_and_its_page_can_change_their_modules(project):
    page = "modules/ROOT/pages/a.adoc"
    project.write(
        {"antora.yml": "name: acme\nversion: ~\n", "modules/ROOT/attachments/a.pdf": b"%"}
    )
    project.write({page: "= A\n\nGet xref:attachment$a.pdf[it].\n"})
    do(project, move, "modules/ROOT/attachments/a.pdf", "modules/x/attachments/a.pdf")
    assert "xref:x:attachment$a.pdf[it]" in project.read(page)


@pytest.fixture
def books(project, monkeypatch):
    monkeypatch.setenv("DOCWEIR_JOBS", "1")
    return project.with_variants('attribute-files = ["_attributes.adoc"]').write(FILES)


def test_files_that_name_each_other_move_in_one_patch(books):
    pairs = [("one.adoc", "first.adoc"), ("two.adoc", "more/second.adoc"), ("modules", "topics")]
    do(books, move_all, pairs)
    assert "include::../topics/setup.adoc[]\n\nSee xref:../first.adoc#" in books.read(pairs[1][1])
    assert redirects(books) == {"one": "first", "two": "more/second"}
    assert not (books.root / "modules").exists()


def test_the_command_moves_several_files_into_a_folder(books):
    assert books.run("move", "modules/setup.adoc", "modules/usage.adoc", "topics").returncode == 0
    assert books.read("one.adoc") == FILES["one.adoc"].replace("modules", "topics")


@pytest.mark.parametrize(
    "pairs",
    [
        [("one.adoc", "a.adoc"), ("two.adoc", "a.adoc")],
        [("modules", "topics"), ("modules/usage.adoc", "usage.adoc")],
        [("modules", "topics"), ("two.adoc", "modules/two.adoc")],
    ],
)
def test_moves_that_overlap_are_refused(books, pairs):
    before = snapshot(books)
    with pytest.raises(Refusal, match="overlap"):
        do(books, move_all, pairs)
    assert snapshot(books) == before


SHOP = {
    "docweir.toml": 'antora = ["."]\n',
    "antora.yml": "name: shop\nversion: ~\nnav:\n- modules/ROOT/nav.adoc\n",
    "modules/ROOT/nav.adoc": "* xref:pay.adoc[]\n",
    "modules/ROOT/pages/pay.adoc": "= Pay\n\nlink:{attachmentsdir}/a.txt[Terms] image:b.svg[B]\n",
    "modules/ROOT/assets/attachments/a.txt": "One\n",
    "modules/ROOT/images/b.svg": "<svg/>",
    "modules/ROOT/images/b.png": "1",
}


@pytest.mark.parametrize(
    ("old", "new", "path"),
    [
        ("ROOT/assets/attachments", "ROOT/attachments", "a.txt"),
        ("ROOT/assets/attachments/a.txt", "ROOT/attachments/b/c.txt", "b/c.txt"),
        ("ROOT/pages/pay.adoc", "till/pages/pay.adoc", "../../_attachments/a.txt"),
        ("ROOT", "till", "a.txt"),
        ("ROOT/images/b.svg", "ROOT/images/c.svg", "a.txt"),  # b.png is then called unused.
    ],
)
def test_moves_in_an_antora_component(project, old, new, path):
    project.write(SHOP)
    move(Workspace.open(project.root, use_cache=False), f"modules/{old}", f"modules/{new}").write()
    (page,) = project.root.glob("modules/*/pages/pay.adoc")
    assert f"link:{{attachmentsdir}}/{path}[Terms]" in page.read_text()
    assert {finding.rule for finding in project.lint()} <= {"References.UnusedFile"}


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("antora.yml", "docs/antora.yml", "finds the project's pages through 'antora.yml'"),
        ("modules/ROOT/pages/pay.adoc", "pay.adoc", "Keep it in a module's 'pages' folder"),
        ("modules/ROOT/pages/pay.adoc", "modules/ROOT/pages/pay.md", "Keep its suffix, '.adoc'"),
    ],
)
def test_a_refusal_says_what_to_do(project, old, new, reason):
    refused(project.write(SHOP), move, old, new, reason)
