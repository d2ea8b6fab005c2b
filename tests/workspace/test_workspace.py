"""The Python API: a workspace follows edits, and gives what a cold run gives."""

import gc
import os
import random
import sys
import time

import msgspec
import pytest

from docweir import DocweirError, Workspace
from docweir.index import Index
from docweir.project import Project
from docweir.source import SourceFile, Sources

FILES = {
    "one.adoc": "= One\n:context: one\n\ninclude::parts/a.adoc[]\n\ninclude::parts/b.adoc[]\n",
    "two.adoc": "= Two\n:context: two\n\ninclude::parts/b.adoc[]\n",
    "parts/a.adoc": "[#a]\n== A\n\nSee <<b_{context}>>.\n",
    "parts/b.adoc": '[id="b_{context}"]\n== B\n\nWords.\n',
    "index.rst": "Home\n====\n\n.. toctree::\n\n   one\n   two\n   page\n",
    "page.rst": ".. _page:\n\nPage\n====\n\nSee :ref:`a`.\n",
}
LINES = {
    ".adoc": [
        "Use it, e.g. now.",
        "See <<a>> and xref:page[it].",
        "[#a]\n== Again",
        "ifdef::upstream[]",
        "endif::[]",
        ":edition: Free",
        "The {edition} of {nothing}.",
        "include::new.adoc[]",
        "include::parts/c.adoc[]",
        "----",
        "// docweir: off",
        "Get Acme.",
    ],
    ".rst": [
        "See :ref:`b_one` and :doc:`extra/more`.",
        ".. only:: upstream\n\n   .. toctree::\n\n      extra/more",
        ".. _a:\n\nTitle\n-----",
        "The |edition|, i.e. this.",
        "Broken ``code.",
    ],
}
PLUGIN = """\
from docweir.plugins import PageRule

class Own(PageRule):
    name = "Own.{}"
    summary = "Finds nothing."

    def check(self, page):
        return ()
"""
NEW = ["parts/new.adoc", "parts/c.adoc", "three.adoc", "extra/more.rst"]


def rules(workspace):
    return [(f.path, f.line, f.rule) for f in workspace.findings()]


@pytest.fixture(autouse=True)
def stamps_are_trusted(monkeypatch):
    """Files that were just written would otherwise always count as changed."""
    monkeypatch.setattr("docweir.source.stamps._TICK_NS", 0)
    monkeypatch.setenv("DOCWEIR_JOBS", "1")


@pytest.mark.parametrize("seed", range(6))
def test_after_any_edits_it_gives_the_findings_of_a_cold_run(project, tmp_path, seed):
    chance = random.Random(seed)
    project.with_variants('name-attributes = ["edition"]').write(FILES)
    saved, unsaved = {"docweir.toml": project.read("docweir.toml"), **FILES}, {}
    workspace = Workspace.open(project.root)
    seen = set()
    for step in range(25):
        path = chance.choice([*FILES, *NEW])
        blocks = unsaved.get(path, saved.get(path, "")).split("\n\n")
        if len(blocks) > 1 and chance.random() < 0.3:
            del blocks[chance.randrange(len(blocks))]
        else:
            line = chance.choice(LINES[path[path.rindex(".") :]])
            blocks.insert(chance.randint(0, len(blocks)), line)
        text = "\n\n".join(blocks)
        match chance.choice(["type", "type", "type", "save", "discard", "delete", "settings"]):
            case "type":
                workspace.update(path, text)
                unsaved[path] = text
            case "save":
                project.write({path: text})
                saved[path] = text
            case "discard":
                workspace.discard(path)
                unsaved.pop(path, None)
            case "delete" if saved.pop(path, None) is not None:
                (project.root / path).unlink()
            case "settings":
                saved["docweir.toml"] = saved["docweir.toml"].replace('"pro"', '"Acme"')
                project.write({"docweir.toml": saved["docweir.toml"]})
        cold = type(project)(tmp_path / f"cold{step}").write(saved | unsaved).lint()
        assert workspace.findings() == cold, step
        seen |= {finding.rule for finding in cold}
    assert len(seen) >= 3


def test_unsaved_text_is_checked_and_never_written(project):
    workspace = Workspace.open(project.with_variants().write(FILES).root / "parts")
    assert rules(workspace) == []
    workspace.update("parts/b.adoc", "\ufeff== B\r\n")
    assert rules(workspace) == [("parts/a.adoc", 4, "References.BrokenXref")]
    assert project.read("parts/b.adoc") == FILES["parts/b.adoc"]
    workspace.discard("parts/b.adoc")
    assert rules(workspace) == []


def test_findings_have_the_fields_of_the_json_report(project):
    project.write({"a.adoc": "= A\n\nFruit, e.g. pears.\n"})
    [finding] = Workspace.open(str(project.root)).findings()
    assert [msgspec.json.decode(msgspec.json.encode(finding))] == project.findings()


def test_an_edit_rereads_only_the_pages_that_it_reaches(project, monkeypatch):
    workspace = Workspace.open(project.with_variants().write(FILES).root)
    workspace.findings()
    read, pages = Project.read, []
    monkeypatch.setattr(
        Project, "read", lambda s, page, *a, **k: pages.append(page.path) or read(s, page, *a, **k)
    )
    workspace.update("parts/a.adoc", "[#a]\n== A\n")
    workspace.findings()
    assert set(pages) == {"one.adoc"}


def test_a_save_reads_only_that_file_from_disk(project, monkeypatch):
    workspace = Workspace.open(project.with_variants().write(FILES).root, use_cache=False)
    assert rules(workspace) == []
    raw, opened = Sources.raw, set()
    monkeypatch.setattr(Sources, "raw", lambda own, path: opened.add(path) or raw(own, path))
    project.write({"parts/b.adoc": "== B\n"})
    assert rules(workspace) == [("parts/a.adoc", 4, "References.BrokenXref")]
    assert opened == {"parts/b.adoc"}
    assert workspace.project is workspace.refresh()
    project.write({"parts/b.adoc": FILES["parts/b.adoc"]})
    assert rules(workspace) == []


def test_it_follows_a_source_that_conf_reads(project):
    conf = "rst_prolog = open('names.rst').read()\n"
    files = {"conf.py": conf, "names.rst": "", "index.rst": "Home\n====\n\nGet |name|.\n"}
    workspace = Workspace.open(project.write(files).root, use_cache=False)
    assert ("index.rst", 4, "Attributes.Undefined") in rules(workspace)
    project.write({"names.rst": ".. |name| replace:: Acme\n"})
    assert ("index.rst", 4, "Attributes.Undefined") not in rules(workspace)


def test_conf_runs_elsewhere_and_again_only_when_its_files_change(project):
    conf = (
        "import os, sys\nsys.path.insert(0, 'mine')\nos.environ['FROM_CONF'] = '1'\n"
        f"with open({str(project.root.parent / 'runs')!r}, 'a') as log: log.write('x')\n"
        "rst_prolog = open('prolog.txt').read()\n"
    )
    files = {"conf.py": conf, "prolog.txt": "", "index.rst": "Home\n====\n\nGet |name|.\n"}
    workspace = Workspace.open(project.write(files).root)
    assert rules(workspace) == [("index.rst", 4, "Attributes.Undefined")]
    workspace.update("index.rst", "Home\n====\n\nUse |name|.\n")
    workspace.findings()
    assert (project.root.parent / "runs").read_text() == "x"
    project.write({"prolog.txt": ".. |name| replace:: Acme\n"})
    assert rules(workspace) == []
    assert "mine" not in sys.path
    assert "FROM_CONF" not in os.environ


def test_it_recovers_from_broken_settings(project):
    workspace = Workspace.open(project.with_variants().write(FILES).root)
    project.write({"docweir.toml": "styles = [\n"})
    for _ in range(2):
        with pytest.raises(DocweirError, match="not valid TOML"):
            workspace.findings()
    project.write({"docweir.toml": "[variants.only]\n"})
    assert workspace.variants == ["only"]


def test_it_follows_a_change_to_a_rule(project):
    rule = "extends: existence\nmessage: No.\ntokens: [{}]\n"
    project.write({"docweir.toml": 'styles-path = "s"\nstyles = ["Own"]\n', "a.adoc": "Pears.\n"})
    workspace = Workspace.open(project.write({"s/Own/Fruit.yml": rule.format("Figs")}).root)
    assert rules(workspace) == []
    project.write({"s/Own/Fruit.yml": rule.format("Pears")})
    assert rules(workspace) == [("a.adoc", 1, "Own.Fruit")]


def test_it_follows_a_new_rule(project):
    project.write({"docweir.toml": 'styles-path = "s"\nstyles = ["Own"]\n', "a.adoc": "Pears.\n"})
    rule = "extends: existence\nmessage: No.\ntokens: [{}]\n"
    workspace = Workspace.open(project.write({"s/Own/Old.yml": rule.format("Figs")}).root)
    assert rules(workspace) == []
    project.write({"s/Own/New.yml": rule.format("Pears")})
    assert rules(workspace) == [("a.adoc", 1, "Own.New")]


def test_it_follows_a_change_to_a_plugin(project):
    project.write({"docweir.toml": 'plugins = ["own.py"]\n', "own.py": PLUGIN.format("One")})
    workspace = Workspace.open(project.root)
    assert "Own.One" in workspace.rules.described
    project.write({"own.py": PLUGIN.format("Other")})
    workspace.refresh()
    assert "Own.Other" in workspace.rules.described


@pytest.mark.parametrize(
    ("name", "table", "is_named"),
    [("pyproject.toml", "tool.docweir.variants", False), ("own.toml", "variants", True)],
)
def test_it_follows_the_settings_in_any_file(project, name, table, is_named):
    project.write({name: f"[{table}.one]\n"})
    workspace = Workspace.open(project.root, config=project.root / name if is_named else None)
    project.write({name: f"[{table}.other]\n"})
    assert workspace.variants == ["other"]
    workspace.update(name, f"[{table}.unsaved]\n")
    assert workspace.variants == ["unsaved"]


def test_it_follows_a_file_that_only_a_fork_has_read(project, in_forks):
    project.write({"docweir.toml": '[variants.free]\nforbid = ["Acme"]\n', "p.svg": "<svg/>"})
    project.write({"a.adoc": "= A\n\nimage::p.svg[A pear]\n"})
    in_forks()
    workspace = Workspace.open(project.root, use_cache=False)
    assert rules(workspace) == []
    project.write({"p.svg": "<svg><text>Acme</text></svg>"})
    assert workspace.project is not workspace.refresh()  # The editor lints only a new one.
    assert [rule for _, _, rule in rules(workspace)] == ["Variants.Leak"]


def test_it_follows_a_switch_of_branch_that_changes_no_file(project):
    workspace = Workspace.open(project.write({".git/HEAD": "ref: refs/heads/one\n"}).root)
    before = workspace.refresh()
    assert workspace.refresh() is before
    project.write({".git/HEAD": "ref: refs/heads/other\n"})
    assert workspace.refresh() is not before


def test_it_follows_a_change_that_keeps_the_size_and_the_date(project):
    file = project.write({"a.adoc": "Fruit, i.e. figs.\n"}).root / "a.adoc"
    workspace, before = Workspace.open(project.root, use_cache=False), file.stat()
    assert rules(workspace) != []
    while file.stat().st_ctime_ns == before.st_ctime_ns:
        file.write_text("Fruit, some figs.\n")
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert rules(workspace) == []


def test_a_file_that_was_just_written_is_read_again(project, monkeypatch):
    """On a file system with a coarse clock, a second save can leave the same stamp."""
    monkeypatch.setattr("docweir.source.stamps._TICK_NS", 60 * 10**9)
    now = (time.time_ns(),) * 2
    monkeypatch.setattr("docweir.source.stamps._stamp", lambda path: now)
    workspace = Workspace.open(project.write({"a.adoc": "Fruit, i.e. figs.\n"}).root)
    assert rules(workspace) != []
    project.write({"a.adoc": "Fruit, some figs.\n"})
    assert rules(workspace) == []


def test_wrong_arguments_are_named(project):
    workspace = Workspace.open(project.with_variants().write(FILES).root)
    assert "b_two" in workspace.show("two.adoc", "upstream")
    with pytest.raises(DocweirError, match="outside the project root"):
        workspace.update("../other.adoc", "")
    with pytest.raises(DocweirError, match="there is no variant 'upstraem'"):
        workspace.findings(["upstraem"])
    with pytest.raises(DocweirError, match="no such folder"):
        Workspace.open(project.root / "nowhere")


def test_earlier_versions_of_an_edited_file_are_not_kept(project):
    workspace = Workspace.open(project.with_variants().write(FILES).root, use_cache=False)
    for number in range(40):
        workspace.update("parts/a.adoc", f"== A\n\nKeystroke {number}.\n")
        Index(workspace.lint(workspace.refresh()).survey).names("parts/a.adoc")
    gc.collect()
    kept = {o.text for o in gc.get_objects() if type(o) is SourceFile and "Keystroke" in o.text}
    assert 1 <= len(kept) <= 5
