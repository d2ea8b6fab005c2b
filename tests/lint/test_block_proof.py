"""Proving a fix on its block, or on its module, gives the verdict that the whole proof gives."""

import json
import random

import pytest

from docweir.lint.proof import blocks, offers, trial
from docweir.lint.proof.batch import Batch
from docweir.workspace import Workspace
from tests.lint.test_random_fixes import ASCIIDOC, REPLACEMENTS, RST, WORDS, document

SETTINGS = 'styles-path = "."\nstyles = ["Team"]\nmarkdown = true\nname-attributes = ["p"]\n'
RULE = {"extends": "substitution", "message": "Use '%s', not '%s'."}
LONG = "This paragraph has the {} word and so many more of them that it " + "goes on " * 5 + "now."
PLAIN = ["new", "a longer wording", "x", "one, two", "A.", "iv)", "-", "NOTE", "it's", "To", "1."]
MORE_ASCIIDOC = [
    *("{0} Lark {1}", "[subs=none]\n{0} Lark", ". {0}\n{w} {1}", "{w}: {0}", "{w}\n----\nx\n----"),
    *("ifdef::upstream[]\n{w}\nendif::[]\nifndef::upstream[]\nx\nendif::[]", "* {0}\n+\n{1}"),
    *("{0}:\n* {1}", ". a\n\n----\nx\n----\n\n. {0}", "ifdef::never[]\n{0}\nendif::[]"),
]
MARKDOWN = [
    *("{0}", "{0}\n{1}", "* {0}\n  {1}", "1. {0}", "> {0}", "## {0} {n}", "**{0}** `{1}`"),
    *("[{w}] {0}\n\n[{w}]: https://a.example", "[{0}](https://a.example)", "| {0} |\n|-|\n| {1} |"),
    *("```{{note}}\n{0}\n```", "{0} Lark"),
]


def write(project, swap, files):
    forbidden = {"extends": "existence", "message": "No.", "tokens": ["badly"]}
    project.write({"Team/No.yml": json.dumps(forbidden)})
    project.with_variants(SETTINGS).write(
        {"Team/R.yml": json.dumps(RULE | {"swap": swap}), **files}
    )


def book(*modules):
    """Return a book's files. Each module gets a title."""
    files = {f"_{n}.adoc": f"[#m{n}]\n== M{n}\n\n{text}\n" for n, text in enumerate(modules)}
    return files | {"a.adoc": "= A\n:p: Lark\n" + "".join(f"\ninclude::{f}[]\n" for f in files)}


def proven_both_ways(project, monkeypatch):
    """Return what is offered, once it is known that the whole proof offers the same."""
    found = project.lint()
    with monkeypatch.context() as patch:
        for module in (blocks, offers):
            patch.setattr(module, "block_prover", lambda *_: None)
        assert found == project.lint()
    own = (f for f in found if f.rule.startswith(("Team", "Attributes.HardcodedName")))
    return [bool(finding.fix or finding.unsafe_fix) for finding in own]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("format", ["adoc", "rst", "md"])
def test_random_fixes_get_the_verdicts_of_the_whole_proof(project, monkeypatch, format, seed):
    rng = random.Random(seed)
    swap = {word: rng.choice(PLAIN if seed % 2 else PLAIN + REPLACEMENTS) for word in WORDS[:3]}
    if format == "adoc":
        templates = rng.sample(ASCIIDOC, 3) + MORE_ASCIIDOC
        modules = (document(rng, templates, "").split("\n\nThen.")[:2] for _ in range(5))
        files = book(*map("".join, modules))
    else:
        templates, title = (RST, "A\n=") if format == "rst" else (MARKDOWN, "# A")
        parts = document(rng, templates, "").split("\n\nThen.")
        files = {f"p{n}.{format}": f"{title}{part}\n" for n, part in enumerate(parts)}
    write(project, swap, files)
    assert proven_both_ways(project, monkeypatch)


REACHING = {
    "a paragraph that another module has": ("new", book(LONG.format("new"), LONG.format("old"))),
    "a list that starts again": ("The", book(". a\n\nOld step here.\n\n. b")),
    "equal branches": ("new", book("ifdef::p[]\nold\nendif::[]\nifndef::p[]\nnew\nendif::[]")),
    "a line that becomes an item": ("-", book("- One\n+\nTwo\nold three.")),
    "a line that becomes a term": ("a:: b", book("* One\n+\nTwo\nthree old.")),
    "a line that becomes a title": ("Hi", book("The old\n-----\nx\n-----")),
    "a broken macro": ("xref", book("See old: m0[this] now.")),
    "a word that a rule forbids": ("badly", book("Use the old one.")),
    "a paragraph in a cell": ("a-b", book("[cols=a,separator=-]\n|===\n-\nThe old one\n|===")),
    "a new link": ("[new]", {"a.md": "# A\n\nSee old it.\n\n[new]: https://a.example\n"}),
    "a target in a line": ("new", {"a.rst": "A\n=\n\nThe _`old one` is here.\n"}),
    "a branch that is also a sample": (
        "new",
        {
            "a.rst": "A\n=\n\n.. only:: upstream\n\n   The old one.\n",
            "b.rst": "B\n=\n\n.. literalinclude:: a.rst\n",
        },
    ),
    "a step that reads as a title": ("Next", book(". Old steps")),
    "a label": ("NOTE", book("old: one.")),
    "a new finding in the block": ("1.2.3", book("Install version old now.")),
    "a cell of CSV": ("a, b", book(",===\nThe old one\n,===")),
    "a caption that a link names": ("new", book("[#t]\n.The old map\nOne.", "<<The old map>>")),
    "a paragraph without attributes": ("new", book("[subs=quotes]\nUse Lark.")),
    "a value with markup": ("new", {"a.adoc": "= A\n:p: pass:q[*Lark*]\n\nUse Lark.\n"}),
    "a module that is also a sample": (
        "new",
        book("The old one.", "----\ninclude::_0.adoc[lines=4]\n----"),
    ),
    "a title that a link names": ("new", book("[#t]\n=== The old map", "x", "<<The old map>>")),
    "a value that a later module uses": (
        "a]b",
        book("The {v} one.\n\n:w: {v}", "Two.", "https://a.example[{w}]")
        | {"a.adoc": "= A\n:v: old\n" + "".join(f"\ninclude::_{n}.adoc[]\n" for n in range(3))},
    ),
    "a link's name": ("new", {"a.md": "# A\n\nSee [old] it.\n\n[new]: https://a.example\n"}),
}


@pytest.mark.parametrize("name", REACHING)
def test_a_fix_that_reaches_beyond_its_words_is_refused(project, monkeypatch, name):
    new, files = REACHING[name]
    write(project, {"[oO]ld": new}, files)
    assert proven_both_ways(project, monkeypatch) == [False]


PLACES = [
    *("{}", "{} b", "{}. b", "{}) b", "({}) b", "a ({}) b", "a {}", "a {}.", "a {}:", "{}: b"),
    *(
        "a {}: b[c]",
        "a {}*",
        "{} b>>",
        "***{} b",
        "a {}; b",
        "a &{}; b",
        "a-{}-b c",
        "a {}.b",
        "a {}.. b",
        "a {}_ b",
        "a {}::",
    ),
    *("*{}*", "*{}:* b", "**{}**: b", "*a {} b*", "**a {}** b", "_a {} b_", 'a "{}" b', "a\n{} b"),
    *("* {} b", "* a\n{}. b", "a {}\n----\nb\n----", "a `b {} c`_", "a _`b {} c`", "a [b {} c]"),
    *("a [b](c {})", "a <b {} c>", "a |b {} c|", "a +b {} c+", "a $b {} c$", "a ((b {} c))"),
    *("a ^b {}^", "a #b {} c#", "a \\{} b", "a https://a.example[b {}^]", "a pass:[b {} c]"),
    *("a https://a.example[{} b,role=c]", "a footnote:[b {} c]", "a kbd:[b {} c]", "a {} +\nb"),
    *("|===\n|a {}|b\n|===", "|===\n|a {} |b\n|===", "|===\na|{} b\n|===", ":===\na {}\n:==="),
    *("[separator=e]\n|===\nea {} b\n|===", "=====  =\na {}  b\nc      d\n=====  ="),
]
NEW_WORDS = ["new", "a", "C", "TM", "iv", "1", "NOTE", "xref", "a, b", "so:", "e.g.", "b's/c-d"]


@pytest.mark.parametrize("format", ["adoc", "rst", "md"])
def test_words_that_are_proven_unread_pass_a_trial_that_reads_them(project, format):
    swap = {f"ol{chr(ord('d') + n)}": new for n, new in enumerate(NEW_WORDS)}
    title = {"adoc": "= A\n:p: Lark", "rst": "A\n=", "md": "# A"}[format]
    texts = (place.format(old) for place in PLACES for old in (*swap, "Lark"))
    files = {f"p{n}.{format}": f"{title}\n\n{text}\n" for n, text in enumerate(texts)}
    project.write({"Team/R.yml": json.dumps(RULE | {"swap": swap}), **files})
    variant = '[variants.one]\nattributes = { p = "Lark" }\n'
    project.write({"docweir.toml": SETTINGS + variant})
    result = Workspace.open(project.root, use_cache=False).lint(proves=True)
    verdicts = [block for entry in result.contents.pages.values() for block in entry.blocks]
    fixes = {fix for block in verdicts if block.problems == () for fix in block.fixes}
    assert len(fixes) > 100
    cured = [finding for finding, own in result.fixes.items() if own.changes in fixes]
    whole = trial.Trial(result, Batch(fixes), cured, None, None, is_partial=False)
    faulty = {files[0] for _, files in whole.differences()} | {f.path for f in whole.new_findings}
    assert [whole.result.survey.project.sources.read(path).text for path in sorted(faulty)] == []


def test_a_page_that_is_reached_through_links_is_proven(project, monkeypatch):
    files = book("The old one.", ",===\nThe old one\n,===")
    write(project, {"old": "a, b"}, {f"_real/{name}": text for name, text in files.items()})
    project.write({"docweir.toml": 'books = ["docs/a.adoc"]\n' + project.read("docweir.toml")})
    (project.root / "docs").symlink_to("_real")
    assert proven_both_ways(project, monkeypatch) == [True, False]


@pytest.mark.parametrize("text", ["The old one.", "The old one:: here"])
def test_a_link_that_a_missing_file_excuses_is_not_held_against_a_fix(project, monkeypatch, text):
    write(project, {"old": "new"}, book(text, "include::_gone.adoc[]", "See <<gone>>."))
    assert proven_both_ways(project, monkeypatch) == [True]


def test_a_fix_that_is_asked_for_alone_is_judged_alone(project):
    write(
        project,
        {"old": "new", "(?<=old )big": "fat"},
        book(*map(LONG.format, ("old big", "new big"))),
    )
    workspace = Workspace.open(project.root, use_cache=False)
    result = workspace.lint(proves=True)
    assert [f.fix for f in workspace.with_fixes(result, result.findings[:1])] == [None]


def test_a_repair_is_judged_with_what_it_does_to_later_modules(project):
    files = book("One.\n:q: x", "Two.", "ifdef::q[]\n<<nowhere>>\nendif::[]")
    result = Workspace.open(project.write(files).root, use_cache=False).lint()
    assert [finding.rule for finding in result.fixes] == ["Structure.Markup"]
    assert [(f.fix, f.unsafe_fix) for f in project.lint("Structure")] == [(None, None)]


@pytest.fixture
def compared(monkeypatch):
    """List the prose of each reading that a trial compares."""
    readings, compare = [], trial.Trial._compare

    def spy(self, job, old, new):
        readings.append([prose.text.string for prose in old.prose])
        return compare(self, job, old, new)

    monkeypatch.setattr(trial.Trial, "_compare", spy)
    return readings


@pytest.mark.parametrize(
    "files",
    [
        book("Use the old one.", "* Use *Lark* and\n  the https://a.example[old map].\n\n<<m0>>"),
        book("|===\n|The old map |Old *Lark* one\n|==="),
        {"a.rst": "A\n=\n\n.. note::\n\n   * Use the *old*\n     one.\n"},
        {"a.md": "# A\n\n> Use the **old**\n> one.\n"},
    ],
    ids=["adoc", "cells", "rst", "md"],
)
@pytest.mark.parametrize("was_linted", [False, True])
def test_a_rewording_in_a_paragraph_needs_no_page_compared(project, compared, files, was_linted):
    write(project, {"old": "newest"}, files)
    if was_linted:
        project.lint(use_cache=True, with_fixes=False)
    assert {bool(f.fix) for f in project.lint("Team", "Attributes", use_cache=True)} == {True}
    assert compared == []


@pytest.mark.parametrize(
    ("text", "titles"),
    [("The old map:: here", ["M1"]), ("Take one:\n* this\n* that", ["M1", "M2"])],
    ids=["term", "markup"],
)
def test_another_fix_is_compared_without_the_other_modules(project, compared, text, titles):
    write(project, {"old": "new"}, book("One <<m3>>.", text, "Three.", "Four <<m0>>."))
    assert [bool(finding.fix) for finding in project.lint()] == [True]
    assert {tuple(t for t in prose if t[0] == "M") for prose in compared} == {tuple(titles)}


def test_a_finding_that_new_words_bring_is_known_without_comparing(project, compared):
    write(project, {"old": "badly", "big": "large"}, book("The old and big one."))
    assert [bool(finding.fix) for finding in project.lint("Team")] == [False, True]
    assert compared == []


def test_a_new_finding_is_not_taken_for_an_old_one_on_its_line(project, monkeypatch):
    write(project, {"old": "badly"}, book("It is badly made and old."))
    assert proven_both_ways(project, monkeypatch) == [False, False]


def test_a_module_without_fault_is_not_read_again_for_a_fault_elsewhere(project, compared):
    write(project, {"old": "new", "big": "badly"}, book("The old map:: here", "A big one."))
    assert [bool(finding.fix) for finding in project.lint("Team")] == [True, False]
    assert len(compared) == len(project.open().settings.variants)
