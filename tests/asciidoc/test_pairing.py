"""Each weight in `recovery.pairing` decides, in some text, which delimiter gets the blame."""

import pytest

from asciidoc_support import Book
from docweir.formats.asciidoc.recovery import pairing

HERE = "»"
MODULE = "----\nb\n----\n"
CASES = {
    "_LEFT_OPEN": "----\na\n----\n»----\nb",
    "_CLOSED_BY_AN_OPENER": "====\n\na\n\n====\n[NOTE]\n»====\nb\n\n== Next",
    "_IN_ANOTHER_FILE": "»----\na\ninclude::module.adoc[]",
    "_HOLDS_A_HEADING": "a\n»====\n\n== Next\n\n====\n\nb\n\n====",
    "_IN_ANOTHER_BRANCH": "a\n»====\nifndef::x[]\n====\nb\n====\nendif::[]",
    "_AFTER_A_LOST_OPENER": "[source]\na\n»----\n\n----\n\nb\n\n----",
    "_EMPTY": "a\n»====\n====\nb\n====",
    "_ODD_SPACING": "»====\na\n\n====\nb\n====",
}


def blamed(root, text):
    files = {"main.adoc": f"= T\n\n{text.replace(HERE, '')}\n", "module.adoc": MODULE}
    return [finding.split()[1] for finding in Book(root, files).findings()]


@pytest.mark.parametrize(("weight", "text"), CASES.items())
def test_the_weight_puts_the_blame_on_the_cause(tmp_path, monkeypatch, weight, text):
    line = text[: text.index(HERE)].count("\n") + 3
    cause = [f"main.adoc:{line}:1"]
    assert blamed(tmp_path, text) == cause

    # The case protects the weight only as long as it needs it.
    monkeypatch.setattr(pairing, weight, 0)
    assert blamed(tmp_path, text) != cause
