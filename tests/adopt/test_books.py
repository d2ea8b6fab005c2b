"""Which AsciiDoc files init takes for books, and where it finds that they are published."""

import tomllib

import pytest

from docweir.adopt import as_toml, propose

TYPE = ":_mod-docs-content-type: CONCEPT\n\n"


def adopt(project, files):
    proposal = propose(project.write(files).root)
    project.write({"docweir.toml": as_toml(proposal)})
    return tomllib.loads(as_toml(proposal)), " ".join(proposal.notes)


def test_a_typed_home_page_is_a_book_and_a_typed_readme_is_not(project):
    files = {
        "README.adoc": f"{TYPE}= Contributing\n\nUse {{product}}.\n",
        "welcome.adoc": f"{TYPE}= Welcome\n",
        "left-over.adoc": f"{TYPE}= Left over\n",
        "use/master.adoc": f"{TYPE}= Use\n\ninclude::../modules/a.adoc[]\n",
        "modules/a.adoc": f"{TYPE}== A\n",
        "modules/welcome.adoc": f"{TYPE}== Unused\n",
    }
    assert adopt(project, files)[0]["exclude"] == ["README.adoc"]
    assert project.open().books == ["use/master.adoc", "welcome.adoc"]


PARTS = "= All\n\ninclude::a/README.adoc[]\n\ninclude::b/README.adoc[]\n"
READMES = {
    "alone": ({"README.adoc": "= All\n", "CONTRIBUTING.adoc": "= Help\n"}, ["README.adoc"]),
    "beside attributes": ({"README.adoc": "= All\n", "names.adoc": ":a: b\n"}, ["README.adoc"]),
    "with parts of its own": (
        {"README.adoc": PARTS, "a/README.adoc": "= A\n", "b/README.adoc": "= B\n", "c.adoc": "= C"},
        ["README.adoc", "c.adoc"],
    ),
    "with a book's parts": (
        {"README.adoc": PARTS, "a/README.adoc": "= A", "b/README.adoc": "= B", "c.adoc": PARTS},
        ["c.adoc"],
    ),
    "in the folder of the books": (
        {"docs/README.adoc": "= How to build\n\n{x}\n", "docs/guide.adoc": "= Guide\n"},
        ["docs/guide.adoc"],
    ),
    "beside a program's tests": (
        {"README.adoc": "= All\n", "guide.adoc": "= G\n", "src/test/data/a.adoc": "= {x}\n"},
        ["guide.adoc"],
    ),
}


@pytest.mark.parametrize(("files", "books"), READMES.values(), ids=READMES)
def test_a_readme_is_a_book_if_it_is_the_only_one_or_has_parts(project, files, books):
    adopt(project, files)
    assert project.open().books == books
    assert not [finding for finding in project.lint() if finding.severity == "error"]


@pytest.mark.parametrize(
    ("text", "is_book"),
    [
        ("[NOTE]\n====\nA preview.\n====\n", False),
        ("Run this:\n\n----\n# as root\n----\n", False),
        ("////\n= Old\n////\nText.\n", False),
        ("Notes\n=====\n\nText.\n", True),
        ("\ufeff// Ours.\r\n:toc:\r\n[#notes]\r\n= Notes\r\n", True),
        ("---\nlayout: page\n---\n= Notes\n", True),
    ],
)
def test_a_file_beside_a_book_is_one_if_it_has_a_title(project, text, is_book):
    adopt(project, {"index.adoc": "= Home\n", "notes.adoc": text})
    assert ("notes.adoc" in project.open().books) == is_book


def linked(site, *more):
    return {
        "titles/user/master.adoc": "= Using\n\n[#first-steps]\n== First steps\n\n"
        + "".join(f"See {site}/{rest}[this].\n\n" for rest in ("admin/index#back-up", *more)),
        "titles/ops/master.adoc": "= Running\n\n[#back-up]\n== Back up\n\n"
        f"See {site}/using_it/#first-steps[that], and https://example.com/x#back-up[theirs].\n",
    }


def test_links_between_books_give_the_site_and_their_folders(project):
    site = "https://example.org/en/2.5/html"
    table, _ = adopt(project, linked(site, "admin/index#gone", "using-it"))
    assert table["variants"]["default"]["site"] == site
    assert table["book-paths"] == {"ops/master.adoc": "admin", "user/master.adoc": "using_it"}
    assert [(f.line, f.rule, f.severity) for f in project.lint()] == [
        (line, "References.BrokenLink", "error") for line in (8, 10)
    ]


def test_each_variant_gets_its_site_and_a_book_at_its_own_address_no_folder(project):
    names = (
        "ifdef::free[:site: https://free.example.org]\nifdef::paid[:site: https://example.com/d]"
    )
    text = "= {0}\n{1}\n\n[#in-{0}]\n== One\n\nSee link:{{site}}/{2}.html#in-{2}[it].\n"
    files = {"a.adoc": text.format("a", names, "b"), "b.adoc": text.format("b", names, "a")}
    table, _ = adopt(project, files)
    assert {name: own["site"] for name, own in table["variants"].items()} == {
        "free": "https://free.example.org",
        "paid": "https://example.com/d",
    }
    assert ("book-paths" in table, project.lint()) == (False, [])


def test_a_page_that_may_be_another_repositorys_is_no_error(project):
    _, notes = adopt(project, linked("https://example.org", "release_notes"))
    assert "release_notes" in notes
    assert [(f.rule, f.severity) for f in project.lint()] == [("References.BrokenLink", "warning")]


def test_a_site_with_many_other_pages_is_only_named(project):
    table, notes = adopt(project, linked("https://example.org", "blog", "shop"))
    assert not {"variants", "book-paths"} & table.keys()
    assert "under https://example.org, but 2 of those 4 links" in notes


def test_a_site_that_another_tool_gives_other_ids_is_only_named(project):
    files = linked("https://example.org", "admin/#restore_it", "admin/#check_it_2")
    files["titles/ops/master.adoc"] += "\n== Restore it\n\nA.\n\n== Check it\n\nB.\n"
    table, notes = adopt(project, files)
    assert "variants" not in table
    assert "2 of those links spell chapters or headings as another tool does" in notes


def test_a_few_such_ids_among_many_dead_links_make_them_warnings(project):
    dead = (f"admin/#gone-{letter}" for letter in "abcdefghijklm")
    files = linked("https://example.org", "admin/#restore_it", "admin/#restore_it_2", *dead)
    files["titles/ops/master.adoc"] += "\n== Restore it\n\nA.\n"
    adopt(project, files)
    assert [finding.severity for finding in project.lint()] == ["warning"] * 15


def test_the_script_that_builds_is_named_and_not_a_list_of_gems(project):
    files = {
        "a.adoc": "= A\n",
        "Gemfile": "gem 'asciidoctor'\n",
        "build": "#!/bin/sh\nasciidoctor a",
    }
    assert "`docweir init --from ./build`" in adopt(project, files)[1]


def test_books_that_references_name_by_their_folders_get_those_addresses(project):
    home = "= Welcome\n\nxref:use.adoc[Use]\n\nxref:run.adoc#start[Run]\n\nxref:gone.adoc[Gone]\n"
    books = {
        "use/master.adoc": "= Use\n",
        "run/master.adoc": "= Run\n\n[#start]\n== Start\n\nGo.\n",
    }
    table, _ = adopt(project, {"welcome.adoc": home, **books})
    assert table["redirects"] == {"run": "run/master", "use": "use/master"}
    assert project.places() == ["welcome.adoc:7:1 References.BrokenXref"]


def test_common_ids_on_another_site_make_no_site(project):
    text = "= T\n\n[#{0}]\n== One\n\nSee https://example.org/{1}#{0}[theirs].\n"
    files = {"a.adoc": text.format("install", "x"), "b.adoc": text.format("usage", "y")}
    assert "variants" not in adopt(project, files)[0]
