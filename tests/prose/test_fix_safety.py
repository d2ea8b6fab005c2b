"""A fix is safe only for an ordinary word in running prose, in every format."""

import json

import pytest

from docweir.lint.fix import fix_all, write
from docweir.workspace import Workspace
from prose.prose_tools import block, fixed, styles_of

SWAP = {"master": "primary", "whitelist": "allowlist", "nvidia": "NVIDIA", "etc": "and so on"}
TITLES = {"a.adoc": "= A", "a.rst": "A\n=", "a.md": "# A"}
NAMES = [
    *("--master-port", "-master", "--master", "MASTER_ADDR", "MASTER", "$master", "%master%"),
    *("/etc/master/x", "/master", "master/", "~master", "./master", ".master", "master.yml"),
    *("key=master", "master=1", "key = master", "master = 1", "--role master", "master --help"),
    *("master:8080", "me@master", "@master", "master()", "f(master)", "a,master", "a::master"),
    *("kube-master", "master-0", "nvidia-smi", "masterPort", "kubemaster", "master2", "[master]"),
    *('"master"', '"no master found"', "Scrum Master", "a|master", "master+1", "origin..master"),
]
WORDS = [
    *("master", "(master)", "master,", "master's", "master(s)", "non-master", "master-only"),
    *("one—master—two", "(the master).", "master?", "“it” master", "使用master。"),
]


def fix(project, files, *, unsafe=False):
    rule = {"extends": "substitution", "message": "Use '%s', not '%s'.", "swap": SWAP}
    rule |= {"ignorecase": True, "nonword": True}
    settings = 'styles-path = "."\nstyles = ["House", "Team"]\nmarkdown = true'
    project.write({"docweir.toml": settings, "Team/R.yml": json.dumps(rule), **files})
    result = Workspace.open(project.root, use_cache=False).lint()
    write(fix_all(result, result.findings, unsafe=unsafe))


def proposal(tmp_path, prose, **keys):
    rule = {"swap": SWAP, "ignorecase": True, **keys}
    [problem] = styles_of(tmp_path, {"R": rule}).check([prose])
    return fixed(prose.text.string, [problem]), problem.is_unsafe


@pytest.mark.parametrize("path", TITLES)
def test_names_stay_and_words_change(project, path):
    def page(words):
        return TITLES[path] + "".join(f"\n\nSet {one} here." for one in (*NAMES, *words)) + "\n"

    fix(project, {path: page(WORDS)})
    assert project.read(path) == page(word.replace("master", "primary") for word in WORDS)
    fix(project, {}, unsafe=True)
    assert "--primary-port" in project.read(path)


@pytest.mark.parametrize(
    ("text", "kind", "is_unsafe"),
    [
        ("Master nodes run it.", "paragraph", False),
        ("Note: Master nodes run it.", "paragraph", False),
        ("Master Boot Record is old.", "paragraph", True),
        ("Restart the Master Node", "heading", False),
        ("Meeting your Scrum Master today", "heading", True),
        ("Set the MASTER", "heading", True),
        ("NEVER STOP THE MASTER.", "paragraph", False),
        ("master", "cell", True),
        ("MASTER", "cell", True),
        ("<strong>Master</strong>", "term", True),
        ("Master", "header", False),
        ("Click <strong>Stop master</strong>.", "item", True),
        ("<strong>The master</strong> runs it.", "item", False),
        ("Stop the <emphasis>master</emphasis> first.", "item", False),
        ("Stop <code>x</code>master first.", "item", True),
    ],
)
def test_capitals_and_labels_need_a_reason(tmp_path, text, kind, is_unsafe):
    assert proposal(tmp_path, block(text, kind))[1] == is_unsafe


@pytest.mark.parametrize(
    ("text", "is_unsafe"),
    [("On OS X.", True), ("On Mac OS only.", True), ("The OS runs it.", False)],
)
def test_a_term_in_capitals_may_be_part_of_a_longer_name(tmp_path, text, is_unsafe):
    assert proposal(tmp_path, block(text), swap={"OS": "operating system"})[1] == is_unsafe


def test_a_scope_does_not_hide_what_touches_the_word(tmp_path):
    assert proposal(tmp_path, block("See /x/<strong>master</strong>/y."), scope="strong")[1]


@pytest.mark.parametrize(
    ("old", "new", "text", "is_unsafe"),
    [
        ("’", "'", "The node’s name.", False),
        ("--", "—", "One -- two, or so.", False),
        ("--", "—", "Pass --force to it.", True),
        (r"\.\.\.", "…", "Test ./... first.", True),
    ],
)
def test_signs_too_may_be_part_of_a_name(tmp_path, old, new, text, is_unsafe):
    assert proposal(tmp_path, block(text), swap={old: new}, nonword=True)[1] == is_unsafe


@pytest.mark.parametrize(
    ("swap", "text", "expected"),
    [
        (SWAP, "Keep a whitelist.", ("Keep an allowlist.", False)),
        (SWAP, "A whitelist helps.", ("An allowlist helps.", False)),
        (SWAP, "Keep a master.", ("Keep a primary.", False)),
        ({"issue": "fault"}, "It is an issue.", ("It is a fault.", False)),
        ({"part": "unit"}, "It is a part.", ("It is a unit.", True)),
        (SWAP, "The plan A whitelist.", ("The plan A allowlist.", True)),
        (SWAP, "Fans and etc here.", ("Fans and etc here.", False)),
    ],
)
def test_the_neighbors_must_still_fit(tmp_path, swap, text, expected):
    assert proposal(tmp_path, block(text), swap=swap) == expected


@pytest.mark.parametrize("keys", [{"level": "suggestion"}, {"message": "Consider '%s' for '%s'."}])
def test_advice_is_safe_only_where_it_respells(tmp_path, keys):
    assert proposal(tmp_path, block("Stop the master."), **keys)[1]
    assert not proposal(tmp_path, block("Ask nvidia."), **keys)[1]


@pytest.mark.parametrize("name", ["meta.json", "LICENSE", "Licence.md"])
def test_a_style_that_is_handed_out_only_suggests(tmp_path, name):
    styles = styles_of(tmp_path, {"R": {"swap": SWAP}}, {f"T/{name}": "{}"})
    assert [problem.is_unsafe for problem in styles.check([block("Stop the master.")])] == [True]


@pytest.mark.parametrize(
    "text",
    [
        "See Coffman, E.G., Elphick, M., and Sutherland, I.E. (1963).",
        "See Coffman,\nE.G., and others.",
        "It is by E.G. van Dyke.",
        "E.G. de Vries wrote it.",
        "Ask Coffman, E.g. and others.",
        "Use the first, e.g.",
    ],
)
def test_initials_and_loose_ends_stay(project, text):
    fix(project, {"a.adoc": f"= A\n\n{text}\n"})
    assert project.read("a.adoc") == f"= A\n\n{text}\n"


def test_initials_are_no_finding(project):
    text = "= A\n\nSee Coffman, E.G., Elphick, M., and Sutherland, I.E. (1963).\n"
    assert project.write({"a.adoc": text}).places() == []


IMAGE = "https://a.example/k.png"
SAMPLES = {"a.adoc": "----\nrun\n----", "a.rst": ".. code:: sh\n\n   run", "a.md": "```\nrun\n```"}


@pytest.mark.parametrize("path", SAMPLES)
def test_an_aside_that_leads_on_ends_in_a_colon(project, path):
    def page(first, second):
        return f"{TITLES[path]}\n\nRun it. {first}\n\n{SAMPLES[path]}\n\nOr, {second}\n\n* one\n"

    fix(project, {path: page("E.g.", "e.g.")})
    assert project.read(path) == page("For example:", "for example:")


@pytest.mark.parametrize(
    ("path", "lead", "gap", "rest"),
    [
        ("a.md", f"Press ![key]({IMAGE})", " ", ""),
        ("a.md", f'Press <img src="{IMAGE}" alt="key">', " ", ""),
        ("a.md", "Press it [^n]", " ", "\n\n[^n]: Hard."),
        ("a.md", "Press `key.`", " ", ""),
        ("a.rst", "Press |key|", " ", f"\n\n.. |key| image:: {IMAGE}"),
        ("a.rst", "Press it [#n]_", " ", "\n\n.. [#n] Hard."),
        ("a.rst", "* Press it", "\n  ", ""),
        ("a.adoc", f"Press image:{IMAGE}[key]", " ", ""),
        ("a.adoc", 'Press "it"', " ", ""),
    ],
)
def test_the_comma_follows_whatever_comes_before(project, path, lead, gap, rest):
    fix(project, {path: f"{TITLES[path]}\n\n{lead}{gap}e.g. .5 times.{rest}\n"})
    assert project.read(path) == f"{TITLES[path]}\n\n{lead},{gap}for example, .5 times.{rest}\n"


@pytest.mark.parametrize(
    ("path", "lead"),
    [("a.md", f"Press ![key]({IMAGE})"), ("a.rst", "Press ``it``"), ("a.adoc", "Press *it*")],
)
def test_a_fix_whose_comma_has_no_place_is_unsafe(project, path, lead):
    project.write({"docweir.toml": "markdown = true"})
    [finding] = project.write({path: f"{TITLES[path]}\n\n{lead}\ne.g. twice.\n"}).lint("House")
    assert (finding.fix, len(finding.unsafe_fix)) == (None, 1)
