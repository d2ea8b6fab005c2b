"""The shortcut for simple texts must give what the real parser gives."""

import random

import pytest

from docweir.formats.asciidoc.attributes.store import Store
from docweir.formats.asciidoc.inline.parse import define_value, parse_inline
from docweir.formats.asciidoc.inline.simple import parse_simple
from docweir.formats.asciidoc.inline.subs import NORMAL
from docweir.formats.asciidoc.slips.texts import slips_in
from docweir.source import Typed

VALUES = {
    **{"name": "Acme Cloud", "c": "C", "number": "2.5", "empty": "", "dash": "-", "dot": "."},
    **{"scheme": "https", "slashes": "//example.org", "starred": "a*b", "edge": "_x", "it": "it's"},
    **{"bold": "pass:q[*Bold*]", "spaced": "Red{nbsp}Hat", "lacking": "{missing}", "ask": "Why?"},
}
WORDS = ("Click", "the", "Save As", "a", "C", "TM", "it's", "é", "snake_case", "1.", "link", "NOTE")
JOINTS = (" ", " ", " ", " ", ", ", ". ", ": ", "\n", "\n", " (", ") ", "", "-", "_", "; ", "/")
ODD = (
    *"*`_#^~+{}[]<>&\\@$=:('\"|%!?•\t\u00a0\u0301\U00040000",
    *("--", "...", "->", "::", "://", "//", " * ", "\n* ", "\n. ", "\n- ", "**", "``", "((", " ."),
    *("xref:", "image:", "key: value", "ifdef", "--flag", "{missing}", "{nbsp}", "{NAME}"),
)


def store(*flags):
    attributes = Store("/page.adoc", {})
    for name, value in (VALUES | dict.fromkeys(flags, "")).items():
        attributes.assign(name, define_value(Typed(value, f"{name}.adoc", 0), attributes))
    return attributes


def random_text(rng):
    def words(count):
        choices = (*WORDS, *WORDS, "{name}", "{name}", *(f"{{{name}}}" for name in VALUES))
        parts = [s for _ in range(count) for s in (rng.choice(JOINTS), rng.choice(choices))]
        return "".join(parts[1:])

    marks = rng.choices(("", "", "*", "`"), k=rng.randint(1, 4))
    text = "".join(f"{m}{words(rng.randint(1, 2))}{m}{rng.choice(JOINTS)}" for m in marks)
    for _ in range(rng.choice((0, 0, 1, 1, 2))):
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice(ODD) + text[at:]
    return Typed(text.strip(), "page.adoc", 7)


def described(inline):
    prose = inline.prose
    slips = [slips_in(inline, place) for place in ("paragraph", "item", "cell", "title")]
    lists = inline.marks, inline.uses, inline.asides, inline.undefined
    places = [
        (prose.span(i, i + 1), prose.touches_value(i, i + 1)) for i in range(len(prose.string))
    ]
    return prose.string, inline.plain, inline.id_text, slips, [*map(list, lists)], places


@pytest.mark.parametrize("flags", [(), ("compat-mode",), ("experimental",), ("hardbreaks",)])
def test_random_texts_read_the_same_by_the_shortcut(flags):
    rng, attributes, taken = random.Random(str(flags)), store(*flags), 0
    for _ in range(15_000):
        text = random_text(rng)
        if simple := parse_simple(text, attributes):
            assert described(simple) == described(parse_inline(text, NORMAL, attributes)), text
            taken += 1
    assert taken > 1000


def test_a_simple_text_has_its_values_and_marks():
    inline = parse_simple(Typed("In *{name}*, run `go_on`.", "page.adoc", 0), store())
    assert inline.prose.string == "In Acme Cloud, run go_on."
    assert inline.marks == (("strong", 3, 13), ("code", 19, 24))
    assert inline.prose.span(3, 7).path == "name.adoc"


def test_a_simple_text_without_markup_has_nodes():
    assert parse_simple(Typed("It's plain.", "page.adoc", 0), store()).nodes() == ["It’s plain."]


def test_a_later_value_does_not_reach_a_text_that_was_read_before():
    attributes = store()
    inline = parse_simple(Typed("Get *{name}*.", "page.adoc", 0), attributes)
    attributes.assign("name", define_value(Typed("Other", "later.adoc", 0), attributes))
    assert inline.in_full().prose.string == "Get Acme Cloud."


@pytest.mark.parametrize("text", ["See link:a[b].", "({c})", "{bold}", "{missing}", "a*b*", "_a_"])
def test_other_texts_go_to_the_real_parser(text):
    assert parse_simple(Typed(text, "page.adoc", 0), store()) is None
