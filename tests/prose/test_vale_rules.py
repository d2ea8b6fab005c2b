"""Rules of the kinds that only the real Vale runs."""

import pytest

from docweir.errors import DocweirError
from docweir.source import SourceFile
from prose.prose_tools import block, matched, styles_of

needs_vale = pytest.mark.needs("vale")

SPELLING = {"extends": "spelling"}
LAST_THE = """\
text := import("text")
matches := []
at := text.last_index(scope, "the")
if at >= 0 { matches = append(matches, {begin: at, end: at + 3}) }
"""
ACRONYMS = {"extends": "conditional", "first": r"\b([A-Z]{3})\b", "second": r"\(([A-Z]{3})\)"}


def check_with_vale(styles, pages, files):
    """Ask Vale and place its matches, as lint does."""
    by_page, by_file = styles.ask_vale(list(map(styles.for_vale, pages)), files, {})
    return list(map(styles.placed, by_page, pages)), by_file


def starts(styles, page):
    [problems], _ = check_with_vale(styles, [page], [])
    return [(problem.span.start, problem.span.end) for problem in problems]


@needs_vale
@pytest.mark.parametrize(
    ("rule", "text", "kind", "expected"),
    [
        (SPELLING, "Café 🚀 <code>xqzt</code> is\n[xqzt] & xqzt.", "item", [(16, 20), (24, 28)]),
        ({**SPELLING, "scope": "heading"}, "An xqzt", "paragraph", []),
        ({"extends": "repetition", "tokens": [r"\w+"]}, "In the the end", "cell", [(3, 10)]),
        (
            {"extends": "capitalization", "scope": "heading", "match": "$sentence"},
            "Using The Big Cluster",
            "heading",
            [(0, 21)],
        ),
        (
            {"extends": "sequence", "tokens": [{"tag": "NN"}, {"pattern": "using"}]},
            "Go by using it. Start the server using it.",
            "paragraph",
            [(26, 38)],
        ),
        (
            {"extends": "script", "script": LAST_THE},
            "Say the one. And the two.",
            "item",
            [(17, 20)],
        ),
        (
            {"extends": "occurrence", "scope": "sentence", "max": 3, "token": r"\w+"},
            "It is short. This one is too long.",
            "paragraph",
            [(13, 17)],
        ),
        (
            {"extends": "consistency", "either": {"advisor": "adviser"}},
            "An advisor_[x] or advisor, or *adviser*.",
            "paragraph",
            [(31, 38)],
        ),
        (ACRONYMS, "1. a_b [c] <code>ABC</code> ABC, ABCD ABC", "item", [(15, 18), (25, 28)]),
        (
            {"extends": "metric", "formula": "words", "condition": "> 2"},
            "Four words are here.",
            "paragraph",
            [(0, 20)],
        ),
    ],
)
def test_each_kind_comes_back_at_its_place(tmp_path, rule, text, kind, expected):
    assert starts(styles_of(tmp_path, {"R": rule}), [block(text, kind)]) == expected


@needs_vale
def test_a_page_has_the_same_results_in_any_batch(tmp_path):
    styles = styles_of(tmp_path, {"Acronyms": ACRONYMS, "Spelling": SPELLING})
    shared = "Use the ABC xqzt."
    defining = [block("A Big Cat (ABC).", offset=100), block(shared, offset=200)]
    bare = [block("Intro.", "cell"), block(shared, "cell", path="b.adoc", offset=300)]
    together, _ = check_with_vale(styles, [defining, bare, [], bare], [])
    assert [[(p.rule, p.span.start) for p in page] for page in together[:3]] == [
        [("T.Spelling", 212)],
        [("T.Acronyms", 308), ("T.Spelling", 312)],
        [],
    ]
    assert check_with_vale(styles, [bare], [])[0] == [together[1]] == [together[3]]


@needs_vale
def test_the_raw_scope_reads_files_and_not_prose(tmp_path):
    styles = styles_of(tmp_path, {"R": {"extends": "script", "scope": "raw", "script": LAST_THE}})
    file = SourceFile("a.adoc", "Café the\n\n// é the\n")
    [in_page], [in_file, in_empty] = check_with_vale(
        styles, [[block("the")]], [file, SourceFile("b.rst", "")]
    )
    assert (in_page, in_empty) == ([], [])
    assert [file.position(problem.span.start) for problem in in_file] == [(3, 6)]


@needs_vale
def test_spelling_knows_vocabularies_and_word_lists(tmp_path, monkeypatch):
    monkeypatch.setattr("os.symlink", None)  # As on Windows, without the right to make links.
    files = {
        "config/vocabularies/V/accept.txt": "\ufeffxqzta\r\n",
        "config/ignore/more.txt": "xqztb\n",
        "T/words.txt": "xqztc\n",
    }
    rule = {**SPELLING, "ignore": ["more.txt", "T/words.txt"]}
    styles = styles_of(tmp_path / "a b", {"R": rule}, files, vocabularies=("V",))
    prose = block("xqzta xqztb xqztc xqztd")
    assert matched(prose, check_with_vale(styles, [[prose]], [])[0][0]) == ["xqztd"]
    before = styles.digest
    files["T/words.txt"] = "xqztd\n"
    assert styles_of(tmp_path / "a b", {"R": rule}, files, vocabularies=("V",)).digest != before


@needs_vale
def test_the_style_vale_checks_spelling_and_repetition(tmp_path):
    styles = styles_of(tmp_path, {}, styles=("Vale",))
    [problems], _ = check_with_vale(styles, [[block("It is is an xqzt.")]], [])
    assert [(p.rule, p.span.start) for p in problems] == [
        ("Vale.Repetition", 3),
        ("Vale.Spelling", 12),
    ]


@needs_vale
def test_a_rule_may_escape_an_apostrophe(tmp_path):
    rule = """extends: occurrence\nmessage: "Don\\'t."\ntoken: a\nmax: 1\nignorecase: true\n"""
    [problems], _ = check_with_vale(styles_of(tmp_path, {"R": rule}), [[block("a A")]], [])
    assert [problem.message for problem in problems] == ["Don't."]


@needs_vale
def test_a_rule_that_vale_refuses_is_named(tmp_path):
    styles = styles_of(tmp_path, {"Bad": {"extends": "occurrence", "token": "a", "maxx": 1}})
    with pytest.raises(DocweirError, match=r"styles/T/Bad\.yml: .*maxx"):
        check_with_vale(styles, [[block("a")]], [])


def test_without_vale_the_error_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(DocweirError, match=r'(?s)conda-forge vale.*"T\.R" = "off"'):
        styles_of(tmp_path, {"R": SPELLING}).require_vale()
    turned_off = styles_of(tmp_path, {"R": SPELLING}, levels={"T.R": "off"})
    assert not turned_off.needs_vale
    assert check_with_vale(turned_off, [[block("xqzt")]], []) == ([[]], [])
