"""`diff` names the page of a split book that readers find the change on."""

from docweir.changes.difference import difference_since
from repositories import Repository
from split_site import GUIDE, SETTINGS, SOURCES


def difference(repo):
    found = difference_since(repo.open(), "main", ["free"], lambda done, total: None)
    return [(page.state, page.label) for page in found.comparisons[0].pages], found.uncompared


def test_a_change_is_on_its_chapter(tmp_path):
    repo = Repository(tmp_path).branch(SOURCES)
    edited = GUIDE.replace("|a |b", "|a |c").replace("Start with", "Begin with")
    repo.write({"guide.adoc": edited + "\n[#more]\n== More\n\nText.\n"})

    pages, _ = difference(repo)

    assert sorted(pages) == [
        ("added", "guide/more"),
        ("changed", "guide"),
        ("changed", "guide/linux"),
    ]


def test_splitting_a_book_loses_no_text(tmp_path):
    repo = Repository(tmp_path).branch(SOURCES)
    repo.write({"docweir.toml": SETTINGS.replace("split-level = 2", "split-level = 1")})

    assert difference(repo) == ([], ["the addresses of sections, since split-level was 2"])
