"""Each comparison of the proof notices its own kind of change, with no other to help it."""

import pytest

from docweir.lint.proof import compare
from docweir.lint.proof.batch import Batch, compatible
from docweir.model import Change
from docweir.source import Span


def readings(project, old, new):
    for text in (old, new):
        opened = project.write({"a.adoc": f"= A\n\n{text}\n"}).open()
        yield opened.read(opened.as_page("a.adoc"), opened.settings.select(())[0])


def typed(text, found):
    """Return what is typed at the places of each difference."""
    page = f"= A\n\n{text}\n"
    return [" ".join(sorted(page[s.start : s.end] for s in own.places)) for own in found]


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ("See https://a.example[it].", "See https://b.example[it].", "a.example"),
        ("See <<a,it>>.", "See <<b,it>>.", "a"),
        ("One two.", "One too.", "One two."),
        ("One two.", "One *two*.", "One two."),
        ("One.", "[.lead]\nOne.", "One."),
        ("One.\n\nTwo.", "One.", "Two."),
        ("[start=2]\n. One", "[start=3]\n. One", "One"),
        ("NOTE: One.", "TIP: One.", "One."),
        ("image::a.png[One]", "image::b.png[One]", "a.png"),
        ("[#a]\nOne.", "[#b]\nOne.", "a"),
    ],
)
def test_a_change_that_is_not_meant_is_placed(project, old, new, place):
    nothing = compare.Rewordings((), project.open().sources)
    [found] = typed(old, compare.differences(*readings(project, old, new), nothing))
    assert place in found


def test_a_new_id_is_a_change_where_no_block_shows_it(project):
    old, new = readings(project, "== One", "== One")
    old.anchors.clear()
    assert list(compare.differences(old, new, compare.Rewordings((), None))) == [((), None)]


def test_a_rewording_is_not_meant_in_code(project):
    old, new = readings(project, "Use `old`.", "Use `new`.")
    sources = project.write({"a.adoc": "= A\n\nUse `old`.\n"}).open().sources
    meant = compare.Rewordings([(Change(Span("a.adoc", 10, 13), "new", "new"),)], sources)
    assert typed("Use `old`.", compare.differences(old, new, meant)) == ["old"]


@pytest.mark.parametrize(
    "template",
    ["[#{}]\nOne.", "https://{}.example[One]", "----\n{}\n----", "image::{}.png[One]", "`{}`"],
)
def test_a_repair_that_alters_a_literal_is_in_doubt(project, template):
    old, new = readings(project, template.format("aa"), template.format("bb"))
    assert [own.doubt for own in compare.altered_literals(old, new)] == ["code"]
    assert list(compare.altered_literals(old, old)) == []


def test_only_the_words_of_the_repaired_lines_may_go(project):
    old, new = readings(project, "One two.\n\nSix.", "One.\n\nSix.")
    assert typed("One two.\n\nSix.", compare.lost_words(old, new, [])) == ["One two."]
    assert list(compare.lost_words(old, new, ["[two]"])) == []


def test_places_move_with_a_batch_and_back():
    first, second, touching = ((Change(Span("a", *at), "xyz"),) for at in [(2, 3), (9, 9), (3, 4)])
    batch = Batch(compatible([first, second, touching]))
    assert batch.fixes == [first, second]
    for old, new in [((0, 2), (0, 2)), ((2, 3), (2, 5)), ((4, 6), (6, 8)), ((1, 12), (1, 17))]:
        assert batch.moved(Span("a", *old)) == Span("a", *new)
        assert batch.origin(Span("a", *new)) == Span("a", *old)
