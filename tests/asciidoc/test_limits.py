"""Input past a limit is refused by name, and nothing outside the project root is read."""

import pytest

from asciidoc_support import Book
from docweir.errors import LimitError


def chain(count, copies):
    """Files that each include the next so many times."""
    files = {f"{n}.adoc": f"include::{n + 1}.adoc[]\n" * copies for n in range(count)}
    return {**files, f"{count}.adoc": "a\n", "main.adoc": "include::0.adoc[]\n"}


def nested(fences):
    return "\n\n".join([*fences, "a", *reversed(fences)])


LONG_VALUE = f":a: {'x' * 90_000}\n\n"
TOO_MUCH = {
    r"63.adoc:1: .* 64 includes inside each other": chain(70, 1),
    r"\d+.adoc:\d: .* 20,000 includes in one page": chain(30, 2),
    "main.adoc: .* 20,000,000 characters": {
        "main.adoc": "include::a.txt[lines=1]\n" * 30,
        "a.txt": "a\n" + "b" * 1_000_000,
    },
    r"main.adoc:\d+: .* 100,000 characters": ":a: x\n" + ":a: {a}{a}\n" * 30,
    "main.adoc:3: .* 20,000,000 characters": LONG_VALUE + "{a}" * 300,
    "main.adoc:101: .* 50 blocks inside each other": nested(["=" * n for n in range(4, 60)]),
    "main.adoc:51: .* 50 blocks inside each other": "".join(f"{'*' * n} a\n" for n in range(1, 60)),
    r"main.adoc:\d+: .* 50 sections inside each other": "a\n\n"
    + ":leveloffset: +1\n\n= A\n\n" * 60,
    "main.adoc:51: .* 50 levels of nested cond": "ifndef::a[]\n" * 60 + "endif::[]\n" * 60,
    "main.adoc: .* 500,000 repeated lines": {
        "main.adoc": "include::a.adoc[]\n" * 100,
        "a.adoc": "\n" * 50_000,
    },
    "main.adoc: .* 500,000 repeated lines, cells": "|===\n9999*a|" + "* a\n" * 60 + "|===\n",
    "main.adoc:3: .* 100,000 cells": "\n[cols=500]\n|===\n499.999+|a " + "|b " * 500 + "\n|===\n",
    "main.adoc:2: .* 131,072 pieces of inline markup": "\n" + "it's " * 140_000,
    "main.adoc:1: .* 100,000 cells": "|===\n999999999*|a\n|===\n",
    "main.adoc:2: .* 100,000 cells": "[cols=999999999]\n|===\n|a\n|===\n",
}


@pytest.mark.parametrize("message", TOO_MUCH)
@pytest.mark.parametrize("way", [Book.read, Book.parse, Book.resolve])
def test_refusal_names_the_file_and_the_limit(tmp_path, message, way):
    with pytest.raises(LimitError, match=f"^{message}"):
        way(Book(tmp_path, TOO_MUCH[message]))


@pytest.fixture
def root(tmp_path):
    (tmp_path / "secret.adoc").write_text("SECRET\n")
    root = tmp_path / "root"
    root.mkdir()
    (root / "file-link.adoc").symlink_to(tmp_path / "secret.adoc")
    (root / "folder-link").symlink_to(tmp_path)
    return root


@pytest.mark.parametrize(
    "target",
    ["../secret.adoc", "{docdir}/../secret.adoc", "file-link.adoc", "folder-link/secret.adoc"],
)
@pytest.mark.parametrize(
    "markup",
    [
        "include::{}[]",
        "include::{}[opts=optional]",
        "|===\na|include::{}[]\n|===",
        "image::{}[format=svg,opts=inline]",
        "a image:{}[]",
        "video::{}[]",
    ],
)
def test_nothing_outside_the_root_is_read(root, markup, target):
    book = Book(root, markup.format(target))
    (finding,) = book.findings()
    assert finding.startswith("References.MissingFile")
    assert "outside the project root" in finding
    assert "SECRET" not in book.resolve()
    assert book.parse().media == {}


def test_a_condition_is_never_run_as_code(root):
    book = Book(root, f"ifeval::[open('{root}/made', 'w') != 0]\na\nendif::[]\nb\n")
    assert book.prose() == ["b"]
    assert not (root / "made").exists()
