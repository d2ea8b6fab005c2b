"""Every word that a reader gets leads back to where it is typed."""

import pytest

from asciidoc_samples import Sampler
from asciidoc_support import Book, assert_positions_inside

PLACES = {
    "title": "= The WORD",
    "underlined title": "Some WORD\n---------",
    "closed title": "== A WORD [[id]] ==",
    "second line": "One\n// A comment.\ntwo WORD",
    "after markup": "*a* `b` +c+ (C) -- &amp; {nbsp} \\*d* é 😀\tWORD",
    "inside markup": "[.role]*_a WORD_*",
    "after a value": ":a: long value\n\n{a} {a} WORD",
    "link text": "https://example.org[a\\] WORD^]",
    "quoted link text": 'link:a.html["a, WORD",role=r]',
    "cross-reference": "<<id,  a WORD>>",
    "footnote": "a.footnote:[See WORD.]",
    "alternative text": 'image::https://example.org/a.png["a, WORD",10]',
    "block title": ".A WORD\n----\nx\n----",
    "title attribute": '[title="A WORD"]\n====\nx\n====',
    "admonition": "NOTE:   A WORD",
    "item": "* a\n**   [x] b\n   c WORD",
    "attached block": ". a\n+\n--\nb\n\nWORD\n--",
    "term": "  A WORD:: b",
    "description": "a;;   b WORD",
    "callout": "----\nx <1>\n----\n<1> A WORD",
    "quotation": "> a\n> > b WORD",
    "cell": "|===\n|a 2+^|b \\| WORD\n|===",
    "nested cell": "|===\na|\n!===\n!a ! WORD\n!===\n|===",
    "csv": ',===\na,"b ""c"" WORD"\n,===',
    "dsv": ":===\na\\:b:c WORD\n:===",
    "one-line condition": "ifndef::a[a WORD]",
    "after front matter": "---\ntitle: a\n---\nWORD",
    "value": ":a: b WORD\n\n{a}",
    "value in a value": ":a: WORD\n:b: c {a}\n\n{b}",
    "wrapped value": ":a: b \\\n  c WORD\n\n{a}",
    "value with markup": ":a: pass:q[*b* WORD]\n\n{a}",
    "indented code": "[source,indent=2,tabsize=4]\n----\n\ta\n\t\tWORD <1>\n----",
    "literal paragraph": "   a\n    WORD",
}


def span_of(word, reading):
    texts = [*(prose.text for prose in reading.prose), *reading.code]
    (text,) = [text for text in texts if word in text.string]
    start = text.string.index(word)
    return text.typed_span(start, start + len(word))


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("saved", ["clean", "BOM, CRLF and trailing spaces"])
def test_a_word_is_where_it_is_typed(tmp_path, place, saved):
    text = PLACES[place]
    before = text[: text.index("WORD")].split("\n")
    book = Book(tmp_path, text if saved == "clean" else "\ufeff" + text.replace("\n", " \r\n"))
    span = span_of("WORD", book.read())
    assert book.where(span) == f"main.adoc:{len(before)}:{len(before[-1]) + 1}"
    assert book.typed(span) == "WORD"


@pytest.mark.parametrize("given", ["", "tag=t", "lines=3", "leveloffset=+1", "tag=t,indent=0"])
def test_included_text_is_in_its_real_file(tmp_path, given):
    part = "a\n// tag::t[]\n  b WORD\n// end::t[]\n"
    book = Book(tmp_path, {"main.adoc": f"include::link/é a.adoc[{given}]", "real/é a.adoc": part})
    (tmp_path / "link").symlink_to("real")
    assert book.where(span_of("WORD", book.read())) == "real/é a.adoc:3:5"


def test_equal_texts_keep_their_own_places(tmp_path):
    book = Book(tmp_path, ":a: one\n\n*x* {a}\n\n:a: one\n\n*x* {a}\n")
    spans = [(p.text.span(0, 1), p.text.span(2, 5)) for p in book.read().prose]
    assert [tuple(map(book.where, pair)) for pair in spans] == [
        ("main.adoc:3:2", "main.adoc:1:5"),
        ("main.adoc:7:2", "main.adoc:5:5"),
    ]


def test_a_range_that_overlaps_a_value_covers_the_reference(tmp_path):
    book = Book(tmp_path, ":a: value\n\nThe {a} here\n")
    (prose,) = book.read().prose
    assert book.typed(prose.text.span(0, 6)) == "The {a}"
    assert prose.text.typed_span(0, 6) is None


def test_anchors_and_references_span_their_markup(tmp_path):
    book = Book(tmp_path, "[#A_b]\n== T\n\n[[in]]See <<A_b,it>> at https://example.org[x].\n")
    reading = book.read()
    assert [(a.name, book.typed(a.span)) for a in reading.anchors] == [
        ("A_b", "[#A_b]"),
        ("in", "[[in]]"),
    ]
    assert [(r.target, book.typed(r.span)) for r in reading.references] == [
        ("https://example.org", "https://example.org[x]"),
        ("A_b", "<<A_b,it>>"),
    ]


def test_prose_has_the_values_in_force_at_its_place(tmp_path):
    text = ":a: 1\n\nx\n\n:a: 2\n\n|===\na|:a: 3\n:b: 4\n\ny\n|===\n\n:!a:\n\nz\n"
    values = [
        {name: value.string for name, value in prose.attributes.items()}
        for prose in Book(tmp_path, text).read().prose
    ]
    assert values == [{"a": "1"}, {"a": "2", "b": "4"}, {}]


@pytest.mark.parametrize("seed", range(150))
def test_damaged_text_has_every_position_inside_its_file(tmp_path, seed):
    sampler = Sampler(seed)
    files = {"main.adoc": sampler.anything(), "part.adoc": sampler.anything()}
    assert_positions_inside(Book(tmp_path, files))
