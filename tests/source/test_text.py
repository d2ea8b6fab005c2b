from docweir.source import Expansion, Joined, Rewritten, Span, StandIn, Typed

VALUE = Typed("host whitelist", "attributes.adoc", 100)
LINE = Typed("Open a {acl} page", "page.adoc", 10)
EXPANDED = Joined([LINE.slice(0, 7), Expansion(VALUE, LINE.slice(7, 12)), LINE.slice(12)])


def span_of(text, part):
    start = text.string.index(part)
    return text.span(start, start + len(part)), text.typed_span(start, start + len(part))


def test_typed_text_maps_to_itself():
    assert span_of(EXPANDED, "page") == (Span("page.adoc", 23, 27),) * 2


def test_text_inside_a_value_maps_to_the_definition():
    assert span_of(EXPANDED, "whitelist") == (Span("attributes.adoc", 105, 114),) * 2


def test_text_that_overlaps_a_value_covers_the_reference_and_cannot_be_replaced():
    assert span_of(EXPANDED, "a host") == (Span("page.adoc", 15, 22), None)


def test_a_value_without_a_file_maps_to_its_reference():
    assert Expansion(StandIn("word"), LINE.slice(7, 12)).span(1, 3) == Span("page.adoc", 17, 22)


def test_a_value_within_a_value_maps_to_the_inner_definition():
    inner = Expansion(VALUE, Typed("{acl}", "attributes.adoc", 300))
    outer = Expansion(Joined([Typed("the ", "attributes.adoc", 296), inner]), LINE.slice(7, 12))
    assert span_of(outer, "host")[0] == Span("attributes.adoc", 100, 104)
    assert span_of(outer, "the host")[0] == Span("attributes.adoc", 296, 305)


def test_dropped_markup_shifts_positions_and_prevents_a_fix_across_it():
    text = Rewritten(
        "a bold word", Typed("a *bold* word", "f", 0), [(0, 0, 2), (2, 3, 7), (6, 8, 13)]
    )
    assert span_of(text, "bold") == (Span("f", 3, 7),) * 2
    assert span_of(text, "bold word") == (Span("f", 3, 13), None)


def test_a_match_across_lines_spans_them():
    text = Joined([Typed("one", "f", 0), Typed("two", "f", 6)], "\n")
    assert span_of(text, "e\nt") == (Span("f", 2, 7), None)
