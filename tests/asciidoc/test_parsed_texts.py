"""A text that was parsed before must read as it does by itself, wherever it stands."""

import pytest

from docweir.formats.asciidoc.attributes.store import Store
from docweir.formats.asciidoc.inline import parse
from docweir.formats.asciidoc.inline.parse import define_value, parse_inline
from docweir.formats.asciidoc.inline.subs import NORMAL, VERBATIM
from docweir.formats.asciidoc.inline.values import plain_value
from docweir.source import StandIn, Typed

TEXTS = (
    *("Get _{name}_.", "`+{name}+` and 'it'", "One\n_two_", "kbd:[Q]", "image:a.png[]"),
    *("{counter:n} {counter:n}", "{set:name:Set}{name}", "[[[ref]]] A book", "code <1>"),
)
ESCAPED_LAST = ("attributes", "specialcharacters")
# Entries, or values from the settings, and then what else is said of the text.
SETTINGS = (
    *(({}, {}), ({"name": "One"}, {}), ({"name": "Two"}, {}), ({"name": "pass:q[*Two*]"}, {})),
    *(({"name": "{lost}"}, {}), ({"name": "\\{lost}"}, {}), ({"name": "pass:q[_Two_]"}, {})),
    *(({"a": "A", "name": "pass:q,a[*{a}*]"}, {}), ({"a": "B", "name": "pass:q,a[*{a}*]"}, {})),
    *(({"compat-mode": ""}, {}), ({"experimental": ""}, {}), ({"imagesdir": "pictures"}, {})),
    *(({"attribute-missing": "drop"}, {}), ({"hardbreaks": ""}, {}), ({"n": "4"}, {})),
    *(({}, {"hardbreaks": True}), ({}, {"bibliography": True}), ({}, {"subs": VERBATIM})),
    *(({"name": "pass:q[*(C)*]"}, {}), ({"name": "pass:r[*(C)*]"}, {})),
    *(({"name": value}, {"subs": ESCAPED_LAST}) for value in ("<b>", StandIn("<b>"))),
)


def described(string, number):
    (entries, how), store = SETTINGS[number], Store("/page.adoc", {})
    for name, value in entries.items():
        if isinstance(value, str):
            store.assign(name, define_value(Typed(value, f"{name}{number}.adoc", 0), store))
        else:
            store.assign(name, plain_value(value))
    text = Typed(string, f"page{number}.adoc", number)
    inline = parse_inline(text, attributes=store, **{"subs": NORMAL} | how)
    places = [inline.prose.span(index, index + 1) for index in range(len(inline.prose.string))]
    uses = [(type(element), getattr(element, "uri", ""), span) for element, span in inline.uses]
    after = store.get("n"), store.get("name")
    details = inline.digest and inline.digest.main.details
    read = inline.plain, inline.marks, details, list(inline.undefined)
    return read, places, uses, after


@pytest.mark.parametrize("string", TEXTS)
def test_a_text_reads_the_same_after_any_other_reading_of_it(string):
    alone = []
    for number in range(len(SETTINGS)):
        parse._known.clear()
        alone.append(described(string, number))
    for earlier in range(len(SETTINGS)):
        for number, expected in enumerate(alone):
            parse._known.clear()
            described(string, earlier)
            assert described(string, number) == expected, (SETTINGS[earlier], SETTINGS[number])


def test_equal_texts_with_equal_values_are_parsed_once():
    first, second = (
        parse_inline(Typed("See _{backend}_.", path, 0), NORMAL, Store(f"/{path}", {}))
        for path in ("a.adoc", "b.adoc")
    )
    assert first.digest is second.digest is not None
    assert (first.prose.span().path, second.prose.span().path) == ("a.adoc", "b.adoc")
