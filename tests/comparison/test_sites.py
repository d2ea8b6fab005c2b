"""Each part of a site is compared, with no other to help it."""

from dataclasses import replace

import pytest

from docweir.comparison.allowed import Allowed
from docweir.comparison.differences import differences
from docweir.comparison.nodes import Link, Node, Translation
from docweir.comparison.site import Content, Site, Unread
from docweir.comparison.uncompared import uncompared
from docweir.model import Anchor
from docweir.source import Span

LINK = Link("link", "a", "p", leads_to="page")
GERMAN = Translation("de", "One {a}", "Eins {a}")
NODE = Node(0, "paragraph", "", 0, 0, (), "One", (), (LINK,), translations=(GERMAN,))
ANCHOR = Anchor("a", "id", Span("p.adoc", 0, 1))
PAGE = Content("p.adoc", "asciidoc", [NODE], [ANCHOR], ["Tip"], ["wide"], ["a.png"], {})
SITE = Site({"p": PAGE}, "p", {"a.png": "1"}, {"label": "A"}, {"logo": frozenset({"a.png"})})
RENAMING = Allowed(is_renaming=True)


def with_page(**changes):
    return replace(SITE, pages={"p": PAGE._replace(**changes)})


def with_node(**changes):
    return with_page(nodes=[NODE._replace(**changes)])


def parts(new, allowed, old=SITE):
    return [difference.part for difference in differences(old, new, allowed)]


@pytest.mark.parametrize("allowed", [Allowed(), RENAMING], ids=["diff", "renaming"])
@pytest.mark.parametrize(
    ("part", "new"),
    [
        ("page", replace(SITE, pages={})),
        ("page", replace(SITE, pages={"p": PAGE, "q": PAGE})),
        ("home", replace(SITE, home="q")),
        ("file", replace(SITE, files={"a.png": "2"})),
        ("setting", replace(SITE, settings={"label": "B"})),
        ("named file", replace(SITE, named_files={})),
        ("anchor", with_page(anchors=[])),
        ("label", with_page(labels=["Hint"])),
        ("media", with_page(files=["b.png"])),
        ("form", with_node(level=2)),
        ("picture", with_node(file="b.png")),
        ("link", with_node(links=(LINK._replace(target="b"),))),
        ("translation", with_node(translations=(GERMAN._replace(text="Zwei {a}"),))),
        ("translation", with_node(translations=(GERMAN._replace(language="nl"),))),
    ],
)
def test_one_change_gives_one_difference(part, new, allowed):
    assert parts(new, allowed) == [part]


def test_names_outside_the_blocks_may_change_only_in_a_renaming():
    assert parts(with_page(names=["narrow"]), Allowed()) == ["label"]
    assert parts(with_page(names=["narrow"]), RENAMING) == []


def test_a_link_must_follow_its_renamed_target():
    renamed = with_page(anchors=[Anchor("b", "id", ANCHOR.span)])
    assert parts(renamed, replace(RENAMING, ids={("p", "a"): "b"})) == ["link"]


def test_a_translation_must_lose_the_name_that_its_message_loses():
    stale, fresh = GERMAN._replace(message="One {b}"), Translation("de", "One {b}", "Eins {b}")
    assert parts(with_node(translations=(stale,)), RENAMING) == ["translation"]
    assert parts(with_node(translations=(fresh,)), RENAMING) == []


def test_a_directive_of_an_extension_is_not_called_compared():
    site = replace(SITE, unread=Unread(directives=frozenset({"tabs"})))
    assert uncompared([(SITE, site)]) == ["what extensions make of the directives tabs"]
    assert uncompared([(SITE, SITE)]) == []
