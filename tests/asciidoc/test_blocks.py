"""Seeded random documents have the blocks that real Asciidoctor finds in them."""

import pytest

from asciidoc_samples import Sampler
from asciidoc_support import Book, asciidoctor_shapes, shape

pytestmark = pytest.mark.needs("asciidoctor")


def assert_like_asciidoctor(books, *flags):
    expected = asciidoctor_shapes([book.root / "main.adoc" for book in books], *flags)
    for book, theirs in zip(books, expected, strict=True):
        assert shape(book.parse()) == theirs, book.root


@pytest.mark.parametrize("kind", ["lists", "blocks", "table"])
def test_lines_in_any_order(tmp_path, kind):
    samples = [getattr(Sampler(seed), kind)() for seed in range(200)]
    assert_like_asciidoctor([Book(tmp_path / str(n), text) for n, text in enumerate(samples)])


@pytest.mark.parametrize(
    ("attributes", "flags"),
    [
        ({}, []),
        ({"a": None, "b": "2", "d": ""}, ["-aa!", "-ab=2", "-ad"]),
        ({"a": "0@", "c": "1@"}, ["-aa=0@", "-ac=1@"]),
    ],
    ids=["none given", "locked", "given as defaults"],
)
def test_nested_conditionals_includes_and_attributes(tmp_path, attributes, flags):
    books = [Book(tmp_path / str(seed), Sampler(seed).book(), attributes) for seed in range(80)]
    assert_like_asciidoctor(books, *flags)
