"""A file that cannot be read is one finding, and everything else is still checked."""

import json

import pytest

from docweir import limits
from docweir.errors import DocweirError

OTHER = {"other.adoc": "= Other\n\nFruit, e.g. apples.\n"}
OTHERS_FINDING = "other.adoc:3:8 House.Latinisms"
PART = "[#menu]\n== Menu\n\nA café, e.g. this one.\n"
GUIDE = "= Guide\n\nSee <<menu>>.\n\ninclude::_part.adoc[{}]\n"


@pytest.mark.parametrize(
    ("encoding", "text", "line"),
    [
        ("latin-1", PART, 4),
        ("utf-16", PART, 1),
        ("utf-16-le", PART.replace("é", "e"), 1),
        ("utf-16-be", PART.replace("é", "e"), 1),
        ("utf-16-le", PART.replace("A café", "Столовая").replace("\n", "\r\n"), 1),
        ("utf-32-le", PART.replace("é", "e"), 1),
    ],
)
def test_a_part_in_another_encoding_has_no_further_effect(project, encoding, text, line):
    project.write({**OTHER, "guide.adoc": GUIDE.format(""), "_part.adoc": text.encode(encoding)})
    expected = [f"_part.adoc:{line}:1 Structure.Unreadable", OTHERS_FINDING]
    assert project.places() == expected
    for _ in ("cold", "warm"):
        assert len(project.lint(use_cache=True)) == 2


def test_one_stray_zero_byte_is_not_another_encoding(project):
    assert project.write({"guide.adoc": "= Guide\n\nA\0B\n"}).places("Structure.Unreadable") == []


@pytest.mark.parametrize(
    ("files", "place"),
    [
        ({"index.rst": "Menu\n====\n\nCafé\n".encode("latin-1")}, "index.rst:4"),
        ({"index.rst": "Menu\n====\n\n.. include:: a.inc\n", "a.inc": b"Caf\xe9\n"}, "a.inc:1"),
        ({"a.adoc": "= A\n\n----\ninclude::a.sh[]\n----\n", "a.sh": b"# \xe9\n"}, "a.sh:1"),
        ({"a.adoc": "= A\n\n" + "ifndef::x[]\n" * 60 + "endif::[]\n" * 60}, "a.adoc:53"),
        ({"a.adoc": "= A\n\n:a: 1234567890\n" + ":a: {a}{a}\n" * 20}, "a.adoc:17"),
    ],
)
def test_each_kind_of_file_and_of_limit(project, files, place):
    project.write(OTHER | files)
    assert project.places("Structure", "House") == [
        f"{place}:1 Structure.Unreadable",
        OTHERS_FINDING,
    ]


def test_a_file_that_is_too_large_may_hold_any_id(project):
    large = "= Large\n\n[#menu]\n== Menu\n\n" + "x" * limits.FILE_BYTES
    project.write({"large.adoc": large, "a.adoc": "= A\n\n<<menu>>\n"})
    assert project.places() == ["large.adoc:1:1 Structure.Unreadable"]


@pytest.mark.parametrize("settings", ["", 'books = ["guide.adoc"]'])
def test_the_modules_of_an_unreadable_book_get_only_their_own_findings(project, settings):
    book = "= Café\n:tool: saw\n:long:\n:imagesdir: img\n\n[#top]\n== Top\n\ninclude::m.adoc[]\n"
    module = "=== Use\n\nA {tool}, e.g. <<top>>.\n\nifdef::long[]\nimage::a.png[A]\nendif::[]\n"
    project.write({"docweir.toml": settings, "guide.adoc": book, "m.adoc": module, "img/a.png": ""})
    assert project.places() == ["m.adoc:3:11 House.Latinisms"]
    project.write({"guide.adoc": book.encode("latin-1")})
    assert project.places() == [
        "guide.adoc:1:1 Structure.Unreadable",
        "m.adoc:3:11 House.Latinisms",
    ]


def test_what_an_unreadable_part_cannot_explain_is_still_reported(project):
    project.write(
        {
            "docweir.toml": 'books = ["a.adoc", "b.adoc", "c.adoc"]',
            "a.adoc": "= A\n\ninclude::_part.adoc[]\n\nA {tool}, e.g. this.\n",
            "_part.adoc": PART.encode("latin-1"),
            "b.adoc": "= B\n\nA {tool}.\n\nxref:a.adoc#menu[]\n\nxref:c.adoc#menu[]\n",
            "c.adoc": "= C\n",
        }
    )
    assert project.places() == [
        "_part.adoc:4:1 Structure.Unreadable",
        "a.adoc:5:11 House.Latinisms",
        "b.adoc:3:3 Attributes.Undefined",
        "b.adoc:7:1 References.BrokenXref",
    ]


def test_the_labels_of_an_unreadable_rst_page_are_unknown(project):
    index = "Top\n===\n\n.. toctree::\n\n   menu\n\n:ref:`menu`, |tool| and :doc:`gone`.\n"
    menu = ".. _menu:\n\nCafé\n====\n\n.. toctree::\n\n   tea\n".encode("latin-1")
    project.write({"index.rst": index, "menu.rst": menu, "tea.rst": "Tea\n===\n"})
    assert project.places() == [
        "index.rst:8:14 Attributes.Undefined",
        "index.rst:8:25 References.BrokenXref",
        "menu.rst:3:1 Structure.Unreadable",
    ]


def test_no_variant_is_published_while_a_book_is_unreadable(project):
    """Its modules would look like books."""
    settings = '[variants.free]\nexclude = ["paid.adoc"]\n[variants.paid]\n'
    paid = "= Café\n\ninclude::prices.adoc[]\n".encode("latin-1")
    project.write({"docweir.toml": settings, "paid.adoc": paid, "prices.adoc": "= Prices\n"})
    opened = project.open()
    with pytest.raises(DocweirError, match=r"paid\.adoc:1: not UTF-8"):
        opened.pages(opened.settings.variant("free"))


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
@pytest.mark.parametrize("included", ["prices.adoc", "gone.adoc"])
def test_an_excluded_book_that_is_unreadable_does_not_free_its_modules(project, encoding, included):
    old = f"= Café\n\ninclude::{included}[]\n".encode(encoding)
    settings = 'exclude = ["old.adoc"]\n'
    project.write({"docweir.toml": settings, "old.adoc": old, "prices.adoc": "= Prices\n"})
    opened = project.open()
    variant = opened.settings.variant("default")
    if included == "gone.adoc":
        assert [page.name for page in opened.pages(variant)] == ["prices"]
    else:
        with pytest.raises(DocweirError, match=r"old\.adoc:1: not UTF-8"):
            opened.pages(variant)


def test_a_report_on_other_files_says_that_it_is_not_whole(project):
    run = project.write({"a.adoc": "= A\n", "b.adoc": b"= Caf\xe9\n"}).run("lint", "a.adoc")
    assert (run.returncode, "b.adoc cannot be read, so" in run.stderr) == (0, True)


def test_a_build_stops_at_an_unreadable_sample(project):
    project.write({"a.adoc": "= A\n\n----\ninclude::a.sh[]\n----\n", "a.sh": b"# \xe9\n"})
    run = project.run("build", "--no-lint", "--format", "text")
    assert (run.returncode, "a.sh:1: not UTF-8" in run.stderr) == (2, True)


def test_the_status_is_2_while_the_report_holds_one(project):
    project.write({**OTHER, "bad.adoc": b"= Bad\n\nCaf\xe9, e.g. this.\n"})
    run = project.run("lint", "--format", "json")
    assert run.returncode == 2
    assert [f["rule"] for f in json.loads(run.stdout)] == [
        "Structure.Unreadable",
        "House.Latinisms",
    ]
    assert project.run("lint", "other.adoc").returncode == 1
    assert project.run("build").returncode == 2
    assert project.run("lint", "--fix").returncode == 2
    assert "for example" in project.read("other.adoc")
    assert (project.root / "bad.adoc").read_bytes() == b"= Bad\n\nCaf\xe9, e.g. this.\n"


def test_only_lint_reads_past_it(project):
    opened = project.write({"bad.adoc": b"= Bad\n\nCaf\xe9\n"}).open()
    with pytest.raises(DocweirError, match=r"bad\.adoc:3: not UTF-8"):
        opened.show("bad.adoc", next(iter(opened.settings.variants.values())))


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "Windows-1252", "UTF-16LE", "UTF-16", "EUC-JP"])
def test_an_include_that_names_the_encoding_is_read_so(project, encoding):
    guide = GUIDE.format(f"encoding={encoding}")
    project.write({"guide.adoc": guide, "_part.adoc": PART.encode(encoding)})
    for _ in ("cold", "warm"):
        (finding,) = project.lint(use_cache=True)
        assert (finding.path, finding.line, finding.column) == ("_part.adoc", 4, 9)
        assert (finding.rule, finding.fix) == ("House.Latinisms", None)


def test_readers_get_the_text_in_its_named_encoding(project):
    part = PART.replace(", e.g. this one", "").encode("latin-1")
    project.write({"guide.adoc": GUIDE.format("encoding=ISO-8859-1"), "_part.adoc": part})
    assert project.run("build", "--format", "text").returncode == 0
    (page,) = project.root.glob("_build/text/*/guide.txt")
    assert "A café." in page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("encoding", "rules"),
    [("US-ASCII", ["Unreadable"]), ("klingon", ["Unreadable", "Unsupported"])],
)
def test_a_wrong_encoding_is_reported(project, encoding, rules):
    guide = GUIDE.format(f"encoding={encoding}")
    project.write({"guide.adoc": guide, "_part.adoc": PART.encode("latin-1")})
    assert [finding.rule for finding in project.lint()] == [f"Structure.{r}" for r in rules]


SETUP = {
    "conf.py": "project = 'Café'\n",
    "docweir.toml": 'antora = ["."]\nstyles-path = "s"\nstyles = ["Team"]\nvocabularies = ["V"]#é',
    "s/Team/Words.yml": "extends: existence\nmessage: Avoid it.\ntokens: [café]\n",
    "s/config/vocabularies/V/accept.txt": "Café\n",
    "antora.yml": "name: shop\nversion: ~\ntitle: Café\n",
}


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
@pytest.mark.parametrize("name", SETUP)
def test_lint_stops_at_settings_and_rules_in_another_encoding(project, name, encoding):
    """Their accents would be lost, and a forbidden phrase or a rule would then match nothing."""
    page = {"modules/ROOT/pages/index.adoc": "= Shop\n"}
    project.write({**SETUP, **page, name: SETUP[name].encode(encoding)})
    with pytest.raises(DocweirError, match=rf"^{name}:\d: not UTF-8"):
        project.lint()
