"""Facts and stamps: each change that could alter a result is noticed, and no other."""

import os
import time

import pytest

from docweir import limits
from docweir.source import Sources, git
from docweir.source.stamps import Stamps

FILES = {"a": "text", "b": b"\xe9", "folder/old": "", "other/old": "other"}
QUESTIONS = {
    "text": (lambda sources: sources.read("a"), {"a": "next"}),
    "line ends": (lambda sources: sources.read("a"), {"a": "\ufefftext"}),
    "unreadable text": (lambda sources: sources.read("b"), {"b": b"\n\xe9"}),
    "too large": (lambda sources: sources.read("folder/old"), {"folder/old": "x" * 11}),
    "bytes": (lambda sources: sources.read_bytes("b"), {"b": b"\xe8"}),
    "encoding": (lambda sources: sources.read_as("b", "latin-1"), {"b": b"\xe8"}),
    "absence": (lambda sources: sources.locate("absent"), {"absent": ""}),
    "names": (lambda sources: sources.names_in("folder"), {"folder/new": ""}),
}


def facts_of(sources, ask):
    ask(sources)  # What is answered from memory is recorded too.
    with sources.recording() as outer, sources.recording() as inner:
        ask(sources)
    with sources.recording() as recalled:
        sources.recall(inner)
    assert outer == inner == recalled
    return outer


@pytest.mark.parametrize(("ask", "change"), QUESTIONS.values(), ids=QUESTIONS)
def test_a_fact_holds_until_its_answer_changes(project, monkeypatch, ask, change):
    monkeypatch.setattr(limits, "FILE_BYTES", 10)
    facts = facts_of(Sources(project.write(FILES).root), ask)
    assert Sources(project.write({"unrelated": ""}).root).are_current(facts)
    assert not Sources(project.write(change).root).are_current(facts)


@pytest.mark.parametrize("question", ["text", "bytes", "encoding"])
def test_unsaved_text_changes_the_facts_of_the_next_version_only(project, question):
    ask, change = QUESTIONS[question]
    sources = Sources(project.write(FILES).root)
    facts = facts_of(sources, ask)
    edited = sources.with_unsaved(dict.fromkeys(change, b"new"))
    assert not edited.are_current(facts)
    assert [edited.read(path).text for path in change] == ["new"]
    assert sources.are_current(facts)
    assert edited.with_unsaved({}).are_current(facts)


def test_unsaved_text_for_a_new_file_needs_new_sources(project):
    assert Sources(project.root).with_unsaved({"new": b""}) is None
    assert Sources(project.root, {"new": b""}).with_unsaved({}) is None


@pytest.mark.parametrize("question", ["text", "bytes"])
def test_a_fact_about_a_deleted_file_does_not_hold(project, question):
    ask, change = QUESTIONS[question]
    facts = facts_of(Sources(project.write(FILES).root), ask)
    (project.root / next(iter(change))).unlink()
    assert not Sources(project.root).are_current(facts)


@pytest.mark.posix
def test_a_link_that_leads_elsewhere_is_noticed(project):
    link = project.write(FILES).root / "link"
    link.symlink_to("folder")
    facts = facts_of(Sources(project.root), lambda sources: sources.read("link/old"))
    link.unlink()
    link.symlink_to("other")
    assert not Sources(project.root).are_current(facts)


@pytest.mark.posix
def test_a_tool_that_is_installed_is_noticed(project, monkeypatch):
    monkeypatch.setenv("PATH", str(project.root))
    facts = facts_of(Sources(project.root), lambda sources: sources.has_tool("kiln"))
    assert Sources(project.root).are_current(facts)
    (project.write({"kiln": ""}).root / "kiln").chmod(0o755)
    assert not Sources(project.root).are_current(facts)


def test_a_fact_leads_to_no_file_outside_the_root(project):
    (project.root.parent / "secret").write_text("secret")
    facts = facts_of(Sources(project.root), lambda sources: sources.read_bytes("../secret"))
    assert not Sources(project.root).are_current(facts)


@pytest.fixture
def without_tick(monkeypatch):
    monkeypatch.setattr("docweir.source.stamps._TICK_NS", 0)


@pytest.mark.parametrize(("ask", "change"), QUESTIONS.values(), ids=QUESTIONS)
def test_each_answer_has_a_stamp(project, without_tick, ask, change):
    for path in (project.write(FILES).root, *project.root.rglob("*")):
        os.utime(path, (0, 0))
    ask(sources := Sources(project.root))
    assert not sources.stamps.may_have_changed()
    project.write(change)
    assert sources.stamps.may_have_changed()


@pytest.mark.posix
def test_a_stamp_notices_a_change_that_keeps_the_size_and_the_time(project, without_tick):
    file = project.write({"a": "one"}).root / "a"
    os.utime(file, (0, 0))
    (stamps := Stamps()).add(str(file))
    before = file.stat().st_ctime_ns
    while file.stat().st_ctime_ns == before:
        file.write_text("two")
        os.utime(file, (0, 0))
    stamps.add(str(file))  # The first stamp counts.
    assert stamps.may_have_changed()


def test_a_file_that_was_just_written_may_change_unseen(project):
    file = str(project.write({"a": ""}).root / "a")
    os.utime(file, (time.time(), time.time()))
    (stamps := Stamps()).add(file)
    assert stamps.may_have_changed()


@pytest.mark.posix
def test_a_late_stamp_distrusts_a_file_that_changed_since_the_reading_began(project):
    file = project.write({"a": ""}).root / "a"
    os.utime(file, (0, 0))
    changed = file.stat().st_ctime_ns
    assert Stamps([str(file)], changed).may_have_changed()
    assert not Stamps([str(file)], changed + 1).may_have_changed()


@pytest.mark.posix
def test_a_stamp_follows_a_chain_of_links(project, without_tick):
    root = project.write(FILES).root
    (root / "folder/first").symlink_to("../other/second")
    (root / "other/second").symlink_to("../a")
    (sources := Sources(root)).locate("folder/first")
    (root / "other/second").unlink()
    (root / "other/second").symlink_to("../b")
    assert sources.stamps.may_have_changed()


def test_what_git_tracks_has_a_stamp(project, without_tick):
    git.run(project.write(FILES).root, "init")
    assert not (sources := Sources(project.root)).tree.is_tracked("a")
    git.run(project.root, "add", "a")
    assert sources.stamps.may_have_changed()
