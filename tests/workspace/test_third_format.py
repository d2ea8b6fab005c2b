"""A new format needs a folder of its own, and one line in the registry."""

import pytest

from docweir import Workspace, formats
from workspace.toy import Toy


@pytest.fixture
def toy(project):
    formats.register(Toy())
    yield project.with_variants('name-attributes = ["edition"]')
    del formats.FORMATS["toy"]


def test_its_pages_get_the_rules_and_their_fixes(toy):
    toy.write({"a.toy": "Fruit, e.g. pears.\nGet the pro now.\n"})
    latin, name = Workspace.open(toy.root).findings()
    assert (latin.rule, latin.column, latin.fix[0].text) == ("House.Latinisms", 8, "for example,")
    assert (name.rule, name.line) == ("Attributes.HardcodedName", 2)
    assert "Use $edition" in name.message


def test_links_lead_to_and_from_other_formats(toy):
    toy.write({"a.toy": "#mine\n>theirs\n>nobody\n", "b.adoc": "= B\n\n[#theirs]\nxref:mine[A].\n"})
    assert toy.places() == ["a.toy:3:1 References.BrokenXref"]
    assert Workspace.open(toy.root).show("a.toy", "upstream").startswith("#mine")
