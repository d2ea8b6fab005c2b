"""The formats adoc and docbook, and the guide in each format."""

import importlib.util
from pathlib import Path
from xml.etree import ElementTree

import pytest

from sites import PNG, build, files_in, rst

ROOT = Path(__file__).parents[2]
BOOK = """\
---
title: Front matter
---
:imagesdir: images
:tool: oc
:experimental:

= The book

include::_part.adoc[leveloffset=+1]
"""
PART = """\
[#setup.wide]
= Setting up

Run `{tool}` with 'care', then see xref:other.adoc#top[the other book]. image:icon.png[An icon]

Fill in \\{name} and press kbd:[Enter].

[source,bash,subs="attributes+"]
------
{tool} get pods -o jsonpath='{.items[0]}' && echo "<done>" # <1>
----
------
<1> Lists the pods.

[cols="1,2"]
|===
|Name |Steps

|First
a|
* Nested item
|===

image::chart.png[A chart]

ifdef::downstream[]
image::secret.png[]
endif::[]
"""
needs_asciidoc3 = pytest.mark.skipif(
    not importlib.util.find_spec("asciidoc3"), reason="needs: pip install '.[docbook]'"
)


@pytest.fixture
def books(project):
    images = {f"images/{name}.png": PNG for name in ("icon", "chart", "secret", "unused")}
    sources = {"book.adoc": BOOK, "_part.adoc": PART, "other.adoc": "= Other\n\n[#top]\nText.\n"}
    return project.with_variants().write({**sources, **images, "page.rst": rst("Page")})


def test_adoc_is_what_show_prints_with_the_images_that_it_needs(books):
    build(books, "--no-lint", "--format", "adoc", "--variant", "upstream")

    files = files_in(books.root / "_build/adoc/upstream")
    assert sorted(files) == [
        ".docweir-output",
        "book.adoc",
        "images/chart.png",
        "images/icon.png",
        "other.adoc",
    ]
    shown = books.run("show", "book.adoc", "--variant", "upstream").stdout
    assert files["book.adoc"].decode() == shown


def test_adoc_needs_a_book(project):
    run = build(project.write({"index.rst": rst("Home")}), "--format", "adoc", status=2)

    assert "only AsciiDoc books" in run.stderr


@needs_asciidoc3
def test_docbook_keeps_text_code_and_structure(books):
    build(books, "--no-lint", "--format", "docbook", "--variant", "upstream")

    xml = books.read("_build/docbook/upstream/book.xml")
    article = ElementTree.fromstring(xml)
    section = article.find("{*}section")
    assert article.findtext("{*}info/{*}title") == "The book"
    assert section.get("{http://www.w3.org/XML/1998/namespace}id") == "setup"
    code = "".join(section.find("{*}programlisting").itertext())
    assert code.startswith("""oc get pods -o jsonpath='{.items[0]}' && echo "<done>" #""")
    assert code.endswith("\n----")
    assert section.find(".//{*}thead//{*}entry").text.strip() == "Name"
    assert section.find(".//{*}entry/{*}itemizedlist") is not None
    assert "<literal>oc</literal> with 'care'" in xml
    assert "Fill in {name} and press <keycap>Enter</keycap>" in xml
    assert 'xlink:href="other.xml#top"' in xml
    assert 'fileref="images/chart.png"' in xml
    assert "Front matter" not in xml


@needs_asciidoc3
def test_docbook_takes_the_spellings_that_asciidoc3_lacks_or_misreads(project):
    blocks = [
        "= Book",
        "Underlined\n----------",
        "[%collapsible]\n====\nInside\n====",
        "## Markdown",
        "---",
        "[source,yaml]\n----\na: b # <.>\nc: d # <.>\n----\n<.> One.\n<.> Two.",
        "[latexmath]\n++++\na<b\n++++",
        "|===\na|\n* Item\n+\n|===",
    ]

    build(project.write({"a.adoc": "\n\n".join(blocks)}), "--no-lint", "--format", "docbook")

    article = ElementTree.fromstring(project.read("_build/docbook/default/a.xml"))
    first, second = article.findall("{*}section")
    assert [s.findtext("{*}title") for s in (first, second)] == ["Underlined", "Markdown"]
    assert first.findtext("{*}informalexample/{*}simpara") == "Inside"
    assert len(second.findall(".//{*}co")) == len(second.findall(".//{*}callout")) == 2
    assert second.findtext("{*}literallayout") == "a<b"


@needs_asciidoc3
def test_docbook_keeps_carets_and_gives_every_link_a_target(project):
    book = """\
= A
:idprefix:
:idseparator: -

== First part

Press `^]` or ^], after https://example.org[a long
text^] and `x[^]`.

<<far>>; <<far,text>>; xref:sub/b.adoc#far[]; <<sub/b.adoc#>>; <<First part>>; <<label>>; <<gone>>.

<<first-part>>
"""
    other = "= Other\n\n[#far]\n== Far & away\n\nText.\n"
    project.write({"a.adoc": book, "sub/b.adoc": other, "p.rst": ".. _label:\n\n" + rst("Page")})
    project.write({"docweir.toml": '[variants.one]\nsite = "https://example.org/docs"\n'})

    build(project, "--no-lint", "--format", "docbook")

    article = ElementTree.fromstring(project.read("_build/docbook/one/a.xml"))
    carets, links, generated = article.findall(".//{*}simpara")
    assert "".join(carets.itertext()) == "Press ^] or ^], after a long\ntext and x[^]."
    assert [(*link.attrib.values(), link.text) for link in links] == [
        ("sub/b.xml#far", "Far & away"),
        ("sub/b.xml#far", "text"),
        ("sub/b.xml#far", "Far & away"),
        ("sub/b.xml#", "Other"),
        ("first-part", "First part"),
        ("https://example.org/docs/p.html#label", "Page"),
    ]
    assert "".join(links.itertext()).endswith("[gone].")
    assert generated[0].get("linkend") == "first-part"
    assert "first-part" in article.find(".//{*}title/{*}anchor").attrib.values()


@needs_asciidoc3
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("An open pass:[<b>] tag.", "asciidoc3 wrote malformed XML: mismatched tag"),
        ("[cols=zz9z]\n|===\n|a\n|===", "asciidoc3 failed"),
        ("|===\na|\n[cols=zz9z]\n!===\n!a\n!===\n|===", "asciidoc3 failed on a table cell"),
        ("Text.\n\nunfloat::vanishing[]", "asciidoc3 left out the text around 'unfloat'"),
    ],
)
def test_a_book_that_does_not_convert_is_named(project, text, cause):
    project.write({"bad.adoc": f"= Bad\n\n{text}\n", "good.adoc": "= Good\n\nText.\n"})

    run = build(project, "--no-lint", "--format", "docbook", status=1)

    assert f"error: bad.adoc: {cause}" in run.stderr
    assert not (project.root / "_build").exists()


@needs_asciidoc3
def test_a_document_cannot_make_asciidoc3_run_a_command(project):
    command = f"touch {project.root}/ran"
    block = f'[filter="{command}"]\n----\nx\n----'
    project.write({"a.adoc": f"= A\n\n{block}\n\n|===\na|{block}\n|===\n\n{{sys:{command}}}\n"})

    project.run("build", "--no-lint", "--format", "docbook")

    assert not (project.root / "ran").exists()


@pytest.mark.parametrize(
    ("format", "pattern"),
    [
        ("dirhtml", "verifying-gpus/index.html"),
        ("singlehtml", "index.html"),
        ("epub", "verifying-gpus.xhtml"),
        ("latex", "*.tex"),
        ("text", "verifying-gpus.txt"),
    ],
)
def test_the_guide_builds_without_a_warning(project, tmp_path, format, pattern):
    options = ["--config", ROOT / "docweir.toml", "--out", tmp_path / "out"]

    run = build(project, "--no-lint", "--variant", "self-managed", "--format", format, *options)

    assert "warning" not in run.stderr
    (file,) = (tmp_path / "out/self-managed").glob(pattern)
    assert "lspci" in file.read_text()
