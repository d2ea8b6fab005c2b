"""Font icons, in lint and in each output."""

import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader

from asciidoc_support import Book
from docweir.formats.asciidoc import icons

GUIDE = """\
= Guide
:icons: font

Has icon:check[2x,role=green] and icon:trash-o[title="<Delete>",link=https://example.org,rotate=90].

A badge:a[sign], wordbadge:a[post], icon:times[alt=No].

:!icons:

Plain icon:check[].
"""


@pytest.fixture
def guide(project):
    return project.write({"guide.adoc": GUIDE, "docweir.toml": '[macros]\nbadge = "Big *{text}*"'})


def built(project, format):
    run = project.run("build", "--format", format, "--out", "out")
    assert run.returncode == 0, run.stderr
    return project.root / "out" / "default"


def test_every_name_of_version_4_has_a_shape():
    assert all(map(icons.shape_of, icons.names()))
    assert icons.shape_of("times") == icons.shape_of("close") == icons.shape_of("xmark")
    assert icons.shape_of("star-o") == icons.shape_of("star", "far") != icons.shape_of("star")
    assert icons.shape_of("github@fab") == icons.shape_of("github")
    assert icons.shape_of("../check") is None


def test_only_a_font_needs_to_have_the_name(tmp_path):
    assert Book(tmp_path, "icon:no-such[]").findings() == []
    assert len(Book(tmp_path, "icon:no-such[alt=A]", {"icons": "font"}).findings()) == 1


@pytest.mark.parametrize(("mode", "name"), [("font", "_done"), (None, "_check_done")])
def test_a_font_icon_is_no_part_of_an_id_as_in_asciidoctor(tmp_path, mode, name):
    assert Book(tmp_path, "== icon:check[] Done", {"icons": mode}).parse().blocks[0].id == name


def test_a_tooltip_can_leak(project):
    project.write({"docweir.toml": '[variants.a]\nforbid = ["Acme"]'})
    project.write({"guide.adoc": "= Guide\n:icons: font\n\nicon:check[title=Acme]\n"})
    assert project.places() == ["guide.adoc:4:18 Variants.Leak"]


def test_a_site_has_drawings_with_names(guide):
    site = built(guide, "html")
    check, trash, times, plain = BeautifulSoup(
        (site / "guide.html").read_text("utf-8"), "html.parser"
    ).select("article span.icon")
    assert (check.svg["style"], check["class"]) == ("width:2.0em;height:2.0em", ["icon", "green"])
    assert check.path["d"] == icons.shape_of("check").path
    assert trash.a["href"] == "https://example.org"
    assert trash.path["transform"].startswith("rotate(90)")
    assert trash.select_one(".font-icon")["title"] == "<Delete>"
    assert [own.text for own in (check, trash, times)] == ["check", "<Delete>", "No"]
    assert (plain.text, plain.svg) == ("[check]", None)
    assert not [*site.rglob("*.woff2"), *site.rglob("*.ttf")]


def test_a_pdf_has_drawings_with_names(guide):
    file = built(guide, "pdf") / "guide.pdf"
    reader = PdfReader(file)
    text = reader.pages[-1].extract_text()
    assert text.count("[") == 1
    assert "Big sign" in text
    assert list(_alternatives(reader.trailer["/Root"]["/StructTreeRoot"]))[-1] == "No"


def _alternatives(element):
    element = element.get_object()
    if isinstance(element, dict) and "/Alt" in element:
        yield element["/Alt"]
    if isinstance(element, dict) and "/K" in element:
        yield from _alternatives(element["/K"])
    for child in element if isinstance(element, list) else ():
        yield from _alternatives(child)


def test_docbook_has_their_names(guide):
    xml = (built(guide, "docbook") / "guide.xml").read_text("utf-8")
    assert '<phrase role="icon">[No]</phrase>' in xml
    assert 'Big <emphasis role="strong">sign</emphasis>' in xml
    assert 'wordBig <emphasis role="strong">post</emphasis>' in xml
