"""`diff` sees all that readers get, and says what it cannot see."""

import io

import pytest

from docweir.changes.difference import difference_since
from docweir.changes.views import write_difference
from repositories import Repository

BOOK = """\
= Guide

[[cards]]
== Cards

|===
|Card |Linux |Windows

|MI210 |yes |
|MI300 |yes |no
|===

WARNING: Back up first.

image::a.png[The flow]

== More

See <<cards>>, or xref:cards[this list].
"""
PAGE = """\
Notes
=====

.. list-table::
   :header-rows: 1

   * - Card
     - Linux
   * - MI210
     - yes

.. warning::

   Back up first.

   Then wait.

Read :doc:`guide` and :ref:`cards`.
"""
FILES = {"guide.adoc": BOOK, "notes.rst": PAGE, "a.png": "one", "b.png": "two"}


@pytest.fixture
def repo(tmp_path):
    return Repository(tmp_path / "repo").write({"docweir.toml": ""}).branch(FILES)


def diff(repo, format="text"):
    out = io.StringIO()
    difference = difference_since(repo.open(), "main", (), lambda *_: None)
    write_difference(format, difference, out, details=True)
    return out.getvalue()


def changed_lines(repo):
    return [line.strip() for line in diff(repo).splitlines() if line[:4] in ("  - ", "  + ")]


CHANGES = {
    "a cell": (
        ("guide.adoc", "|MI300 |yes |no", "|MI300 |no |no"),
        "- row: Card: MI300 | Linux: yes | Windows: no",
        "+ row: Card: MI300 | Linux: no | Windows: no",
    ),
    "a value changes its column": (
        ("guide.adoc", "|MI210 |yes |", "|MI210 | |yes"),
        "- row: Card: MI210 | Linux: yes | Windows:",
        "+ row: Card: MI210 | Linux:  | Windows: yes",
    ),
    "a header": (
        ("notes.rst", "Linux", "BSD"),
        "- row: Card | Linux",
        "+ row: Card | BSD",
    ),
    "no warning": (
        ("guide.adoc", "WARNING: ", ""),
        "- WARNING: Back up first.",
        "+ Back up first.",
    ),
    "a tip": (
        ("guide.adoc", "WARNING:", "TIP:"),
        "- WARNING: Back up first.",
        "+ TIP: Back up first.",
    ),
    "text leaves a warning": (
        ("notes.rst", "   Then wait.", "Then wait."),
        "- WARNING: Then wait.",
        "+ Then wait.",
    ),
    "another image": (
        ("guide.adoc", "a.png", "b.png"),
        "- image: a.png (The flow)",
        "+ image: b.png (The flow)",
    ),
    "a new image": (("notes.rst", "Read ", ".. image:: b.png\n\nRead "), "+ image: b.png"),
    "a title that links show": (
        ("guide.adoc", "= Guide", "= Manual"),
        "- = Guide",
        "+ = Manual",
        "- Read Guide and Cards.",
        "+ Read Manual and Cards.",
    ),
    "a section that links show": (
        ("guide.adoc", "== Cards", "== All cards"),
        "- == Cards",
        "+ == All cards",
        "- See Cards, or this list.",
        "+ See All cards, or this list.",
        "- Read Guide and Cards.",
        "+ Read Guide and All cards.",
    ),
    "a link leads elsewhere": (
        ("guide.adoc", "xref:cards", "xref:_more"),
        '- link: "this list" to "Cards"',
        '+ link: "this list" to "More"',
    ),
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_is_shown_as_readers_get_it(repo, name):
    edit, *lines = CHANGES[name]
    assert changed_lines(repo.replace(*edit)) == lines


def test_a_renamed_id_is_a_lost_anchor_and_nothing_else(repo):
    repo.write({"guide.adoc": BOOK.replace("cards", "gpus")}).replace("notes.rst", "cards", "gpus")
    assert changed_lines(repo) == ["- anchor: cards", "+ anchor: gpus"]
    assert diff(repo).endswith("default: 1 page changed, 1 anchor lost, 1 anchor gained\n")


def test_losses_come_first_and_start_open(repo):
    repo.commit({f"a{n}.rst": "Title\n=====\n\nOne small word.\n" for n in range(11)})
    repo.git("branch", "--force", "main")
    repo.write({f"a{n}.rst": "Title\n=====\n\nOne large word.\n" for n in range(11)})
    html = diff(repo.write({"notes.rst": "Notes\n=====\n"}), "html")
    assert html.count("<details open>") == 1
    assert "<b>notes</b>" in html.partition("<details")[2].partition("</summary>")[0]
    assert "Open all pages" in html
