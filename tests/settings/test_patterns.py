import pytest

from docweir.settings import Patterns


@pytest.mark.parametrize(
    ("pattern", "matched", "passed_by"),
    [
        ("*.adoc", ["a.adoc", ".adoc"], ["a/b.adoc", "a.adocx"]),
        ("**/a", ["a", "x/a", "x/y/a"], ["xa", "x/ya"]),
        ("t/**/m.adoc", ["t/m.adoc", "t/a/b/m.adoc"], ["t/xm.adoc", "u/t/m.adoc"]),
        ("./a/**", ["a/", "a/b/c"], ["a", "ab"]),
        ("[!_]?.[a-c]", ["é1.b"], ["_1.b", "/1.b", "a/.b", "a1.d"]),
        ("[[]a].(x)", ["[a].(x)"], ["a.x"]),
        ("*a" * 30 + "b", ["a" * 99 + "b"], ["a" * 99]),
    ],
)
def test_a_pattern_matches_whole_paths(pattern, matched, passed_by):
    assert list(filter(Patterns([pattern]).match, matched + passed_by)) == matched


def test_a_pattern_covers_what_is_in_its_folders():
    covers = Patterns(["old/", "*.tmp"]).cover
    assert list(filter(covers, ["old", "old/a/b", "older/a", "a.tmp/b", "a/b.tmp"])) == [
        "old",
        "old/a/b",
        "a.tmp/b",
    ]
    assert not Patterns([]).cover("a")
