"""`--format gettext`, and a build with the catalogues that translators make of it."""

import re
from io import BytesIO

import pytest
from babel.messages.pofile import read_po, write_po

from conftest import Folder
from sites import PNG, build, everything_in, rst, toctree

BOOK = """\
= The guide
:product: Shop

== Getting started

Install *{product}*
today.footnote:[It is free.] See <<Getting started>>, <<steps>> and xref:other.adoc#far[].

include::_steps.adoc[]

ifdef::downstream[]
Call the desk.
endif::[]

Step {counter:step}, then step {counter:step}.

One line +
and another.

|===
|Name

|Value
|===

.A chart
image::dot.png[Sales by month]

----
untouched code
----

Left in English.
"""
STEPS = '[#steps,reftext="the steps"]\n. Open it.\n. Close it.\n\nNOTE: Take care.\n'
GERMAN = {
    "The guide": "Das Handbuch",
    "Getting started": "Erste Schritte",
    "Install *{product}* today.footnote:[It is free.] See <<Getting started>>, <<steps>> and "
    "xref:other.adoc#far[].": "*{product}* heute <installieren>.footnote:[Es ist gratis.] Siehe "
    "<<Getting started>>, <<Erste Schritte>>, <<steps>> und xref:other.adoc#far[].",
    "the steps": "die Schritte",
    "Open it.": "Öffnen.",
    "Close it.": "Schließen.",
    "Take care.": "Vorsicht.",
    "Step {counter:step}, then step {counter:step}.": "",
    "One line +\nand another.": "Eine Zeile +\nund noch eine.",
    "Name": "Bezeichnung",
    "Value": "Wert",
    "A chart": "Ein Diagramm",
    "Sales by month": "Umsatz je Monat",
    "Left in English.": "",
}
OTHERS = {"Far away": "Weit weg", "Start": "Anfang", "Number {counter:n}.": "Nummer {counter:n}."}


def catalog(project, variant, name):
    return read_po(BytesIO((project.root / f"_build/gettext/{variant}/{name}.pot").read_bytes()))


def translate(project, name, translations):
    messages = catalog(project, "downstream", name)
    for message in filter(lambda message: message.id, messages):
        message.string = translations.get(message.id, "")
    file = BytesIO()
    write_po(file, messages)
    project.write({f"locales/de/LC_MESSAGES/{name}.po": file.getvalue()})


@pytest.fixture(scope="module")
def guide(tmp_path_factory):
    project = Folder(tmp_path_factory.mktemp("translation")).with_variants()
    project.write(
        {
            "guide.adoc": BOOK,
            "_steps.adoc": STEPS,
            "other.adoc": "= Other\n\n[#far]\n== Far away\n\n" + "Number {counter:n}.\n\n" * 2,
            "index.rst": rst("Start", toctree("guide", "other")),
            "dot.png": PNG,
            "conf.py": 'language = "de"\n',
        }
    )
    build(project, "--format", "gettext", "--no-lint")
    translate(project, "guide", GERMAN | {"Call the desk.": "Rufen Sie an."})
    translate(project, "other", OTHERS)
    translate(project, "index", OTHERS)
    return project


def test_each_text_is_one_message_as_it_is_typed(guide):
    messages = catalog(guide, "upstream", "guide")
    assert {message.id for message in messages} - {""} == set(GERMAN)
    ((file, line),) = messages["Close it."].locations
    assert (file, line) == ("../../../_steps.adoc", 3)
    assert "Call the desk." in catalog(guide, "downstream", "guide")


def test_a_translated_site_keeps_its_addresses_and_its_variants(guide):
    assert "warning" not in build(guide, "--no-lint").stderr
    page = guide.read("_build/html/upstream/guide.html")
    text = re.sub(r"\s+", " ", re.sub("<[^>]*>", "", page))
    phrases = (
        "Das Handbuch|Shop heute &lt;installieren&gt;.|Es ist gratis.|Öffnen.|Vorsicht.|Wert|"
        "Siehe Erste Schritte, Erste Schritte, die Schritte und Weit weg.|Ein Diagramm|"
        "Step 1, then step 2.|untouched code|Left in English."
    )
    assert [phrase for phrase in phrases.split("|") if phrase not in text] == []
    for markup in ('id="_getting_started"', "<strong>Shop</strong>", "Zeile<br />", "Umsatz je"):
        assert markup in page
    assert page.count('href="#_getting_started">Erste Schritte') >= 2
    assert re.findall(r"Nummer (\d)", guide.read("_build/html/upstream/other.html")) == ["1", "2"]
    assert "<h1>Anfang" in guide.read("_build/html/upstream/index.html")
    assert "rufen sie" not in everything_in(guide.root / "_build/html/upstream")
    assert "Rufen Sie an." in guide.read("_build/html/downstream/guide.html")


def test_a_translation_that_loses_a_link_or_misspells_an_attribute_is_reported(project):
    book = "= A\n:product: Shop\n\n[#one]\nSee <<one,this>> for {product}.\n"
    po = 'msgid "See <<one,this>> for {product}."\nmsgstr "Siehe {produkt}."\n'
    project.write({"a.adoc": book, "locales/de/LC_MESSAGES/a.po": po, "conf.py": 'language="de"'})
    errors = build(project, status=1).stderr
    assert "a.adoc:5: error: the translation lacks the reference to 'one'" in errors
    assert "a.adoc:5: error: the translation adds the undefined attribute {produkt}" in errors
