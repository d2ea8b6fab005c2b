"""`docweir show`: one file that needs no settings, and that reads as the book does."""

import pytest

from asciidoc_samples import Sampler
from asciidoc_support import Book, asciidoctor_shapes

CASES = {
    "conditionals": ("ifdef::on[]\na\nendif::[]\nifndef::on[b]\nifdef::on[c]\n", "a\nc\n"),
    "attributes": (
        ":a: x {on}\n\n== {a}\n\n[#id-{on}]\n{a} {gone}\n",
        "== x 1\n\n[#id-1]\nx 1 {gone}\n",
    ),
    "comments": ("a\n// b\nc\n\n////\nd\n////\n\ne\n", "a\nc\n\ne\n"),
    "lists kept apart": ("* a\n\n// b\n\n* c\n", "* a\n\n//\n\n* c\n"),
    "level offset": ("= T\n\ninclude::part.adoc[leveloffset=+1]\n", "= T\n\n== Part\n\n1\n"),
    "code as typed": ("----\n{on} // a\n----\n", "----\n{on} // a\n----\n"),
    "code with values": (
        "[subs=+attributes]\n----\n{on}\n----\n",
        "[subs=+attributes]\n----\n1\n----\n",
    ),
    "settings stay": ("= T\n:sectnums:\n:mine: a\n\nb\n", "= T\n:sectnums:\n\nb\n"),
    "escaped directive": ("\\ifdef::on[]\n", "\\ifdef::on[]\n"),
    "separator in a value": (":a: x|y\n\n|===\n|{a}\n|===\n", "|===\n|x\\|y\n|===\n"),
    "markup in a value": (":a: *x*\n\nSee {a}\n", "See {asterisk}x{asterisk}\n"),
    "counters": ("a {counter:n} {counter:n}\n", "a 1 2\n"),
    "front matter": ("---\ntitle: a\n---\nb\n", "b\n"),
}


@pytest.mark.parametrize("case", CASES)
def test_what_is_printed(tmp_path, case):
    text, expected = CASES[case]
    book = Book(tmp_path, {"main.adoc": text, "part.adoc": "= Part\n\n{on}\n"}, {"on": "1"})
    assert book.resolve() == expected


def test_settings_from_outside_the_book_are_written_in(tmp_path):
    files = {"main.adoc": "= T\n\n{name}\n", "values.adoc": ":name: a\n:idprefix: x-\n"}
    book = Book(tmp_path, files, {"sectids": None}, attribute_files=("values.adoc",))
    assert book.resolve() == ":idprefix: x-\n:sectids!:\n= T\n\na\n"


@pytest.mark.needs("asciidoctor")
@pytest.mark.parametrize("kind", ["lists", "blocks", "table", "book"])
def test_asciidoctor_reads_the_result_as_it_reads_the_book(tmp_path, kind):
    books = [Book(tmp_path / str(seed), getattr(Sampler(seed), kind)()) for seed in range(80)]
    paths = []
    for book in books:
        (book.root / "resolved.adoc").write_text(book.resolve(), encoding="utf-8")
        paths += book.root / "main.adoc", book.root / "resolved.adoc"
    shapes = asciidoctor_shapes(paths)
    for book, original, resolved in zip(books, shapes[::2], shapes[1::2], strict=True):
        assert resolved == original, book.root
