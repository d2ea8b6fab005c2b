"""`init --from`: the settings that follow from a build's calls."""

import os
import tomllib
import venv

import pytest

from docweir.adopt import as_toml, propose
from docweir.adopt.recording import interpret, record_calls
from repositories import Repository

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the commands are for a POSIX shell")


def adopt(project, files, *commands):
    root = project.write(files).root
    recorded = interpret(root, record_calls(root, commands, 60)) if commands else None
    proposal = propose(root, recorded=recorded)
    project.write({"docweir.toml": as_toml(proposal)})
    return tomllib.loads(as_toml(proposal)), " ".join(proposal.notes)


def variants(table):
    return {name: own["attributes"] for name, own in table.get("variants", {}).items()}


def faults(project):
    return [(f.path, f.line, f.rule, f.variants) for f in project.lint() if f.severity == "error"]


SLUICE = {
    "guide.adoc": """\
= Guide
ifeval::["{maker}" == "Project Sluice"]
:upstream:
endif::[]

{maker} {vernum}

ifdef::upstream[]
ifeval::["{vernum}" == "2.0"]
{slip}
endif::[]
endif::[]
""",
    "build": '#!/bin/sh\nasciidoctor -a maker="$1" -a vernum=$2 -a icons=font guide.adoc\n',
    "Makefile": """\
all:
\tfor v in 1.5 2.0; do sh build "Project Sluice" $$v; sh build Acme $$v; done
\tasciidoctor-pdf -a maker=Acme -a vernum=2.0 -a pdf-theme=x -a print guide.adoc
""",
}


@pytest.mark.needs("make")
def test_each_edition_for_each_version(project):
    run = project.write(SLUICE).run("init", "--from", "make")
    assert "Variants:  project-sluice-1.5, acme-1.5, project-sluice-2.0, acme-2.0" in run.stdout
    assert "--from" not in run.stdout
    table = tomllib.loads(project.read("docweir.toml"))
    assert table["attributes"] == {"icons": "font"}
    assert variants(table)["acme-2.0"] == {"maker": "Acme", "vernum": "2.0"}
    assert faults(project) == [("guide.adoc", 10, "Attributes.Undefined", ("project-sluice-2.0",))]


def test_without_it_init_names_the_script_and_copies_nothing_from_it(project):
    table, notes = adopt(project, SLUICE)
    assert "--from" in notes
    assert "Makefile runs asciidoctor" in notes
    assert "icons" not in table.get("attributes", {})


def test_without_a_script_or_a_condition_init_does_not_mention_it(project):
    files = {"a.adoc": "= A\n", "Makefile": "# Needs no asciidoctor\nall:\n"}
    files |= {"Gemfile": "gem 'asciidoctor'\n", "setup.sh": "gem install asciidoctor\n"}
    assert "--from" not in adopt(project, files)[1]


def test_a_failure_writes_nothing(project):
    run = project.write(SLUICE).run("init", "--from", "sh build A 1; echo No ink; exit 4")
    assert (run.returncode, run.stderr.endswith("Its output ends:\n  No ink\n")) == (2, True)
    assert not (project.root / "docweir.toml").exists()


def test_the_build_says_which_files_are_books(project):
    typed = ":_mod-docs-content-type: CONCEPT\n= Title\n"
    files = {"README.adoc": typed, "welcome.adoc": typed, "old/master.adoc": "= Old\n"}
    files |= {"tests/master.adoc": "= Testing\n", "CHANGELOG.adoc": "= Changes\n"}
    table, notes = adopt(project, files, "asciidoctor welcome.adoc CHANGELOG.adoc tests/*.adoc")
    assert project.open().books == ["CHANGELOG.adoc", "tests/master.adoc", "welcome.adoc"]
    assert table["exclude"] == ["README.adoc"]
    assert "does not reach: old/master.adoc" in notes


def test_a_book_of_one_edition_and_a_book_of_all(project):
    files = {f"{name}.adoc": f"= {name}\n" for name in ("guide", "billing", "home")}
    table, _ = adopt(
        project,
        files,
        "asciidoctor -a free guide.adoc && asciidoctor home.adoc",
        "asciidoctor --attribute paid guide.adoc billing.adoc",
        "asciidoctor-pdf guide.adoc",
    )
    assert table["variants"] == {
        "free": {"attributes": {"free": ""}, "exclude": ["billing.adoc"]},
        "paid": {"attributes": {"paid": ""}},
    }


def test_a_plain_build_beside_one_with_a_flag(project):
    command = "asciidoctor a.adoc; asciidoctor -a pro -a 'ads!' a.adoc"
    table, _ = adopt(project, {"a.adoc": "= A\n:ads:\n"}, command)
    assert variants(table) == {"default": {}, "pro": {"pro": "", "ads": False}}


def test_formats_and_looks_make_no_variants(project):
    text = "= A\n\nifdef::print[]\nPaper.\nendif::[]\n"
    command = "asciidoctor -n a.adoc; asciidoctor -n -a toc -a data-uri a.adoc;"
    table, _ = adopt(project, {"a.adoc": text}, command + "asciidoctor -b pdf -a print a.adoc")
    assert (variants(table), table["attributes"]) == ({}, {"sectnums": ""})
    assert table["other-conditions"] == ["print"]


def test_each_form_of_an_attribute(project):
    options = "-d book -a a=1@ -a b@=2 -a 'c!' -a '!D' -a 'e!=@' -a 'f=x=y \"z\"' -ag=1 -a g=2"
    table, _ = adopt(project, {"a.adoc": "= A\n"}, f"asciidoctor {options} a.adoc")
    given = {"a": "1@", "b": "2@", "c": False, "d": False, "f": 'x=y "z"', "g": "2"}
    assert table["attributes"] == {"doctype": "book", **given}


def test_values_of_each_book_stay_its_own(project):
    files = {f"{n}/master.adoc": "= {title}\n\ninclude::{name}-part.adoc[]\n" for n in "ab"}
    files |= {f"{n}/{n}-part.adoc": "Text.\n" for n in "ab"}
    command = "for e in free paid; do for b in a b; do"
    command += ' asciidoctor -a "title=$b $e" -a name=$b -a edition=$e $b/master.adoc; done; done'
    table, notes = adopt(project, files, command)
    assert variants(table) == {"free": {"edition": "free"}, "paid": {"edition": "paid"}}
    assert table["book-attributes"]["b/master.adoc"] == {"title": "b free", "name": "b"}
    assert "first value in every variant: title." in notes
    assert faults(project) == []


def test_values_of_one_run_make_no_variants(tmp_path):
    text = "= A\n\n{stamp} {commit} {work}\n\ninclude::{top}/_b.adoc[]\n\nimage::i.png[I]\n"
    project = Repository(tmp_path).commit({"en/a.adoc": text, "_b.adoc": "B.\n", "img/i.png": ""})
    command = (
        'asciidoctor -a "stamp=$(date +%F).$$" -a commit=$(git describe --always) -a top=$PWD'
        " -a work=$(mktemp -u) -a imagesdir=$PWD/img en/a.adoc"
    )
    table, notes = adopt(project, {}, command, command)
    assert variants(table) == {}
    assert (table["attributes"]["top"], table["attributes"]["imagesdir"]) == (
        str(tmp_path),
        "../img",
    )
    assert "a value of this run: stamp, commit" in notes
    assert "only on this machine: top." in notes
    assert faults(project) == []


def test_addresses_are_where_the_pages_end_up(project):
    files = {"api/master.adoc": "= API\n", "use/master.adoc": "= Use\n"}
    files["welcome.adoc"] = "= Welcome\n\nSee link:rest/index.html[it] and xref:use.adoc[it].\n"
    command = (
        "set -e; asciidoctor -D tmp -R . '**/*.adoc'; mkdir -p site/rest; cp tmp/welcome.html site;"
        "mv tmp/api/master.html site/rest/index.html; sed s/a/a/ tmp/use/master.html >site/use.html"
    )
    table, _ = adopt(project, files, command)
    assert table["book-paths"] == {"api/master.adoc": "rest"}
    assert table["redirects"] == {"use": "use/master"}
    assert project.lint() == []


def test_a_book_that_the_build_copies_first(project):
    command = "cp -r src work; echo '= New' > new.adoc; asciidoctor work/a.adoc new.adoc"
    _, notes = adopt(project, {"src/a.adoc": "= A\n", "src/b.adoc": "= B\n"}, command)
    assert project.open().books == ["src/a.adoc"]
    assert "not in 'books': new.adoc" in notes


def test_a_build_that_writes_every_book_still_tells_the_editions(project):
    command = "sed s/A/B/ src/a.adoc > b.adoc; for e in x y; do asciidoctor -a e=$e b.adoc; done"
    table, _ = adopt(project, {"src/a.adoc": "= A\n\n{e}\n"}, command)
    assert (project.open().books, list(variants(table))) == (["src/a.adoc"], ["x", "y"])


def test_another_base_folder_is_named(project):
    _, notes = adopt(project, {"src/a.adoc": "= A\n"}, "asciidoctor -B . src/a.adoc")
    assert "starts includes from '.', with -B" in notes


def test_antora_playbooks_and_attributes(project):
    def playbook(paths, product):
        sources = f"content:\n  sources:\n  - url: .\n    start_paths: {paths}\n"
        return f"{sources}asciidoc:\n  attributes:\n    product: {product}\n    year: 1999\n"

    files = {"free.yml": playbook("main", "Loom"), "paid.in": playbook("main, extra", "NAME")}
    for name in ("main", "extra", "old"):
        files[f"{name}/antora.yml"] = f"name: {name}\nversion: ~\n"
        files[f"{name}/modules/ROOT/pages/index.adoc"] = "= Home\n\n{product} {year} {a} {b}\n"
    options = "--attribute a=1,b=\"'x, y'\" --attribute year=2001"
    table, _ = adopt(
        Repository(project.root).commit(files),
        {},
        f"antora free.yml {options}",
        f"sed s/NAME/Mill/ paid.in > paid.yml && npx antora {options} paid",
    )
    assert table["antora"] == ["extra", "main"]
    assert table["attributes"] == {"year": "2001", "a": "1", "b": "x, y"}
    assert table["variants"] == {
        "loom": {"attributes": {"product": "Loom"}, "exclude": ["extra/modules/**"]},
        "mill": {"attributes": {"product": "Mill"}},
    }
    assert faults(project) == []


def test_sphinx_folders_and_tags(project):
    page = "Home\n====\n\n.. only:: pro\n\n   |name| |slip|\n\n.. only:: draft\n\n   |other|\n"
    files = {
        "config/conf.py": "rst_prolog = '.. |name| replace:: Loom'\n",
        "pages/index.rst": page,
        "example/conf.py": "",
        "example/index.rst": "Example\n=======\n",
    }
    command = "cd config; for t in free pro; do sphinx-build -M html ../pages o -c . -t $t -t web"
    command += " -D language=de; done; sphinx-build -b linkcheck -t check -c . ../pages o"
    table, notes = adopt(project, files, command)
    assert (table["source"], table["conf"]) == ("pages", "config/conf.py")
    assert variants(table) == {"free": {"free": ""}, "pro": {"pro": ""}}
    assert (table["attributes"], table["other-conditions"]) == ({"web": ""}, ["draft"])
    assert "-D language=de" in notes
    assert faults(project) == [("pages/index.rst", 6, "Attributes.Undefined", ("pro",))]


def test_the_environment_that_sphinx_runs_in(project):
    venv.create(project.root / "tools/env", symlinks=True)
    project.write({"docs/conf.py": "", "docs/index.rst": "Home\n====\n"})
    calls = record_calls(project.root, ["cd docs; ../tools/env/bin/python -m sphinx . o"], 60)
    recorded = interpret(project.root, calls)
    assert (recorded.source, recorded.conf) == ("docs", None)
    assert recorded.python == "tools/env/bin/python"


def test_a_book_with_another_suffix_is_named_as_unchecked(project):
    files = {"a.adoc": "= A\n", "spec.txt": "= Spec\n"}
    command = "echo = Made > made.txt; asciidoctor a.adoc spec.txt made.txt"
    _, notes = adopt(project, files, command)
    assert "does not check these books of the build: spec.txt." in notes
    assert "not in 'books': made.txt." in notes
