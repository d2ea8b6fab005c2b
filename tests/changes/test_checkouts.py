"""What git tracks, ignores, stages or has not fetched, in real repositories."""

import json
import os
from pathlib import Path

import pytest

from docweir.changes import new_findings
from docweir.changes.difference import difference_since
from repositories import Repository

FAULTY = "= Page\n\nFruit, e.g. apples.\n"


@pytest.fixture
def repo(tmp_path):
    return Repository(tmp_path / "origin").commit({"guide.adoc": "= Guide\n"})


def since(repo, ref="HEAD"):
    return new_findings(repo.open(), repo.lint(), ref, use_cache=False)


def test_git_ignores_no_file_that_it_tracks(repo):
    tracked = ["docs/build/linux.adoc", "docs/build/deep/mac.adoc", "notes.adoc"]
    repo.commit(dict.fromkeys(tracked, FAULTY))
    repo.commit({".gitignore": "build/\nnotes.adoc\n", "docs/build/.gitignore": "!made.adoc\n"})
    repo.write({"docs/build/made.adoc": FAULTY, "build/made.adoc": FAULTY})
    assert repo.open().files == sorted(["guide.adoc", *tracked])
    assert len(repo.lint()) == 3
    assert since(repo) == []


def test_a_linked_worktree_shares_info_exclude(repo, tmp_path):
    repo.write({".git/info/exclude": "draft.adoc\n"}).git("worktree", "add", tmp_path / "linked")
    linked = Repository(tmp_path / "linked").write({"draft.adoc": FAULTY})
    assert linked.open().files == ["guide.adoc"]


@pytest.mark.posix
def test_links_that_are_checked_out_as_text(repo, tmp_path):
    guide = "= Guide\n\ninclude::_link.adoc[]\n\ninclude::parts/_a.adoc[]\n\nimage::b.svg[B]\n"
    files = {"docs/guide.adoc": guide, "shared/_a.adoc": "Text.\n", "shared/a.svg": "<svg/>"}
    repo.write({**files, "more/faq.adoc": "= FAQ\n", "docweir.toml": 'source = "docs"\n'})
    links = {
        "docs/_link.adoc": "../shared/_a.adoc",
        "docs/parts": "../shared",
        "docs/b.svg": "../shared/a.svg",
        "docs/page.adoc": "../guide.adoc",
        "docs/more": "../more",
        "docs/unused.txt": "../guide.adoc",
    }
    for link, target in links.items():
        (repo.root / link).symlink_to(target)
    assert repo.commit().places() == []

    clone = repo.clone(tmp_path / "clone", "--config", "core.symlinks=false")
    findings = clone.lint()
    assert [(f.path, f.line) for f in findings] == [
        *(("docs/guide.adoc", line) for line in (3, 5, 7)),
        *((f"docs/{name}", 1) for name in ("more", "page.adoc", "parts")),
    ]
    assert all("git checked out as a text file" in f.message for f in findings)
    assert since(clone) == []


@pytest.mark.posix
def test_since_needs_no_right_to_make_links(repo, monkeypatch):
    conf = "import sys\nsys.path.insert(0, '../src')\nfrom tool import NAME\nopen('../VERSION')\n"
    repo.write({"VERSION": "1", "src/tool/__init__.py": "NAME = 1", "docs/conf.py": conf})
    repo.write({"docs/docweir.toml": "", "docs/_parts/a.adoc": "Fruit, e.g. apples.\n"})
    (repo.root / "docs/linked").symlink_to("_parts")
    repo.commit({"docs/a.adoc": "= A\n\ninclude::linked/a.adoc[]\n"})
    docs = Repository(repo.root / "docs").write({"new.adoc": "= New\n\nPets, i.e. cats.\n"})

    def refuse(*arguments, **options):
        raise OSError(22, "A required privilege is not held by the client")

    monkeypatch.setattr(Path, "symlink_to", refuse)
    assert [finding.path for finding in since(docs)] == ["new.adoc"]


def test_a_blobless_clone_fetches_what_is_read_in_one_request(repo, tmp_path, monkeypatch):
    def version(n):
        guide = f"{FAULTY}\n{n}\n\n----\ninclude::run.sh[tag=t{n}]\n----\n\nimage::a.png[A]\n"
        read = {"guide.adoc": guide, "run.sh": f"# tag::t{n}[]\nls\n# end::t{n}[]\n"}
        return {**read, "a.png": f"{n}", **{f"src/{i}.c": f"int a{i} = {n};" for i in range(5)}}

    repo.commit(version(1)).commit(version(2)).git("config", "uploadpack.allowFilter", "true")
    clone = repo.clone(tmp_path / "clone", "--filter=blob:none")
    monkeypatch.setenv("GIT_TRACE", str(tmp_path / "trace"))
    monkeypatch.delenv("GIT_NO_LAZY_FETCH", raising=False)
    assert since(clone, "HEAD~") == []
    assert (tmp_path / "trace").read_text().count("built-in: git fetch") == 1
    assert clone.git("rev-list", "--objects", "--missing=print", "-1", "HEAD~").count("?") == 6


def changed_pages(repo):
    (comparison,) = difference_since(repo.open(), "HEAD", (), lambda *_: None).comparisons
    return {page.name: page for page in comparison.pages}


def test_what_a_sparse_checkout_lacks_is_not_removed(repo):
    guide = "= Guide\n\ninclude::far/_part.adoc[]\n\nSee xref:far/page.adoc[].\n"
    repo.commit({"guide.adoc": guide, "far/page.adoc": "= Far\n", "far/_part.adoc": "Text.\n"})
    repo.commit({"near/page.adoc": "= Near\n"}).git("sparse-checkout", "set", "near")
    assert not (repo.root / "far").exists()
    assert changed_pages(repo) == {}
    assert repo.lint()
    assert since(repo) == []
    (repo.root / "near/page.adoc").unlink()
    assert list(changed_pages(repo)) == ["near/page"]


def test_diff_names_what_changed_outside_a_sparse_checkout(repo):
    repo.commit({"far/a.adoc": "= A\n", "far/b.adoc": "= B\n"}).commit({"far/b.adoc": "= C\n"})
    repo.git("sparse-checkout", "set", "near")
    difference = difference_since(repo.open(), "HEAD~", (), lambda *_: None)
    assert difference.uncompared == ["the change to far/b.adoc, outside this sparse checkout"]


@pytest.fixture
def filtered(repo):
    repo.git("config", "filter.fruit.clean", "sed s/e.g./SUCH/")
    repo.git("config", "filter.fruit.smudge", "sed s/SUCH/e.g./")
    part = "Fruit, e.g. apples.\n\nOne small word.\n"
    files = {"docs/guide.adoc": "= Guide\n\ninclude::_part.adoc[]\n", "docs/_part.adoc": part}
    repo.commit({**files, "docs/docweir.toml": "", ".gitattributes": "_part.adoc filter=fruit\n"})
    assert "SUCH" in repo.git("show", "HEAD:docs/_part.adoc")
    return Repository(repo.root / "docs")


@pytest.mark.posix
@pytest.mark.parametrize("is_touched", [False, True])
def test_a_filtered_file_that_has_not_changed_is_the_same(filtered, is_touched):
    filtered.git("config", "filter.fruit.smudge", "date")
    if is_touched:
        os.utime(filtered.root / "_part.adoc", (0, 0))
    assert changed_pages(filtered) == {}
    assert len(filtered.lint()) == 1
    assert since(filtered) == []


@pytest.mark.posix
def test_a_filtered_file_is_compared_as_it_was_checked_out(filtered):
    filtered.replace("_part.adoc", "small", "large")
    rows = [row for row in changed_pages(filtered)["guide"].rows if row.state != "same"]
    assert [(row.old.text, row.new.text) for row in rows] == [
        ("One small word.", "One large word.")
    ]
    assert since(filtered) == []
    assert len(filtered.findings("--staged")) == 1


def staged(repo, **variables):
    arguments = "lint", "--staged", "--since", "HEAD", "--format", "json"
    run = repo.run(*arguments, env={**os.environ, **variables})
    assert run.returncode in (0, 1), run.stderr
    return {finding["path"]: finding["message"] for finding in json.loads(run.stdout)}


def test_staged_judges_the_commit_and_not_the_working_tree(repo):
    repo.commit({"other.adoc": "= Other\n", ".gitignore": "_made.adoc\n"})
    guide = "= Guide\n\ninclude::_made.adoc[]\n\ninclude::_new.adoc[]\n"
    repo.write({"guide.adoc": guide, "mended.adoc": FAULTY}).git("add", "--all")
    repo.write({"_new.adoc": "Text.\n", "_made.adoc": "Text.\n", "mended.adoc": "= Page\n"})
    repo.write({"draft.adoc": FAULTY, "other.adoc": FAULTY, "later.adoc": FAULTY})
    repo.git("add", "--intent-to-add", "later.adoc")
    findings = staged(repo)
    assert list(findings) == ["guide.adoc", "mended.adoc"]
    assert "'_new.adoc' is not in the commit" in findings["guide.adoc"]


def test_staged_reads_the_index_that_git_gives_a_hook(repo, monkeypatch):
    repo.write({"guide.adoc": FAULTY})
    assert staged(repo) == {}
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/next-index")
    repo.git("add", "guide.adoc")
    assert list(staged(repo)) == ["guide.adoc"]
