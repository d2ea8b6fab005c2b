"""`docweir where`"""

import json

import pytest

from refactor.books import FILES


def where(project, name):
    run = project.run("where", name, "--format", "json")
    assert run.returncode == 0, run.stderr
    return [
        f"{p['role']} {p['path']}:{p['line']}:{p['column']} {'+'.join(p['variants'])}"
        for p in json.loads(run.stdout)
    ]


@pytest.fixture
def books(project):
    return project.with_variants('attribute-files = ["_attributes.adoc"]').write(FILES)


def test_an_attribute_in_every_format_and_branch_but_not_in_plain_code(books):
    assert where(books, "product") == [
        "definition _attributes.adoc:1:2 upstream+downstream",
        "use index.rst:2:8 upstream+downstream",
        "use modules/setup.adoc:2:16 upstream+downstream",
        "use modules/setup.adoc:11:6 upstream+downstream",
        "use modules/setup.adoc:15:7 downstream",
        "use modules/setup.adoc:18:8 ",
    ]


def test_an_attribute_of_one_variant(books):
    assert where(books, "downstream") == [
        "definition docweir.toml:6:16 downstream",
        "use index.rst:12:11 upstream+downstream",
        "use modules/setup.adoc:14:8 upstream+downstream",
        "use modules/setup.adoc:16:8 upstream+downstream",
    ]


@pytest.mark.parametrize("name", ["setup_one", "setup_{context}", "setup"])
def test_an_id_by_any_of_its_spellings(books, name):
    assert where(books, name) == [
        "definition modules/setup.adoc:1:6 upstream+downstream",
        "use index.rst:14:14 downstream",
        "use modules/usage.adoc:4:10 upstream+downstream",
        "use two.adoc:6:19 upstream+downstream",
    ]


def test_a_file_with_the_books_that_have_it(books):
    assert books.run("where", "modules/usage.adoc").stdout.splitlines() == [
        "modules/usage.adoc:1:1: definition of the file modules/usage.adoc in one.adoc "
        "[upstream, downstream]",
        "one.adoc:6:10: use of the file modules/usage.adoc [upstream, downstream]",
    ]
    assert where(books, "images/screen.png")[1:] == [
        "use modules/usage.adoc:6:8 upstream+downstream"
    ]


def test_a_name_that_is_nowhere(books):
    run = books.run("where", "prodct", "--format", "json")
    assert (run.returncode, json.loads(run.stdout)) == (1, [])
    assert "Did you mean 'product'?" in run.stderr


@pytest.mark.parametrize(
    ("path", "text", "name"),
    [
        ("a.adoc", "= A\n\n== Set up\n\nSee <<_set_up>>.\n", "_set_up"),
        ("a.rst", "A\n=\n.. _go:\n\nSee go_.\n", "go"),
    ],
)
def test_an_id_that_a_heading_makes_and_a_named_link(project, path, text, name):
    places = [place.rsplit(":", 1)[0] for place in where(project.write({path: text}), name)]
    assert places == [f"definition {path}:3", f"use {path}:5"]
