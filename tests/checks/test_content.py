import pytest

FORBID = '[variants.open]\n[variants.paid]\nforbid = ["Open Hub"]\n'
LONG = " ".join(["word"] * 25) + ".\n"


@pytest.mark.parametrize(
    ("text", "leaks"),
    [
        ("Use Open Hub.", True),
        ("Use open\nhub.", True),
        ("Use *Open*{nbsp}Hub.", True),
        ("Use `Open Hub`.", True),
        ("----\nname: Open Hub\n----", True),
        ("== Open Hub", True),
        ("image::https://example.org/a.png[Open Hub logo]", True),
        (":name: Open Hub\n\nUse {name}.", True),
        (":name: Open Hub\n\nUnused.", False),
        ("// Open Hub", False),
        ("Reopen Hubs.", False),
        ("----\nopen hub\n----", False),
    ],
)
def test_leaks(project, text, leaks):
    findings = project.write({"docweir.toml": FORBID, "a.adoc": f"= A\n\n{text}\n"}).lint(
        "Variants"
    )
    assert [finding.variants for finding in findings] == [("paid",)] * leaks


def test_a_leak_in_rst_code(project):
    project.write({"docweir.toml": FORBID, "index.rst": "A\n=\n\nRun::\n\n   say Open Hub\n"})
    assert project.places() == ["index.rst:6:8 Variants.Leak"]


def test_a_paragraph_that_two_true_branches_repeat(project):
    text = f"= A\n\n{LONG}\nifdef::upstream[]\n{LONG}endif::[]\n"
    [finding] = project.with_variants().write({"a.adoc": text}).lint("Content")
    assert (finding.line, finding.variants) == (6, ("upstream",))


def test_a_notice_may_be_repeated_in_another_section_only(project):
    project.write({"a.adoc": f"= A\n\nNOTE: {LONG}\n== B\n\nNOTE: {LONG}\nNOTE: {LONG}"})
    assert project.places("Content") == ["a.adoc:9:7 Content.Duplicate"]


def test_a_snippet_included_twice_is_no_duplicate(project):
    project.write({"a.adoc": "= A\n\n" + "include::_s.adoc[]\n\n" * 2, "_s.adoc": LONG})
    assert project.places("Content") == []


def test_a_name_s_values_come_from_every_book(project):
    project.with_variants('name-attributes = ["product"]').write(
        {
            "a.adoc": "= A\n:brand: Acme\ninclude::_names.adoc[]\n\nUse {product}.\n",
            "_names.adoc": ":product: {brand} Cloud\n",
            "b.adoc": "= B\n\nUse Acme Cloud.\n",
        }
    )
    assert project.places() == ["b.adoc:3:5 Attributes.HardcodedName"]


@pytest.mark.parametrize(
    ("stored", "typed"), [("Caf\u00e9", "Cafe\u0301"), ("Cafe\u0301", "Caf\u00e9")]
)
def test_names_match_however_their_accents_are_stored(project, stored, typed):
    settings = (
        f'name-attributes = ["product"]\n[attributes]\nproduct = "{stored} Cloud"\n'
        f'[variants.a]\nforbid = ["{stored} Labs"]\n'
    )
    project.write({"docweir.toml": settings, "a.adoc": f"{typed} Cloud is by\n{typed} Labs.\n"})
    assert project.places() == ["a.adoc:1:1 Attributes.HardcodedName", "a.adoc:2:1 Variants.Leak"]
