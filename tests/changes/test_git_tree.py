"""A commit that is read in place gives the answers that its checkout gives."""

import pickle
import shutil
import tempfile

import pytest

from docweir.changes import new_findings
from docweir.changes.difference import difference_since
from docweir.errors import DocweirError
from docweir.source import Sources, git
from docweir.source.git_tree import GitTree, blobs_in
from repositories import Repository

FAULTY = "= Page\n\nFruit, e.g. apples.\n"
LINKS = {
    "file-link": "parts/a.adoc",
    "folder-link": "parts/deep",
    "chain": "file-link",
    "parts/up": "..",
    "loop": "loop",
    "growing": "growing/more",
    "dangling": "nowhere",
    "out": "../secret",
}
PATHS = [
    *LINKS, ".", "", "parts", "parts/", "./parts//a.adoc", "parts/../guide.adoc", "Guide.adoc",
    "folder-link/b é.adoc", "folder-link/../a.adoc", "parts/up/parts/up/guide.adoc", "new.adoc",
    "nowhere/../guide.adoc", "guide.adoc/inner", "../secret", "parts/../../secret", "nul\0",
]  # fmt: skip


@pytest.fixture
def repo(tmp_path):
    return Repository(tmp_path / "repo").commit({"guide.adoc": "= Guide\n"})


def committed(repo):
    return Sources(GitTree(repo.root, blobs_in(repo.root, "HEAD")))


def since(repo):
    return new_findings(repo.open(), repo.lint(), "HEAD", use_cache=False)


def answers(sources):
    places = {path: sources.locate(path) for path in PATHS}
    return (
        {
            path: (state, real if state != "missing" else "")
            for path, (state, real) in places.items()
        },
        {path: sources.read(path).text for path in PATHS if places[path].state == "file"},
        {path: sources.names_in(path) for path in PATHS},
        {path: sources.tree.link_target(path) for path in (*LINKS, "parts/up/chain", "parts")},
        sorted(sources.tree.files_below("parts/deep")),
        sorted(sources.tree.files_below("folder-link")),
    )


@pytest.mark.posix
def test_a_commit_answers_as_its_checkout_did(repo):
    repo.write({"parts/a.adoc": "A\n", "parts/deep/b é.adoc": "B\n", "parts/deep/er/c": "C\n"})
    (repo.root.parent / "secret").write_text("secret")
    for link, target in {**LINKS, "parts/deep/er/back": ".."}.items():
        (repo.root / link).symlink_to(target)
    expected = answers(Sources(repo.commit().root))
    assert answers(committed(repo)) == expected

    shutil.rmtree(repo.root / "parts")
    (repo.root / "chain").unlink()
    repo.write({"guide.adoc": "= Other\n", "new.adoc": "", "chain": "", "parts": ""})
    assert answers(committed(repo)) == expected
    assert answers(Sources(pickle.loads(pickle.dumps(committed(repo).tree)))) == expected


@pytest.mark.parametrize("flag", ["--assume-unchanged", "--skip-worktree"])
def test_a_change_that_git_is_told_to_overlook_is_not_the_commit_s(repo, flag):
    repo.git("update-index", flag, "guide.adoc")
    assert committed(repo.write({"guide.adoc": FAULTY})).read("guide.adoc").text == "= Guide\n"


def test_a_staged_change_is_not_the_commit_s(repo):
    repo.write({"guide.adoc": FAULTY}).git("add", "guide.adoc")
    assert committed(repo).read("guide.adoc").text == "= Guide\n"


def test_a_base_without_conf_py_is_not_written_anywhere(repo, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(repo.root / "no such folder"))
    assert [finding.path for finding in since(repo.write({"guide.adoc": FAULTY}))] == ["guide.adoc"]


def test_the_conf_py_of_the_base_gets_the_files_of_the_base(repo):
    conf = "open('_made.adoc', 'w').write(open('words.txt').read())\n"
    files = {"conf.py": conf, "words.txt": "Old words.\n", ".gitignore": "_made.adoc\n"}
    repo.commit({**files, "guide.adoc": "= Guide\n\ninclude::_made.adoc[]\n"})
    repo.write({"words.txt": "New words.\n"})
    (comparison,) = difference_since(repo.open(), "HEAD", (), lambda *_: None).comparisons
    rows = [row for page in comparison.pages for row in page.rows if row.state != "same"]
    assert [(row.old.text, row.new.text) for row in rows] == [("Old words.", "New words.")]
    assert repo.read("_made.adoc") == "New words.\n"


def test_a_file_that_stays_unreadable_is_never_old(repo):
    """It hides findings in other files, so to pass over it would pass over those."""
    repo.commit({"menu.adoc": b"= Caf\xe9\n"}).write({"guide.adoc": "= Guide\n\n<<nowhere>>\n"})
    assert [finding.rule for finding in since(repo)] == ["Structure.Unreadable"]


def test_diff_takes_a_file_that_was_unreadable_for_empty(repo, capsys):
    repo.commit({"menu.adoc": b"= Caf\xe9\n"}).write({"menu.adoc": "= Café\n"})
    (comparison,) = difference_since(repo.open(), "HEAD", (), lambda *_: None).comparisons
    assert [page.name for page in comparison.pages] == ["menu"]
    assert "at the merge base, menu.adoc:1: not UTF-8" in capsys.readouterr().err


def test_git_is_not_misled_by_the_variables_of_a_hook(repo, monkeypatch):
    branch = git.ask(repo.root, "branch", "--show-current")
    monkeypatch.setenv("GIT_DIR", "elsewhere")
    assert branch and git.ask(repo.root, "branch", "--show-current") == branch


def test_without_git_only_what_needs_it_fails(repo, monkeypatch):
    repo.write({"guide.adoc": FAULTY, ".gitignore": "draft.adoc\n", "draft.adoc": FAULTY})
    monkeypatch.setenv("PATH", str(repo.root))
    assert len(repo.lint()) == 1
    with pytest.raises(DocweirError, match=r"--since needs .* git is not on PATH"):
        since(repo)
