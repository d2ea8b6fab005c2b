import pytest


def branch(*directives):
    return "= Guide\n\n" + "\n".join(directives) + "\nText.\n" + "endif::[]\n" * len(directives)


@pytest.mark.parametrize(
    "directives",
    [
        ["ifdef::upstream[]", "ifdef::downstream[]"],
        ["ifdef::upstream+downstream[]"],
        ["ifndef::upstream,downstream[]"],
        ["ifdef::preview[]", "ifndef::preview[]"],
        ['ifeval::["{edition}" == "free"]'],
        ["ifdef::upstream[]", 'ifeval::["{edition}" == "pro"]'],
    ],
)
def test_dead_branches(project, directives):
    project.with_variants('other-conditions = ["preview"]').write({"a.adoc": branch(*directives)})
    assert project.places() == [f"a.adoc:{2 + len(directives)}:1 Conditionals.DeadBranch"]


@pytest.mark.parametrize(
    "directive",
    [
        "ifdef::preview[]",
        "ifdef::parent-context[]",
        "ifndef::parent-context[]",
        "ifdef::backend-pdf[]",
        "ifdef::env-github[]",
        "ifndef::imagesdir[]",
        "ifndef::upstream+downstream[]",
        "ifdef::UPSTREAM[]",
        'ifeval::["{backend}" == "pdf"]',
    ],
)
def test_known_and_possible_branches_are_quiet(project, directive):
    project.with_variants('other-conditions = ["preview"]').write({"a.adoc": branch(directive)})
    assert project.places() == []


def test_only_the_outermost_dead_branch_is_reported(project):
    text = branch("ifdef::upstream[]", "ifndef::upstream[]", "ifdef::downstream[]")
    [finding] = project.with_variants().write({"a.adoc": text}).lint()
    assert (finding.line, finding.variants) == (4, ())
    assert "'ifdef::upstream[]' on line 3" in finding.message


def test_an_unknown_name_gets_a_suggestion_and_no_second_finding(project):
    [finding] = project.with_variants().write({"a.adoc": branch("ifdef::down-stream[]")}).lint()
    assert finding.rule == "Conditionals.UnknownName"
    assert finding.message.endswith("Did you mean 'downstream'?")


def test_a_name_that_any_document_sets_is_known_but_not_one_in_a_comment(project):
    project.with_variants().write({"a.adoc": branch("ifdef::beta[]"), "b.adoc": "= B\n//:beta:\n"})
    assert project.places() == ["a.adoc:3:1 Conditionals.UnknownName"]
    assert project.write({"b.adoc": "= B\n:beta:\n"}).places() == []


def test_without_variants_names_and_branches_are_not_judged(project):
    assert project.write({"a.adoc": branch("ifdef::x[]", "ifndef::x[]")}).places() == []


def test_only_tags_are_judged_too(project):
    only = "\n.. only:: {}\n\n   Text {}.\n"
    conditions = ["upstream and downstream", "upstraem", "html or edition", "latex"]
    text = "Top\n===\n" + "".join(only.format(c, n) for n, c in enumerate(conditions))
    assert project.with_variants().write({"index.rst": text}).places() == [
        "index.rst:4:1 Conditionals.DeadBranch",
        "index.rst:8:1 Conditionals.UnknownName",
    ]


def test_text_that_no_variant_shows_is_checked_for_style_only(project):
    project.with_variants('other-conditions = ["preview"]').write(
        {
            "a.adoc": "= A\n\nifdef::preview[]\nPick one, e.g. {gone} or <<gone>>.\nendif::[]\n",
            "index.rst": "Top\n===\n\n.. only:: preview\n\n   Pick one, e.g. this.\n",
        }
    )
    assert [(f.path, f.rule, f.variants) for f in project.lint()] == [
        ("a.adoc", "House.Latinisms", ()),
        ("index.rst", "House.Latinisms", ()),
    ]


def test_a_missing_endif_has_no_follow_on_findings(project):
    project.with_variants().write(
        {
            "a.adoc": "= A\n\ninclude::_m.adoc[]\n\nSee <<later>> and {name}.\n",
            "_m.adoc": "ifdef::upstream[]\n:name: x\n[#later]\n== Later\n\ninclude::_n.adoc[]\n",
            "_n.adoc": "More.\n",
        }
    )
    assert project.places() == ["_m.adoc:1:1 Conditionals.Unbalanced"]


def test_a_file_that_no_book_reaches_is_checked_alone(project):
    stray = "=== Deep\n\nifdef::upstream[]\nOne, e.g. {attr} in <<x>>.\nendif::[]\n\n----\nopen\n"
    project.with_variants().write({"a.adoc": "= A\n", "_stray.adoc": stray})
    assert [(f.rule, f.variants) for f in project.lint()] == [
        ("References.UnusedFile", ()),
        ("House.Latinisms", ("upstream",)),
        ("Structure.UnclosedBlock", ("upstream", "downstream")),
    ]


def test_a_lost_ifdef_is_one_finding_although_its_text_now_reaches_every_variant(project):
    text = "The {edition} edition.\nendif::[]\nifdef::upstream[]\nThe free one.\nendif::[]\n"
    project.with_variants().write({"a.adoc": text})
    assert project.places() == ["a.adoc:2:1 Conditionals.Unbalanced"]


@pytest.mark.parametrize(
    "text",
    [
        "ifdef::upstream[]\nSee <<nowhere>> on {nothing}.\n",
        "\nSee <<nowhere>> on {nothing}.\nendif::[]\n",
    ],
)
def test_a_broken_conditional_hides_no_fault_that_it_cannot_have_caused(project, text):
    project.with_variants().write({"a.adoc": text})
    assert project.places("References", "Attributes") == [
        "a.adoc:2:5 References.BrokenXref",
        "a.adoc:2:20 Attributes.Undefined",
    ]


@pytest.mark.parametrize(
    ("hidden", "places"),
    [
        ("Fruit, e.g. pears.", ["book.adoc:4:8 House.Latinisms"]),
        (":!context:\n\nFruit, e.g. pears.", ["book.adoc:6:8 House.Latinisms"]),
        (":fruit: some, e.g. pears", ["book.adoc:4:15 House.Latinisms"]),
        (":!context:\n:fruit: {other}", []),
    ],
)
def test_the_wording_of_a_branch_that_no_variant_shows_is_checked(project, hidden, places):
    book = f"= Book\n\nifdef::never[]\n{hidden}\nendif::[]\n\nGet {{fruit}}.\n"
    assert project.with_variants().write({"book.adoc": book}).places("House") == places
