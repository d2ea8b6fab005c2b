import os
import subprocess
import sys

import pytest

BOOK = "= A\n\nifdef::upstream[]\nOne, e.g. this.\nendif::[]\n\n== Why?\n"


@pytest.fixture
def book(project):
    return project.with_variants().write({"docs/a.adoc": BOOK, "b.adoc": "= B\n"})


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ([], 1),
        (["--variant", "downstream"], 0),
        (["--variant", "downstream", "--variant", "upstream"], 1),
        (["--variant", "downstream", "--fail-on", "warning"], 1),
        (["b.adoc"], 0),
        (["docs"], 1),
        (["docweir.toml"], 0),
    ],
)
def test_exit_status(book, arguments, status):
    assert book.run("lint", *arguments).returncode == status


def test_paths_are_relative_to_the_working_directory(book):
    run = book.run("lint", "a.adoc", cwd=book.root / "docs")
    assert run.stdout.startswith("a.adoc:4:6: error House.Latinisms ")
    run = book.run("lint", "--config", "project/docweir.toml", cwd=book.root.parent)
    assert run.stdout.startswith("project/docs/a.adoc:4:6: ")


def test_json_has_the_documented_fields(book):
    finding = book.findings()[0]
    assert finding.pop("message")
    assert finding.pop("unsafe_fix") is None
    assert finding.pop("check") is None
    assert finding.pop("fix")[0]["text"] == "for example,"
    assert finding == {
        "path": "docs/a.adoc", "line": 4, "column": 6, "end_line": 4, "end_column": 10,
        "rule": "House.Latinisms", "severity": "error", "variants": ["upstream"],
    }  # fmt: skip


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        ({}, ["lint", "--variant", "upstram"], "Did you mean 'upstream'?"),
        ({}, ["lint", "gone.adoc"], "gone.adoc: no such file"),
        ({}, ["lint", ".."], "outside the project root"),
        ({}, ["lint", "--config", "gone.toml"], "gone.toml: no such settings file"),
        ({}, ["show", "b.adoc"], "--variant: upstream, downstream"),
        ({}, ["rules", "House.Latinism"], "Did you mean 'House.Latinisms'?"),
        ({}, ["rules", "StrayPlus"], "Did you mean 'Structure.Markup.StrayPlus'?"),
        ({}, ["rules", "strayplos"], "Did you mean 'Structure.Markup.StrayPlus'?"),
        ({"docweir.toml": "rules.StrayPlus = 'off'"}, ["lint"], "'Structure.Markup.StrayPlus'?"),
        ({"b.adoc": b"caf\xe9"}, ["diff", "--between", "upstream", "downstream"], "not UTF-8"),
        ({"b.adoc": "= B".encode("utf-16")}, ["build", "--no-lint"], "b.adoc:1: not UTF-8"),
        ({"docweir.toml": "stiles = []"}, ["rules"], "docweir.toml: unknown key 'stiles'"),
    ],
)
def test_bad_input_gets_one_line(book, files, arguments, message):
    run = book.write(files).run(*arguments)
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (2, "", 1)
    assert message in run.stderr


def test_show_prints_one_variant_of_either_format(book):
    book.write({"index.rst": "A\n=\n\n.. only:: downstream\n\n   Buy |edition|.\n"})
    assert "e.g." in book.run("show", "docs/a.adoc", "--variant", "upstream").stdout
    assert "e.g." not in book.run("show", "docs/a.adoc", "--variant", "downstream").stdout
    assert book.run("show", "index.rst", "--variant", "downstream").stdout == "A\n=\n\nBuy pro.\n"


def test_rules_lists_levels_and_explains(project):
    project.write({"docweir.toml": '[rules]\n"Variants.Leak" = "off"'})
    levels = dict(line.split()[:2] for line in project.run("rules").stdout.splitlines())
    assert (levels["Variants.Leak"], levels["House.Latinisms"]) == ("off", "error")
    assert "Endif::[]" in project.run("rules", "Conditionals.Malformed").stdout


def test_a_closed_pipe_is_quiet(book):
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run(
        [*book.COMMAND, "lint"], cwd=book.root, stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (run.returncode, run.stderr) == (141, b"")


def test_lint_of_asciidoc_loads_neither_sphinx_nor_docutils(book):
    command = [sys.executable, "-X", "importtime", "-m", "docweir", "lint"]
    imports = subprocess.run(command, cwd=book.root, capture_output=True, text=True).stderr
    assert "docweir.lint.run" in imports
    assert " sphinx" not in imports
    assert " docutils" not in imports


def test_the_entry_of_a_check_has_a_short_heading_and_the_whole_name(project):
    entry = project.run("rules", "Structure.Markup.StrayPlus").stdout
    assert entry.startswith("### StrayPlus\n\nName: `Structure.Markup.StrayPlus`. Level: error.")


def test_lint_says_when_there_is_nothing_to_check(project):
    run = project.run("lint")
    assert (run.returncode, run.stdout) == (0, "No findings.\n")
    assert "no AsciiDoc or rST files" in run.stderr
    assert "'docweir init' finds Markdown too." in run.stderr
