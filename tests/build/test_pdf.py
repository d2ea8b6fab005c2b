"""`--format pdf`, read back with another library."""

import re

import pytest
from pypdf import PdfReader

from conftest import Folder
from sites import PNG, build, differing, files_in, rst, toctree

CODE_AS_TEXT = r"""#panic("x") $a$ @b <c> \u{41} " ] } ) // d /* e `f` ~ -?"""
LONG_NAME = "spec.template." + "containers.resources." * 12 + "end"
SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="40">'
    '<rect width="200" height="40" fill="#cde"/><text x="9" y="25">Drawn words</text></svg>'
)
ROWS = "".join(f"|row{number} |value{number}\n" for number in range(90))
BOOK = f"""\
= The manual
Ada Writer
v2.1
:sectnums:
:experimental:
:stem: latexmath

[#install]
== Installing footnote:[Note on a heading.]

See <<tables>>, xref:sub/other.adoc#far[], https://example.org/a?b=1[the site] and <<mark,a mark>>.
Press kbd:[Ctrl+C].footnote:twice[Said once.] Again.footnote:twice[] stem:[a^2 + \\frac{{1}}{{b}}]

++{CODE_AS_TEXT}++

ifdef::upstream[Community words.]
ifdef::downstream[Paid words.]

[source,yaml]
----
kind: Pod # <1>
{CODE_AS_TEXT}
long: {"word " * 40}last
----
<1> The kind.

[source,bash,subs=+quotes]
----
oc get *pods* _<name>_
----

WARNING: Mind the step.

[start=7]
. Seventh
. [[mark]]Eighth

//
[%reversed]
. Two
. One

.A drawing
image::drawing.svg[Stack]

Inline image:dot.png[Dot] and +++<br>+++ raw.

++++
<table><tr><td>upper</td><td>right</td></tr><tr><td>lower</td></tr></table>
++++

[#tables]
== Tables

=== Long

.Many rows
|===
|Parameter footnote:[Header note.] |Meaning

{ROWS}|`{LONG_NAME}` a|* nested
+
!===
!inner !cell
!===
2+|spanning
|===
"""
PAGE = rst(
    "Reference",
    f"""\
.. _named:

Options
-------

A note [#n]_, a source [CIT]_, :ref:`install` and :download:`a file <data.txt>`.

.. [#n] Foot of the page.
.. [CIT] The cited work.

.. only:: latex

   For print.

.. only:: html

   For screens.

.. raw:: html

   <style>p {{ color: red }}</style><table><tr><th>System<th>Release
   <tr><td>Ubuntu<td>22.04 &amp; on<tr><td colspan="2">24.04</table>

.. raw:: typst

   #panic("raw")

.. py:function:: frob(first, second=2)

   :param first: The start.

-v, --verbose  Says more.

| One line
|    and another

term : kind
   Its meaning.

.. versionadded:: 3 Fresh words.

.. code-block:: python
   :linenos:
   :emphasize-lines: 1
   :caption: Sample

   print("{"x" * 130}")

.. math:: a &= b \\\\ c &= d
   :label: pair

.. hlist::

   * left
   * right
""",
)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Folder(tmp_path_factory.mktemp("pdf")).with_variants("split-level = 1")
    project.write(
        {
            "conf.py": 'project = "Shop"\nrelease = "4.2"\n',
            "manual.adoc": BOOK,
            "sub/other.adoc": "= Other\n\n[#far]\n== Far away\n\nxref:../manual.adoc#install[]\n",
            "index.rst": rst("Shop docs", toctree("zebra", "manual", "reference")),
            "zebra.rst": rst("Zebra first", "See :ref:`named`."),
            "reference.rst": PAGE,
            "aside.rst": ":orphan:\n\n" + rst("Aside", "Unlisted words."),
            "drawing.svg": SVG,
            "dot.png": PNG,
            "data.txt": "data",
        }
    )
    run = build(project, "--format", "pdf", "--no-lint", "--variant", "upstream")
    assert "(pdf." not in run.stderr
    return project


def read(project, name):
    return PdfReader(project.root / "_build/pdf/upstream" / name)


def text_of(reader):
    return " ".join(" ".join(page.extract_text() for page in reader.pages).split())


def links(reader):
    """Each link's address, or the text of the page that it leads to."""
    for page in reader.pages:
        for link in (annotation.get_object() for annotation in page.get("/Annots", ())):
            if "/URI" in link.get("/A", ()):
                yield link["/A"]["/URI"]
            elif isinstance(name := link.get("/Dest"), str):
                yield f"#{name}"


def bookmarks(outline):
    return [bookmarks(item) if isinstance(item, list) else item.title.strip() for item in outline]


def test_each_book_is_a_file_and_the_other_pages_share_one(built):
    files = [name for name in files_in(built.root / "_build/pdf/upstream") if "." in name[1:]]
    assert sorted(re.sub("/[0-9a-f]{32}", "", name) for name in files) == [
        *("_downloads/data.txt", "index.pdf", "manual.pdf", "sub/other.pdf")
    ]


def test_title_page_contents_bookmarks_and_page_numbers(built):
    manual = read(built, "manual.pdf")
    assert manual.metadata.title == "The manual"
    cover = manual.pages[0].extract_text()
    assert all(words in cover for words in ("The manual", "Ada Writer", "Shop 4.2"))
    assert re.search(r"Contents.*Installing[ .]*3", manual.pages[1].extract_text(), re.DOTALL)
    assert bookmarks(manual.outline) == ["1. Installing", "2. Tables", ["2.1. Long"]]
    assert manual.pages[2].extract_text().endswith("The manual 3")


def test_pages_follow_their_toctree_and_unlisted_ones_come_last(built):
    outline = bookmarks(read(built, "index.pdf").outline)
    assert outline == ["Zebra first", "Reference", ["Options"], "Aside"]


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        (
            "manual.pdf",
            "Community words.|Ctrl|The kind.|oc get pods <name>|Warning Mind the step",
        ),
        ("manual.pdf", "7. Seventh|8. Eighth|2. Two 1. One|Figure 1. A drawing|Drawn words|last"),
        ("manual.pdf", "Table 1. Many rows|row89 value89|inner cell|spanning|Note on a heading."),
        ("index.pdf", "Foot of the page.|The cited work.|For print.|frob(first, second=2)"),
        ("index.pdf", "The start.|-v, --verbose Says more.|and another|term : kind|Fresh words."),
        ("index.pdf", "Sample|left|right|Unlisted words.|(1)"),
    ],
)
def test_holds_the_words(built, name, phrases):
    text = text_of(read(built, name))
    assert [phrase for phrase in phrases.split("|") if phrase not in text] == []


def test_leaves_out_other_variants_and_other_formats(built):
    text = text_of(read(built, "manual.pdf")) + text_of(read(built, "index.pdf"))
    assert [
        words for words in ("Paid words", "For screens", '"raw"', "color") if words in text
    ] == []


def test_writers_text_is_never_code(built):
    assert text_of(read(built, "manual.pdf")).count(CODE_AS_TEXT) == 2


def test_a_footnote_is_set_once_and_a_header_on_every_page(built):
    manual = read(built, "manual.pdf")
    assert text_of(manual).count("Said once.") == text_of(manual).count("Note on a heading") == 1
    pages = [text for page in manual.pages if re.search("row[0-9]", text := page.extract_text())]
    assert len(pages) > 1
    assert all("Meaning" in text for text in pages)


def test_a_table_in_html_keeps_its_rows(built):
    for name, rows in (
        ("index.pdf", "SystemRelease\nUbuntu22.04&on\n24.04"),
        ("manual.pdf", "upperright\nlower"),
    ):
        text = "".join(page.extract_text() for page in read(built, name).pages)
        assert rows in text.replace(" ", "")


def test_long_words_and_lines_are_wrapped_whole(built):
    for name, word in (("manual.pdf", LONG_NAME), ("index.pdf", "x" * 130)):
        lines = "\n".join(page.extract_text() for page in read(built, name).pages)
        assert word not in lines
        assert word in re.sub(r"\s", "", lines)


def test_links_lead_inside_to_other_files_and_to_the_web(built):
    manual, other = read(built, "manual.pdf"), read(built, "sub/other.pdf")
    assert {"#tables", "sub/other.pdf#nameddest=far", "https://example.org/a?b=1"} <= {
        *links(manual)
    }
    assert "../manual.pdf#nameddest=install" in links(other)
    page = manual.get_destination_page_number(manual.named_destinations["tables"])
    assert "Many rows" in manual.pages[page].extract_text()
    assert "far" in other.named_destinations
    assert {"#reference:named", "manual.pdf"} <= {*links(read(built, "index.pdf"))}


def test_same_bytes_every_time(built):
    build(built, "--format", "pdf", "--no-lint", "--variant", "upstream", "--out", "_build/again")
    first, again = (files_in(built.root / "_build" / name) for name in ("pdf", "again"))
    assert differing(first, again) == []


def test_what_cannot_be_drawn_is_reported_at_its_source(project):
    project.write(
        {
            "book.adoc": "= Book\n\ninclude::part.adoc[]\n",
            "part.adoc": "== Part\n\nFirst line,\nthen \U0010fffd.\n\nimage::bad.png[Wiring]\n\n"
            "[latexmath]\n++++\n\\nosuchthing{a}\n++++\n\n++++\n<iframe></iframe>\n++++\n",
            "bad.png": b"not an image",
        }
    )
    run = build(project, "--format", "pdf", "--no-lint")
    assert re.findall(r"(\S+): warning: .*\((pdf\.\w+)\)", run.stderr) == [
        ("part.adoc:4", "pdf.character"),
        ("part.adoc:6", "pdf.image"),
        ("part.adoc:9", "pdf.unsupported"),
        ("part.adoc:13", "pdf.html"),
    ]
    assert "U+10FFFD" in run.stderr
    assert "[Wiring]" in text_of(PdfReader(next(project.root.glob("_build/pdf/*/book.pdf"))))


def test_an_antora_component_is_one_file_in_the_order_of_its_navigation(project):
    pages = "modules/ROOT/pages"
    project.write(
        {
            "antora.yml": "name: shop\ntitle: Shop\nversion: '2.0'\nnav: [modules/ROOT/nav.adoc]\n",
            "modules/ROOT/nav.adoc": "* xref:index.adoc[]\n* Tasks\n** xref:pay.adoc[]\n",
            f"{pages}/index.adoc": "= Welcome\n\nSee xref:pay.adoc#cards[].\n",
            f"{pages}/pay.adoc": "= Paying\n\n[#cards]\n== Cards\n\nText.\n",
            f"{pages}/aside.adoc": "= Aside\n\nText.\n",
        }
    )
    build(project, "--format", "pdf", "--no-lint")
    (file,) = project.root.rglob("*.pdf")
    assert file.as_posix().endswith("/shop/2.0.pdf")
    shop = PdfReader(file)
    assert shop.metadata.title == "Shop 2.0"
    assert bookmarks(shop.outline) == ["Welcome", "Tasks", ["Paying", ["Cards"]], "Aside"]
    assert "#shop/2.0/pay:cards" in links(shop)


def test_a_very_long_component_has_a_file_for_each_module(project):
    padding = f"// {'x' * 80}\n" * 20_000
    project.write({"antora.yml": "name: shop\nversion: ~\n"})
    for module in ("ROOT", "de"):
        text = f"= In {module}\n\n{padding}\nxref:de:index.adoc[]\n"
        project.write({f"modules/{module}/pages/index.adoc": text})
    build(project, "--format", "pdf", "--no-lint")
    (folder,) = project.root.glob("_build/pdf/*")
    assert "shop/de.pdf" in links(PdfReader(folder / "shop.pdf"))
    assert bookmarks(PdfReader(folder / "shop/de.pdf").outline) == ["In de"]


def test_a_header_longer_than_a_page_loses_no_text(project):
    project.write({"a.adoc": f"= A\n\n|===\n|{'head ' * 2000}|b\n\n|first |last\n|===\n"})
    build(project, "--format", "pdf", "--no-lint")
    reader = PdfReader(next(project.root.rglob("a.pdf")))
    assert text_of(reader).count("head") == 2000
    assert "head" in reader.pages[2].extract_text()
    assert "last" in reader.pages[-1].extract_text()


def test_an_unknown_font_is_refused(project):
    project.write({"a.rst": rst("A"), "conf.py": 'docweir_pdf_fonts = ["No Such Sans"]'})
    run = build(project, "--format", "pdf", "--no-lint", status=2)
    assert "'No Such Sans', which is not installed" in run.stderr


def test_an_image_is_read_by_its_bytes_whatever_its_suffix(project):
    project.write({"a.adoc": "= A\n\nimage::dot.jpg[Dot]\n", "dot.jpg": PNG})
    build(project, "--format", "pdf")
    pages = PdfReader(project.root / "_build/pdf/default/a.pdf").pages
    assert sum(len(page.images) for page in pages) == 1
