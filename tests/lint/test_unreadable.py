"""A file that cannot be read is one finding, and everything else is still checked."""

import json

import pytest

from docweir import limits
from docweir.errors import DocweirError
from docweir.source.decoding import forgiving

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


def test_a_file_that_is_too_large_may_hold_what_others_refer_to(project):
    large = "= Large\n\n[#menu]\n== Menu\n\n" + "x" * limits.FILE_BYTES
    project.write({"large.adoc": large, "a.adoc": "= A\n\n<<menu>>\n\n<<nowhere>>\n"})
    assert project.places() == [
        "a.adoc:5:1 References.BrokenXref",
        "large.adoc:1:1 Structure.Unreadable",
    ]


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
    with forgiving(), pytest.raises(DocweirError, match=rf"^{name}:\d: not UTF-8"):
        project.lint()
