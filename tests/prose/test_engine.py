"""What the built-in engine adds to Vale: line breaks, inline scopes, fixes and the prefilter."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docweir.errors import DocweirError
from docweir.prose import matching
from docweir.prose.matching import Pattern, Prefilter, scan
from docweir.source import SourceFile
from prose.prose_tools import block, fixed, matched, styles_of


@pytest.mark.parametrize(
    ("rule", "text", "expected"),
    [
        ({"tokens": ["in order to"]}, "Go in\norder to see.", ["in\norder to"]),
        ({"tokens": ["(?<!Red Hat )Quay"]}, "Red Hat\nQuay", []),
        ({"raw": [r"\. +[A-Z]"]}, "One.\nTwo. Three.", [". T"]),
        ({"tokens": ["foo"]}, "<code>foo</code> foo", ["foo"]),
        ({"raw": [r"\W{3}"]}, "a<code>bcd</code>e", []),
        ({"tokens": [r"a \S+ b"]}, "a <code>x y</code> b", ["a x y b"]),
        ({"tokens": ["^here$"], "scope": "link"}, "here, <link>here</link>", ["here"]),
        ({"tokens": ["a."], "scope": "strong"}, "a1 <strong>a2</strong>", ["a2"]),
        ({"tokens": ["foo"], "scope": "text.adoc"}, "foo", ["foo"]),
        ({"tokens": ["foo"], "scope": "text.rst"}, "foo", []),
        ({"tokens": ["foo"], "scope": "raw"}, "foo", []),
        ({"raw": ["x*"]}, "a xx b", ["xx"]),
    ],
)
def test_matches(tmp_path, rule, text, expected):
    prose = block(text)
    assert matched(prose, styles_of(tmp_path, {"R": rule}).check([prose])) == expected


@pytest.mark.parametrize(
    ("keys", "passed", "reported"),
    [
        ("scope: heading.h2", {"kind": "heading", "level": 1}, {"kind": "heading", "level": 2}),
        ("scope: blockquote", {}, {"within": ("quote",)}),
        ("scope: text.rst", {"path": "a.adoc"}, {"path": "a.rst"}),
        ("#| before: list", {}, {"before": "list"}),
    ],
)
def test_equal_text_is_judged_again_in_another_kind_of_place(tmp_path, keys, passed, reported):
    rule = f"extends: existence\nmessage: No\ntokens: [foo]\n{keys}\n"
    page = [block("foo", **passed), block("foo", offset=9, **reported)]
    assert [problem.span.start for problem in styles_of(tmp_path, {"R": rule}).check(page)] == [9]


def test_each_rule_reads_its_own_parts_of_a_block(tmp_path):
    rules = {"A": {"tokens": ["^foo"]}, "B": {"tokens": ["^bar"], "scope": "sentence"}}
    prose = block("foo one. foo two. bar three.")
    assert matched(prose, styles_of(tmp_path, rules).check([prose])) == ["foo", "bar"]


def test_equal_text_is_reported_at_each_of_its_places(tmp_path):
    styles = styles_of(tmp_path, {"R": {"tokens": ["foo"], "scope": "~heading"}})
    page = [
        block("foo"),
        block("foo", "heading"),
        block("<code>foo</code>"),
        block("foo", offset=9),
    ]
    assert [problem.span.start for problem in styles.check(page)] == [0, 9]


@pytest.mark.parametrize(
    ("swap", "text", "expected"),
    [
        ({"utilize": "use"}, "Utilize, utilize, UTILIZE", "Use, use, USE"),
        ({"javascript": "JavaScript"}, "JAVASCRIPT javascript", "JavaScript JavaScript"),
        ({"Mutual TLS": "mutual TLS"}, "Use Mutual TLS", "Use mutual TLS"),
        ({"OpenSource": "open source"}, "OpenSource is OpenSource", "Open source is open source"),
        ({"ipod touch": "iPod"}, "Ipod touch", "iPod"),
        ({r"within (\w+)": "in $1"}, "Within reach", "In reach"),
        ({"in order to": "to"}, "Go in\norder to see", "Go to see"),
        ({"foo": "a|b"}, "foo", "foo"),
        ({"foo": ""}, "foo", "foo"),
        ({"obs": "[Oo]bs"}, "OBS", "OBS"),
        ({"shell": "shell prompt"}, "a shell", "a shell"),
        ({"shell(?! prompt)": "shell prompt"}, "a shell", "a shell prompt"),
        ({r"a \S+ b": "c"}, "a <code>x</code> b", "a x b"),
    ],
)
def test_a_substitution_with_one_replacement_fixes(tmp_path, swap, text, expected):
    prose = block(text)
    problems = styles_of(tmp_path, {"R": {"swap": swap, "ignorecase": True}}).check([prose])
    assert problems
    assert fixed(prose.text.string, problems) == expected


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ({"swap": {"foo": "Do not say foo."}, "message": "%s"}, "foo"),
        ({"tokens": ["foo"], "action": {"name": "replace", "params": ["bar"]}}, "bar"),
        ({"tokens": ["foo"], "action": {"name": "remove"}}, "foo"),
    ],
)
def test_only_a_certain_replacement_is_a_fix(tmp_path, rule, expected):
    [problem] = styles_of(tmp_path, {"R": rule}).check([block("foo")])
    assert fixed("foo", [problem]) == expected


def test_a_raw_rule_fixes_comments_too(tmp_path):
    styles = styles_of(tmp_path, {"R": {"swap": {"foo": "longer"}, "scope": "raw"}})
    text = "= foo\n\n// foo\n"
    assert fixed(text, styles.check_raw(SourceFile("a.adoc", text))) == "= longer\n\n// longer\n"


SOURCES = [
    *(r"\bab\b", r"(?i)\bÉa", r"\w+\b é", r"a\sb", r"a\Sb", r"[^\W\d]{3}", r"[^\S\n]a", r"\Bb"),
    *(r"(?<!a(b) )a(?=[)(b])", r"(?m)^a|b$", r"(a)\1", r"\d\b", r"(?>a+)b", r"é\b", r"a\W\b"),
    *(r"[[:alpha:]]{2} ", r"\p{Lu}a", r"a{,2}b", r"a b", r"(?i)A(?-i)b", r"a++b", r"\b\(\b"),
]
PATTERNS = [Pattern(source, "rule.yml", source, wraps=True) for source in SOURCES]
PREFILTER = Prefilter(PATTERNS)


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.text("abAéÉ1٣ \n\u00a0’(\u0301", max_size=8))
def test_the_prefilter_loses_no_match(text):
    candidates = [PATTERNS[index] for index in PREFILTER.candidates(text)]
    assert {pattern for pattern in PATTERNS if pattern.search(text)} <= set(candidates)


@pytest.mark.parametrize("few", [0, 8])
def test_the_prefilter_loses_no_match_of_any_pattern_and_misses_no_broken_one(monkeypatch, few):
    monkeypatch.setattr(matching, "_FEW_PATTERNS", few)
    pieces = [*"abAéßi .-()|?*+^$_{[", "(?:", "(?i)", "(?=", "(?<!", "{2}", "{0,2}"]
    pieces += [r"\.", r"\b", r"\B", r"\w", r"\s"]
    pieces += ["ab", "[ab]", "[a-z]", "[^a]", "[b-a]"]
    rng, matches = random.Random(0), 0
    for _ in range(1500):
        pattern = Pattern("".join(rng.choices(pieces, k=rng.randint(1, 6))), "", "", wraps=True)
        try:
            prefilter = Prefilter([pattern])
        except DocweirError:
            continue
        for _ in range(10):
            text = "".join(rng.choices("aabAÉéßİı \n.-_", k=rng.randint(0, 5)))
            if pattern.search(text):
                matches += 1
                assert prefilter.candidates(text), (pattern.source, text)
    assert matches > 1000


def test_the_prefilter_passes_by_what_cannot_match(monkeypatch):
    monkeypatch.setattr(matching, "_FEW_PATTERNS", 0)
    sources = [r"\b(?:he|she)\b", r"(?i)\butili[sz]e", r"in order\s+to", r"\w+[.?][A-Z]", r"\.\.\."]
    prefilter = Prefilter([Pattern(source, "", "") for source in sources])
    assert prefilter.candidates("The shed is in order. Fine.") == []
    assert prefilter.candidates("UTILISED, she said.Then...") == [0, 1, 3, 4]


@pytest.mark.parametrize("few", [0, 8])
def test_a_lookahead_narrows_the_prefilter_and_takes_no_room(monkeypatch, few):
    monkeypatch.setattr(matching, "_FEW_PATTERNS", few)
    prefilter = Prefilter([Pattern(source, "", "") for source in ("ie(?=[, ])", "a(?=b)bc")])
    assert prefilter.candidates("Policies, abbey") == []
    assert prefilter.candidates("ie, abc") == [0, 1]


def test_a_word_that_was_tried_before_still_counts():
    prefilter = Prefilter([Pattern(source, "", "") for source in ("[a-z][A-Z]", r"[a-z]\d")])
    texts = ["one camelCase x1", "two camelCase", "one two", "x1"]
    assert [prefilter.candidates(text) for text in texts] == [[0, 1], [0], [], [1]]
    assert prefilter.candidates(texts[0], among={1}) == [1]


@settings(derandomize=True, deadline=None)
@given(st.text("ab ", max_size=12), st.permutations(["a", "ab", "b a", "(?<=a)b+", "aa?"]))
def test_scanning_patterns_equals_one_alternation(text, sources):
    whole = Pattern("|".join(sources), "", "").compiled()
    found = scan([Pattern(source, "", "") for source in sources], text)
    assert [match.span() for _, match in found] == [m.span() for m in whole.finditer(text)]
