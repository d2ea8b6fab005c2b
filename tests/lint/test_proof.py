"""A fix is offered only when it changes its own words and nothing else."""

import json

import pytest

from docweir.lint import fix as fixing
from docweir.lint.proof import trial
from docweir.workspace import Workspace

RULE = """\
extends: substitution
message: "Use '%s', not '%s'."
level: error
nonword: true
swap:
"""


def swaps(project, *pairs, settings=""):
    lines = "".join(f"  '{old}': '{new}'\n" for old, new in pairs)
    head = f'styles-path = "styles"\nstyles = ["Team"]\n{settings}'
    return project.with_variants(head).write({"styles/Team/Words.yml": RULE + lines})


def fix(project, unsafe=False):
    result = Workspace.open(project.root, use_cache=False).lint()
    fixing.write(fixing.fix_all(result, result.findings, unsafe=unsafe))


def offers(project):
    found = project.lint("Team", "House", "Attributes")
    return ["safe" if f.fix else "unsafe" if f.unsafe_fix else None for f in found]


DAMAGE = {
    "a cut alternative text": (
        "a.adoc",
        "= A\n\nimage::https://a.example/b.png[One old map]",
        "a, b",
    ),
    "a new cell": ("a.adoc", "= A\n\n|===\n|One old |two\n|===", "a \\| b"),
    "new emphasis": ("a.adoc", "= A\n\nOne old map.", "*new*"),
    "a new term": ("a.adoc", "= A\n\nOne old map.", "new::"),
    "a value in code": ("a.adoc", "= A\n:v: old\n\nAn {v} map in `{v}`.", "new"),
    "a value in an ID": ("a.adoc", '= A\n:v: old\n\n[id="x-{v}"]\nAn {v} map.', "new"),
    "a value that a condition tests": (
        "a.adoc",
        '= A\n:v: old\n\nAn {v} map.\n\nifeval::["{v}" == "old"]\nMore.\nendif::[]',
        "new",
    ),
    "a title that a link names": (
        "a.adoc",
        "= A\n\n<<The old map>>\n\n[#m]\n== The old map",
        "new",
    ),
    "a glossary's term": ("a.rst", "A\n=\n\n.. glossary::\n\n   old map\n      A map.", "new"),
    "a link's name": ("a.rst", "A\n=\n\nSee `old map`_.\n\n.. _old map: https://a.example", "new"),
    "a simple table": ("a.rst", "A\n=\n\n=== ===\nold one\ntwo six\n=== ===", "longer"),
}


@pytest.mark.parametrize("name", DAMAGE)
def test_a_fix_that_does_more_is_not_offered_but_its_neighbour_is(project, name):
    path, text, new = DAMAGE[name]
    swaps(project, (r"\bold\b", new), ("utilize", "use"))
    project.write({path: f"{text}\n\nWe utilize it.\n"})
    *damaging, neighbour = offers(project)
    assert (set(damaging), neighbour) == ({None}, "safe")
    fix(project, unsafe=True)
    assert project.read(path) == f"{text}\n\nWe use it.\n"


@pytest.mark.parametrize(
    ("text", "offer"),
    [
        ("+-----+\n| old |\n+-----+", None),
        ("===  =======\none  old map\n===  =======", "safe"),
        (".. list-table::\n\n   * - old map", "safe"),
        (".. csv-table::\n\n   old, two", None),
        ('.. csv-table::\n\n   "old map", two', "safe"),
        ("The old way\n-----------\n\nSee `The old way`_.", None),
    ],
)
def test_a_longer_text_fits_some_tables(project, text, offer):
    swaps(project, ("old", "new, long")).write({"a.rst": f"A\n=\n\n{text}\n"})
    assert set(offers(project)) == {offer}


def test_a_raw_rule_is_held_to_the_same_proof(project):
    rule = RULE.replace("swap:", "scope: raw\nswap:") + "  foo: longer\n"
    swaps(project).write({"styles/Team/Words.yml": rule})
    project.write({"a.rst": "foo\n===\n\n+-----+\n| foo |\n+-----+\n\nA foo in ``foo``.\n"})
    assert offers(project) == [None, None, "safe", None]


def test_a_limit_does_not_keep_the_first_findings_from_being_fixed(project):
    swaps(project).write({"styles/Team/Words.yml": f"limit: 1\n{RULE}  foo: bar\n"})
    fix(project.write({"a.adoc": "= A\n\nOne foo.\n\nTwo foo.\n"}))
    assert project.read("a.adoc") == "= A\n\nOne bar.\n\nTwo bar.\n"


def test_a_link_is_protected_although_its_rule_is_off(project):
    swaps(project, ("old", "new"), settings='rules = { "References.BrokenXref" = "off" }')
    project.write({"a.rst": DAMAGE["a link's name"][1]})
    assert offers(project) == [None]


def test_a_fix_may_bring_no_slip_although_that_rule_is_off(project):
    swaps(project, ("old", "xref"), settings='rules = { "Structure.Markup" = "off" }')
    assert offers(project.write({"a.adoc": "= A\n\nSee old: b[this] now.\n"})) == [None]


def test_a_fix_may_not_spread_a_finding_to_another_variant(project):
    rule = "extends: existence\nmessage: No.\ntokens: [one old, one new, two new]\n"
    text = "= A\n:n: one\nifdef::downstream[:n: two]\n\nTake {n} old map.\n"
    swaps(project, ("old", "new")).write({"styles/Team/No.yml": rule, "a.adoc": text})
    assert offers(project) == [None, None]


def test_a_branch_that_no_variant_shows_guards_its_own_text_only(project):
    swaps(project, ("old", "new"), settings='name-attributes = ["p"]')
    module = "Use Lark.\n\nifdef::never[]\n,===\nAn old one\n,===\nendif::[]\n"
    project.write({"a.adoc": "= A\n:p: Lark\n\ninclude::_m.adoc[]\n", "_m.adoc": module})
    assert offers(project) == ["safe", "safe"]
    assert offers(swaps(project, ("old", "new, long"))) == [None]


@pytest.mark.parametrize(
    ("name", "content"), [("unused.png", b"\x89PNG"), ("b.adoc", b"= B\n\nCaf\xe9\n")]
)
def test_findings_in_files_that_are_no_text_do_not_stop_a_fix(project, name, content):
    text = "= A\n\nOne, e.g. this.\n\nimage::used.png[A]\n"
    project.write({"a.adoc": text, "used.png": b"\x89PNG", name: content})
    fix(project)
    assert {finding.path for finding in project.lint()} == {name}
    assert "for example" in project.read("a.adoc")


def test_a_fix_must_suit_every_book_that_reaches_it(project):
    files = {"_m.adoc": "We utilize it.\n", "a.adoc": "= A\n\ninclude::_m.adoc[]\n"}
    assert offers(swaps(project, ("utilize", "use")).write(files)) == ["safe"]
    assert offers(project.write({"b.adoc": "= B\n\n----\ninclude::_m.adoc[]\n----\n"})) == [None]


def test_a_fix_that_brings_a_finding_is_not_offered(project):
    swaps(project, ("utilize", "use"), ("leverage", "employ"), ("We use", "You use|One uses"))
    assert offers(project.write({"a.adoc": "= A\n\nWe utilize and leverage it.\n"})) == [
        None,
        "safe",
    ]


def test_a_fix_that_another_rule_would_correct_goes_all_the_way(project):
    swaps(project, ("whitelist", "allow list"), ("allow list", "allowlist"))
    [finding] = project.write({"a.adoc": "= A\n\nEdit the whitelist.\n"}).lint()
    assert [edit.text for edit in finding.fix] == ["allowlist"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Fans, etc. Nothing else.", "Fans, and so on. Nothing else."),
        ("Fans, etc.", "Fans, and so on."),
        ("Fans, etc. are logged (disks, etc.).", "Fans, and so on are logged (disks, and so on)."),
        ("Speed vs cost.", "Speed versus cost."),
        ("Linux cf. Windows, cf. it.", "Linux compare Windows, compare it."),
        ("See fig. 3 now.", "See figure 3 now."),
        ("See the fig. Then go.", "See the fig. Then go."),
        ("Wait, pls, then go.", "Wait, please, then go."),
        ("An nvidia card, nvidia-made.", "An NVIDIA card, NVIDIA-made."),
        ("See docs.nvidia.com now.", "See docs.nvidia.com now."),
        ("One w/ two, one w/two.", "One with two, one w/two."),
        ("A non-cf way, a cf-like one.", "A non-compare way, a compare-like one."),
        ("A from-tgz build.", "A from-tgz build."),
        ("Ask Doc. Smith.", "Ask Dr. Smith."),
    ],
)
def test_a_fix_neither_takes_nor_leaves_punctuation(project, before, after):
    pairs = [(r"etc\.", "and so on"), (r"vs\s", "versus"), (r"\bcf\b", "compare"), ("w/", "with")]
    pairs += [("nvidia[^/]", "NVIDIA"), ("tgz", "tar file")]
    swaps(project, *pairs, (r"fig\.", "figure"), ("pls,", "please"), ("Doc", "Dr."))
    fix(project.write({"a.adoc": f"= A\n\n{before}\n"}))
    assert project.read("a.adoc") == f"= A\n\n{after}\n"


@pytest.mark.parametrize(
    ("text", "offer"),
    [
        ('Never write "e.g." here.', "unsafe"),
        ("Never write \u201ce.g.\u201d here.", "unsafe"),
        ('He said "use one, e.g. this one".', "safe"),
        ("Codes: eg, uk.", "unsafe"),
        ("Example output:\n\n----\nok\n----", "unsafe"),
        ("Read the output. Example output:\n\n----\nok\n----", "safe"),
        ("Example:\n\n----\nok\n----", "safe"),
        ("== Cards, e.g. these", "unsafe"),
        ("[#cards]\n== Cards, e.g. these", "safe"),
    ],
)
def test_what_needs_judgement_is_unsafe(project, text, offer):
    project.write({"a.adoc": f"= A\n\n{text}\n"})
    assert offers(project) == [offer]
    fix(project)
    assert offers(project) == ([] if offer == "safe" else [offer])
    fix(project, unsafe=True)
    assert offers(project) == []


@pytest.mark.parametrize(("level", "offer"), [("warning", "safe"), ("suggestion", "unsafe")])
def test_the_id_of_a_pages_title_is_worth_more_than_a_suggestion(project, level, offer):
    swaps(project, ("old", "new"), settings=f'rules = {{ "Team.Words" = "{level}" }}')
    assert offers(project.write({"a.rst": "The old map\n===========\n"})) == [offer]


def test_only_json_shows_unsafe_fixes_and_only_the_flag_applies_them(project):
    swaps(project, ("above", "earlier")).write({"styles/Team/meta.json": "{}"})
    project.write({"a.adoc": "= A\n\nSee above.\n"})
    [finding] = project.findings("--fix")
    assert (finding["fix"], finding["unsafe_fix"][0]["text"]) == (None, "earlier")
    assert (
        "fixes"
        not in json.loads(project.run("lint", "--format=sarif").stdout)["runs"][0]["results"][0]
    )
    assert project.run("lint").stdout.endswith("1 can be fixed with --fix --unsafe-fixes.\n")
    assert "+See earlier." in project.run("lint", "--diff", "--unsafe-fixes").stdout
    assert project.run("lint", "--fix", "--unsafe-fixes").returncode == 0
    assert project.read("a.adoc") == "= A\n\nSee earlier.\n"


def test_a_mending_that_loses_words_is_not_offered(project):
    plugin = """\
from docweir.checks import PageRule
from docweir.model import Change


class Mend(PageRule, frozen=True):
    name = "Team.Mend"

    def check(self, page):
        for prose in page.reading.prose:
            word = prose.text.string.split()[0]
            if word in ("Hide", "Set"):
                span = prose.text.span(0, len(word))
                markup = "[comment]\\n" if word == "Hide" else "*"
                yield self.problem(span, "Mend.", [Change(span, markup)])
"""
    project.write({"docweir.toml": 'plugins = ["mend.py"]', "mend.py": plugin})
    project.write({"a.adoc": "= A\n\nHide this\nand that line.\n\nSet this\nand the other.\n"})
    assert offers(project) == [None, "safe"]


def test_a_mending_that_alters_code_is_unsafe(project):
    text = "= A\n\nRun `a__web__c` now.\n\nTake one:\n* `this`\n* that\n"
    findings = project.write({"a.adoc": text}).lint("Structure", "Content")
    assert [(bool(f.fix), bool(f.unsafe_fix)) for f in findings] == [(False, True), (True, False)]


def test_a_proof_is_kept_until_a_page_that_it_rests_on_changes(project, monkeypatch):
    project.write({"a.adoc": "= A\n\nOne, e.g. this.\n", "b.adoc": "= B\n"})
    first = project.write({"docweir.toml": 'books = ["*.adoc"]'}).lint(use_cache=True)
    with monkeypatch.context() as patch:
        patch.delattr(trial, "examine")
        assert project.write({"b.adoc": "= B\n\nMore.\n"}).lint(use_cache=True) == first
    project.write({"b.adoc": "= B\n\n----\ninclude::a.adoc[lines=3]\n----\n"})
    assert [f.fix for f in project.lint(use_cache=True)] == [None]
