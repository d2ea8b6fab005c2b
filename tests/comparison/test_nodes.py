"""The page level of the comparison, which also serves for one block."""

import pytest

from docweir.comparison.allowed import Allowed, Replacement
from docweir.comparison.loading import SiteLoader
from docweir.comparison.nodes import describe
from docweir.comparison.pages import node_differences
from docweir.model import Block


def tree(project, text, name="page.adoc"):
    opened = project.write({name: text}).open()
    return opened.read(opened.as_page(name), *opened.settings.variants.values()).tree


def aspects(old, new, **allowed):
    found = node_differences(describe(old), describe(new), Allowed(**allowed))
    return [difference.aspect for difference in found]


def test_a_field_that_a_block_gains_is_compared():
    class Tinted(Block):
        tint: tuple[str, ...] = ()

    assert aspects(Tinted("break", tint=("red",)), Tinted("break", tint=("red",))) == []
    assert aspects(Tinted("break", tint=("red",)), Tinted("break")) == ["form"]


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ("Use *it* on https://a.example[a].", []),
        ("Use it on https://a.example[a].", ["form"]),
        ("Use *it* on https://b.example[a].", ["link"]),
        ("Use *that* on https://a.example[a].", ["text"]),
        ("Utilize *it* on https://b.example[a].", ["text", "link"]),
    ],
)
def test_one_block_may_change_by_its_rewording_alone(project, new, expected):
    old = next(tree(project, "= A\n\nUtilize *it* on https://a.example[a].\n").find("paragraph"))
    alone = next(tree(project, new).find("paragraph"))
    assert aspects(old, alone, rewordings=lambda _: [Replacement(0, 7, "Use")]) == expected


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        (
            "a.adoc",
            "One *two* <<x>> _3_.\n\n[#x]\n== X\n",
            "One\n*two*   <<x>>\n_3_.\n\n[#x]\n== X\n",
        ),
        (
            "a.adoc",
            "----\na <1>\nb <2>\n----\n<1> A\n<2> B\n",
            "----\n\na <1>  \nb <2>\n\n----\n<1> A\n<2> B\n",
        ),
        ("a.rst", "One **two** :kbd:`3`.\n", "One\n**two**   :kbd:`3`.\n"),
    ],
)
def test_in_a_site_the_wrapping_of_lines_does_not_count(project, name, old, new):
    def nodes(text):
        opened = project.write({name: text}).open()
        sites = SiteLoader().sites(opened, list(opened.settings.variants.values()))
        return sites["default"].pages["a"].nodes

    assert nodes(old) == nodes(new)
