"""What books become in a Sphinx site: links between pages, nodes, files and warnings."""

import pytest
from bs4 import BeautifulSoup

from conftest import Folder
from sites import PNG, rst

FILES = {
    "docweir.toml": 'books = ["*.adoc", "sub/*.adoc"]\n',
    "conf.py": 'extensions = ["docweir.sphinxext", "sphinx.ext.autosectionlabel"]\n',
    "one.adoc": """\
= One

[#Mixed_Case.v1]
== First *part*

[[Shared]]
Own: <<Mixed_Case>>, <<Shared,shared>>, <<First *part*>>.

Books: xref:sub/two.adoc[], xref:sub/two.adoc#Far-Away[], <<Far-Away,bare>>.

Formats: <<rst-label>>, xref:page.rst[], xref:page.rst#rst-label[named].

include::parts/broken.adoc[]
""",
    "parts/broken.adoc": "Text.\n\nimage::gone.png[]\n\nSee\n<<nowhere>>.\n",
    "sub/two.adoc": """\
= Two

[#Far-Away]
== Far away

[[Shared]]
Back: <<Shared,shared>>, xref:../one.adoc#Shared[theirs].

image::../art/a%20dot.png[Escaped]

image::/art/a dot.png[From the top]

image::../art/plan.svg[Plan,opts=inline]

image::../art/plan.svg[Plan,opts=interactive]

[cols=1]
|===
a|
!===
!left !right
!===
|===
""",
    "art/a dot.png": PNG,
    "art/plan.svg": '<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>\n',
    "page.rst": rst("Page", ".. _rst-label:\n\nLabelled\n--------\n\n")
    + "Refs: :ref:`Mixed_Case`, :ref:`text <far-away>`, :doc:`sub/two`.\n",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("site")).write(FILES)
    folder.built = folder.run("build", "--no-lint")
    assert folder.built.returncode == 0, folder.built.stderr
    return folder


def page(site, name):
    html = site.read(f"_build/html/default/{name}.html")
    return BeautifulSoup(html, "html.parser").find(role="main")


@pytest.mark.parametrize(
    ("name", "lead", "links"),
    [
        (
            "one",
            "Own:",
            [("#Mixed_Case", "First part"), ("#Shared", "shared"), ("#Mixed_Case", "First part")],
        ),
        (
            "one",
            "Books:",
            [
                ("sub/two.html", "Two"),
                ("sub/two.html#Far-Away", "Far away"),
                ("sub/two.html#Far-Away", "bare"),
            ],
        ),
        (
            "one",
            "Formats:",
            [
                ("page.html#rst-label", "Labelled"),
                ("page.html", "Page"),
                ("page.html#rst-label", "named"),
            ],
        ),
        ("sub/two", "Back:", [("#Shared", "shared"), ("../one.html#Shared", "theirs")]),
        (
            "page",
            "Refs:",
            [
                ("one.html#Mixed_Case", "First part"),
                ("sub/two.html#Far-Away", "text"),
                ("sub/two.html", "Two"),
            ],
        ),
    ],
)
def test_cross_references(site, name, lead, links):
    (paragraph,) = [p for p in page(site, name)("p") if p.text.startswith(lead)]
    assert [(link["href"], link.text) for link in paragraph("a")] == links


def test_anchors_keep_their_spelling(site):
    assert {"Mixed_Case", "Shared"} <= {element["id"] for element in page(site, "one")(id=True)}


def test_warnings_are_at_the_real_file_and_line(site):
    lines = site.built.stderr.splitlines()
    places = [line.partition(": warning")[0] for line in lines if ": warning" in line]
    assert sorted(places) == ["parts/broken.adoc:3", "parts/broken.adoc:6"]


def test_images_are_published(site):
    two = page(site, "sub/two")
    assert [image["src"] for image in two("img")] == ["../_images/a%20dot.png"] * 2
    assert two.select_one(".drawing > svg")
    assert two.object["data"] == "../_images/plan.svg"
    published = sorted(path.name for path in (site.root / "_build/html/default/_images").iterdir())
    assert published == ["a dot.png", "plan.svg"]


def test_text_has_a_table_in_a_table_as_a_list(site):
    assert site.run("build", "--no-lint", "--format", "text").returncode == 0
    text = site.read("_build/text/default/sub/two.txt")
    assert "* left" in text
    assert "right" in text
