import subprocess
import tomllib

import pytest

from docweir.adopt import as_toml, propose
from docweir.settings import load_settings
from repositories import Repository


def when(condition, text="Text."):
    directive = condition if "::" in condition else f"ifdef::{condition}[]"
    return f"{directive}\n{text}\nendif::[]\n"


def book(*parts):
    return "= Guide\n\n" + "\nFor all.\n\n".join(parts)


def only(*expressions):
    return "Guide\n=====\n" + "".join(f"\n.. only:: {e}\n\n   Text.\n\nAll.\n" for e in expressions)


def proposed(project, files):
    """The settings as a table, once docweir has accepted them, and the notes."""
    proposal = propose(project.write(files).root)
    project.write({"docweir.toml": as_toml(proposal)})
    load_settings(project.root / "docweir.toml")
    return tomllib.loads(as_toml(proposal)), "\n".join(proposal.notes)


def variants(table):
    return {name: own["attributes"] for name, own in table.get("variants", {}).items()}


def test_books_that_set_one_variant_themselves(project):
    names = "".join(when(name, f":product-name: {name}") for name in ("open", "cloud", "on-site"))
    start = ":open:\n:context: a\ninclude::_names.adoc[]\n"
    module = book(
        when("context"),
        when("parent-context"),
        when("env-github"),
        when("backend-pdf"),
        when("ifndef::open[]", when("offline")),
        when("preview"),
        when("opne"),
        *[when("open") + when("cloud") + when("on-site")] * 9,
    )
    table, notes = proposed(
        project,
        {
            "a.adoc": f"{start}= A\n\ninclude::modules/used.adoc[]\n",
            "b.adoc": f"{start}= B\n",
            "README.adoc": "= About this repository\n",
            "_names.adoc": names,
            "modules/used.adoc": module,
            "modules/forgotten.adoc": "= Forgotten\n",
        },
    )
    assert variants(table) == {
        "open": {"open": ""},
        "cloud": {"cloud": "", "open": False},
        "on-site": {"on-site": "", "open": False},
    }
    assert table["other-conditions"] == ["offline", "preview"]
    assert (table["books"], table["exclude"]) == (["[!_]*.adoc"], ["README.adoc"])
    assert "'opne' looks like a slip for 'open'" in notes


@pytest.mark.parametrize(
    ("text", "expected", "others"),
    [
        (book(when("pro"), when("ifndef::pro[]")), ["pro", "default"], []),
        (book(when("upstream"), when("ifndef::upstream[]")), ["upstream", "downstream"], []),
        (book(when("upstream"), when("downstream")), ["downstream", "upstream"], []),
        (book(when("free") + when("paid"), when("draft")), ["free", "paid"], ["draft"]),
        (book(when("rhel8") + when("rhel9"), when("rhel9")), ["rhel9", "rhel8"], []),
        (book(*[when("notes")] * 20), [], ["notes"]),
        (book(when("free"), when("paid")), [], ["free", "paid"]),
        (book(when("draft"), when("ifndef::draft[]")), [], ["draft"]),
        (":loom:\n" + book(when("loom") + when("spindle")), [], ["spindle"]),
        (":loom:\n" + book(when("loom", ":p: L") + when("spindle", ":p: S")), [], ["spindle"]),
        (":loom:\n" + book(*[when("loom") + when("spindle")] * 10), ["loom", "spindle"], []),
        (":loom:\n" + book(when("loom"), when("ifndef::loom[]")), [], []),
        (":loom:\n" + book(*[when("loom"), when("ifndef::loom[]")] * 10), ["loom", "default"], []),
        (":a:\n:b:\n" + book(*[when("a") + when("b")] * 10), [], []),
        (book(when("a") + when("b"), when("ifndef::a,b[]")), ["a", "b", "default"], []),
        (book(*[when("a,b")] * 4, when("a+fips")), ["a", "b"], ["fips"]),
        (book(when("a", ":derived:") + when("b"), when("derived")), ["a", "b"], []),
        (book(when("ifeval::[{level} > 2]")), [], ["level"]),
        (":toc:\n:extras:\n" + book(when("extras"), when("toc")), [], []),
    ],
    ids=range(19),
)
def test_variants_from_flags(project, text, expected, others):
    table, _ = proposed(project, {"guide.adoc": text})
    assert list(variants(table)) == expected
    assert table.get("other-conditions", []) == others


@pytest.mark.parametrize(
    ("head", "tests", "expected"),
    [
        ("", ['"{build}" == "foreman"', "'Sat 6' == '{build}'"], ["foreman", "Sat 6"]),
        (":build: oss\n", ['"{build}" != "pro"'] * 10, ["oss", "pro"]),
        ("ifndef::build[:build: oss]\n", ['"{build}"=="pro"'] * 10, ["oss", "pro"]),
        (":build: oss\n", ['"{build}" == "pro"'], []),
        ("", ["{build} == 2", "{build} == 3"], ["2", "3"]),
        ("", ['"{build}" == "pro"', '"{build}" != "pro"'], ["pro", "other"]),
        ("", ['"{build}" == "pro"'], []),
        (":context: a\n", ['"{context}" == "b"'], []),
    ],
)
def test_variants_from_values(project, head, tests, expected):
    text = head + book(*(when(f"ifeval::[{test}]") for test in tests))
    table, _ = proposed(project, {"guide.adoc": text})
    assert [own["build"] for own in variants(table).values()] == expected


def test_variants_from_tags_and_both_spellings(project):
    table, _ = proposed(
        project,
        {
            "README.rst": "About\n=====\n",
            "docs/source/conf.py": "tags.add('always')\n",
            "docs/source/index.rst": only("html", "always", "self_hosted or cloud", "not cloud"),
            "docs/source/guide.adoc": book(when("self-hosted")),
            "tests/roots/one/conf.py": "",
            "tests/roots/one/index.rst": only("unrelated"),
        },
    )
    assert table["source"] == "docs/source"
    assert variants(table) == {"cloud": {"cloud": ""}, "self-hosted": {"self-hosted": ""}}
    assert "other-conditions" not in table


def test_one_pattern_covers_books_with_one_name(project):
    files = {"modules/part.adoc": "Text.\n", "modules/lost.adoc": "Text.\n"}
    for title in ("install", "upgrade"):
        files[f"titles/{title}/master.adoc"] = "= T\n\ninclude::../../modules/part.adoc[]\n"
    assert proposed(project, files)[0]["books"] == ["titles/*/master.adoc"]


def test_what_would_stop_lint_is_pointed_out(project):
    files = {"conf.py": "import not_installed", "index.rst": only(), "old.rst": b"caf\xe9"}
    _, notes = proposed(project, files)
    assert "No module named 'not_installed'" in notes
    assert "old.rst:1: not UTF-8" in notes


RULE = "extends: existence\nmessage: No.\nlevel: warning\ntokens: [utilize]\n"
VALE_INI = """\ufeff\
StylesPath = ".vale/styles"  # Beside this file.
MinAlertLevel = warning
Vocab = Ours, Absent
Packages = Fetched

[formats]
asc = adoc

[*]
BasedOnStyles = Unused

[*.md]
Own.Two = NO

[*.{adoc,rst}]
BasedOnStyles = Own, \\
  Fetched
  Own.One = error
Own.Three = NO
Extra.Rule = YES
Own.Gone = NO
TokenIgnores = (\\{[a-z]+\\})

[legacy/*.adoc]
BasedOnStyles =
""".replace("\n", "\r\n")


def test_vale_settings_are_taken_over(project):
    rules = ("Own/One", "Own/Two", "Own/Three", "Extra/Rule", "Unused/Rule")
    table, notes = proposed(
        project,
        {
            ".vale.ini": VALE_INI,
            **{f".vale/styles/{rule}.yml": RULE for rule in rules},
            ".vale/styles/config/vocabularies/Ours/accept.txt": "ROCm\n",
            "a.adoc": "= A\n\nWe utilize it.\n",
            "b.adoc": "= B\n",
            "legacy/c.adoc": "= C\n",
        },
    )
    assert (table["styles-path"], table["styles"]) == (".vale/styles", ["Own"])
    assert table["vocabularies"] == ["Ours"]
    assert (table["styles-exclude"], table["report-level"]) == (["legacy/**"], "warning")
    del table["rules"]["Attributes.HardcodedVersion"]
    assert table["rules"] == {"Own.One": "error", "Own.Three": "off", "Extra.Rule": "warning"}
    for left in ("Fetched", "vale sync", "Absent", "Own.Gone", "TokenIgnores"):
        assert left in notes
    assert {(f["rule"], f["severity"]) for f in project.findings()} == {
        ("Own.One", "error"),
        ("Own.Two", "warning"),
        ("Extra.Rule", "warning"),
    }


def test_a_styles_own_readme_is_no_book(project):
    files = {"styles/Own/One.yml": RULE, "styles/Own/README.adoc": "= Own\n", "a.adoc": "= A\n"}
    table, _ = proposed(project, files)
    assert (table["books"], table["exclude"]) == (["*.adoc"], ["styles/Own/**"])


def test_a_broken_vale_ini_does_not_stop_it(project):
    table, notes = proposed(project, {".vale.ini": "= nothing\n", "a.adoc": "= A\n"})
    assert table["styles"] == []
    assert ".vale.ini cannot be read" in notes


def test_from_init_to_a_passing_lint(tmp_path):
    repo = Repository(tmp_path).commit({"guide.adoc": book(when("a", "See <<gone>>.") + when("b"))})
    repo.git("branch", "--move", "master")
    run = repo.run("init", stdin=subprocess.DEVNULL)
    assert (run.returncode, run.stderr) == (0, "")
    assert "docweir lint --since master" in run.stdout
    assert repo.git("status", "--short") == "?? docweir.toml"
    assert repo.run("lint").returncode == 1
    assert repo.run("lint", "--since", "master").returncode == 0


@pytest.mark.parametrize(
    "files", [{"docweir.toml": "# Mine."}, {"pyproject.toml": "[tool.docweir]\n"}]
)
def test_it_overwrites_nothing(project, files):
    run = project.write({"a.adoc": "= A\n", **files}).run("init")
    assert (run.returncode, "already" in run.stderr) == (2, True)
    assert "books" in tomllib.loads(project.run("init", "--print").stdout)
    assert {p.name: p.read_text() for p in project.root.glob("*.toml")} == files


def test_config_names_the_file_and_the_root(project):
    project.write({"docs/a.adoc": "= A\n", "docs/pyproject.toml": "[tool.ruff]\n"})
    assert "--config docs/docweir.toml" in project.run("init", "--config=docs/docweir.toml").stdout
    assert "source" not in tomllib.loads(project.read("docs/docweir.toml"))


def test_a_folder_without_documents_is_refused(project):
    run = project.run("init")
    assert (run.returncode, "no .adoc" in run.stderr) == (2, True)
    assert list(project.root.iterdir()) == []
