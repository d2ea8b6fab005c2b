"""No input crashes the reader, or gets a position outside its file."""

import random

import pytest

from rst import invariants
from rst.samples import PAGES, unmarked

INSERTIONS = (
    "\t",
    "é",
    "日",
    "e\u0301",
    "\0",
    "\x0c",
    "\u2028",
    "\\",
    "|ver|",
    "`",
    "::",
    "\n",
    " ",
)


def mutated(chance, text):
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice((*INSERTIONS, "")) + text[at + chance.randint(0, 2) :]
    return text


@pytest.mark.parametrize("seed", range(3))
def test_damaged_pages(tmp_path, seed):
    chance, root = random.Random(seed), invariants.prepare(tmp_path)
    for text in PAGES.values():
        invariants.check(root, mutated(chance, unmarked(text)))
