"""`init` proposes to split books that are too long for one page."""

import tomllib

import pytest

from docweir.adopt import as_toml, propose


@pytest.mark.parametrize(
    ("chapters", "words", "level"), [(3, 1_000, None), (3, 4_000, 1), (2, 11_000, 2)]
)
def test_the_level_follows_the_length_of_books_and_chapters(project, chapters, words, level):
    text = ("word " * 500 + "\n\n") * (words // 500)
    book = "= Guide\n\n" + "".join(f"== Part {number}\n\n{text}" for number in range(chapters))
    settings = tomllib.loads(as_toml(propose(project.write({"guide.adoc": book}).root)))
    assert settings.get("split-level") == level
