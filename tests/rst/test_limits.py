"""Input past a limit is refused by name. The limits are lowered to keep the input small."""

import pytest

from docweir import limits
from docweir.errors import LimitError

TABLE = "cells in one table"
NESTING = "levels of nesting"
EXPANSION = "characters from includes and substitutions"
CHAIN = {f"{n}.inc": f".. include:: {n + 1}.inc\n" for n in range(9)}
FILES = {
    **CHAIN,
    "big.inc": "Some words.\n\n" * 300,
    "huge.inc": "x" * 20_001,
    "tiny.inc": "x",
    "self.csv": '".. csv-table::\n   :file: self.csv"',
}


def doubling(levels):
    return "".join(f".. |a{n}| replace:: |a{n + 1}| |a{n + 1}|\n" for n in range(levels))


@pytest.fixture(autouse=True)
def low_limits(monkeypatch):
    for name, value in {
        "FILE_BYTES": 20_000,
        "INCLUDE_DEPTH": 5,
        "INCLUDES_PER_PAGE": 100,
        "PAGE_CHARACTERS": 10_000,
        "TABLE_CELLS": 100,
    }.items():
        monkeypatch.setattr(limits, name, value)


CASES = {
    "includes": (".. include:: 0.inc", "includes inside includes"),
    "parsed includes": (".. include:: 0.inc\n   :parser: rest", "includes inside includes"),
    "many includes": (".. include:: tiny.inc\n" * 101, "includes in one page"),
    "big includes": (".. include:: big.inc\n" * 3, EXPANSION),
    "hidden includes": (".. only:: no\n\n   .. include:: big.inc\n\n" * 3, EXPANSION),
    "repeated lines": (".. literalinclude:: big.inc\n   :lines: 1-,1-,1-", EXPANSION),
    "long values": ("|long| " * 11, EXPANSION),
    "substitutions": (doubling(20), "substitutions inside substitutions"),
    "quotations": ("".join(" " * n + "x\n\n" for n in range(60)), NESTING),
    "bullets": ("* " * 3000 + "x", NESTING),
    "conditions": (".. only:: " + "(" * 3000, NESTING),
    "table in itself": (".. csv-table::\n   :file: self.csv", NESTING),
    "grid": ("+---+---+\n| a | b |\n" * 51 + "+---+---+", TABLE),
    "simple table": ("== ==\n" + "a  b\n" * 51 + "== ==", TABLE),
    "list table": (".. list-table::\n\n" + "   * - a\n" * 101, TABLE),
    "CSV": (".. csv-table::\n\n   " + "a," * 101, TABLE),
}


@pytest.mark.parametrize(("text", "what"), CASES.values(), ids=CASES)
def test_the_refusal_names_the_file_and_the_limit(read, text, what):
    with pytest.raises(LimitError, match=rf"^index\.rst.*: over the limit of [\d,]+ {what}"):
        read(text, FILES, attributes={"long": "x" * 1000})


def test_a_sample_is_held_to_the_size_of_a_file(read):
    with pytest.raises(LimitError, match=r"^huge\.inc: over the limit of 20,000 bytes"):
        read(".. literalinclude:: huge.inc", FILES)
