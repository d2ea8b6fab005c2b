import pytest

from docweir.changes import new_findings
from docweir.checks.lost_anchor import LostAnchor
from docweir.workspace import Workspace
from repositories import Repository

BOOK = "= Guide\n\n[[setup]]\n== Installing\n\nRun it.\n\n[[later]]\n== Later\n\nWait.\n"
PAGE = "Notes\n=====\n\n.. _Old Name:\n\nDetails\n-------\n\nSome text.\n\nMore text.\n"


def repository(tmp_path, files=None, settings=""):
    files = {"guide.adoc": BOOK, "notes.rst": PAGE} if files is None else files
    return Repository(tmp_path / "repo").branch({"docweir.toml": settings, **files})


def lost(repo):
    result = Workspace.open(repo.root, use_cache=False).lint()
    found = new_findings(result.survey.project, result.findings, "main", result=result)
    return [finding for finding in found if finding.rule == LostAnchor.name]


def places(repo):
    return [(f.path, f.line, f.message.split("'")[1]) for f in lost(repo)]


def test_the_examples_of_the_rule(tmp_path):
    repo = repository(tmp_path, {"guide.adoc": BOOK.partition("\nRun")[0]})
    [finding] = lost(repo.write({"guide.adoc": LostAnchor.bad}))
    assert '"guide#setup" = "guide#installing" under [redirects]' in finding.message
    assert lost(repo.write({"guide.adoc": LostAnchor.good})) == []


def test_the_fix_keeps_old_ids_in_every_format_and_book(tmp_path):
    module = '[id="run_{context}"]\n== Running\n\nGo.\n\n[[tail]]\nThe end.\n'
    books = {f"{n}.adoc": f"= {n}\n:context: {n}\n\ninclude::_m.adoc[]\n" for n in "ab"}
    files = {"_m.adoc": module, "notes.rst": PAGE, "more.md": "# More\n\n(old)=\n## Part\n"}
    repo = repository(tmp_path, {**books, **files, "guide.adoc": BOOK}, "markdown = true\n")
    repo.replace("_m.adoc", "run_", "start_").replace("_m.adoc", "tail", "end")
    repo.replace("notes.rst", "Old Name", "new-name").replace("more.md", "(old)", "(new)")
    repo.replace("guide.adoc", "[[setup]]\n", "").replace("guide.adoc", "Wait.", "Wait, e.g. now.")
    repo.replace("guide.adoc", "[[later]]\n== Later\n\n", "")
    left = repo.findings("--since", "main", "--fix")
    assert [(f["path"], f["fix"], "guide#later" in f["message"]) for f in left] == [
        ("guide.adoc", None, True)
    ]
    assert repo.read("_m.adoc") == (
        '[id="start_{context}"]\n== [[run_{context}]]Running\n\nGo.\n\n[[end]]\n[[tail]]The end.\n'
    )
    assert "== [[setup]]Installing" in repo.read("guide.adoc")
    assert ".. _old name:\n\n.. _new-name:\n\nDetails" in repo.read("notes.rst")
    assert repo.read("more.md") == "# More\n\n(old)=\n\n(new)=\n## Part\n"


def test_what_keeps_its_address_is_quiet(tmp_path):
    repo = repository(tmp_path, {"guide.adoc": f"{BOOK}\n== Generated\n", "notes.rst": PAGE})
    section = BOOK[BOOK.index("[[later]]") :]
    repo.replace("guide.adoc", section, "include::_later.adoc[]\n").write({"_later.adoc": section})
    repo.replace("guide.adoc", "Generated", "Retitled").replace("notes.rst", "Old Name", "old-name")
    assert places(repo) == []


def test_a_renamed_and_a_deleted_page(tmp_path):
    repo = repository(tmp_path, settings="# Settings\n")
    (repo.root / "notes.rst").rename(repo.root / "news.rst")
    (repo.root / "guide.adoc").unlink()
    assert places(repo) == [("docweir.toml", 1, "guide"), ("news.rst", 1, "notes")]
    assert '"notes" = "news"' in lost(repo)[1].message
    redirects = '[redirects]\n"notes" = "news"\n"guide" = "https://example.org/guide"\n'
    assert places(repo.write({"docweir.toml": redirects})) == []


def test_an_id_that_moves_to_another_page_needs_a_redirect(tmp_path):
    repo = repository(tmp_path)
    section = BOOK[BOOK.index("[[later]]") :]
    repo.replace("guide.adoc", section, "").write({"next.adoc": f"= Next\n\n{section}"})
    assert places(repo) == [("next.adoc", 3, "guide#later")]
    repo.write({"docweir.toml": '[redirects]\n"guide#later" = "next#later"\n'})
    assert places(repo) == []
    repo.commit().git("branch", "--force", "main")
    assert places(repo.write({"docweir.toml": ""})) == [("docweir.toml", 1, "guide#later")]


def test_a_deleted_module_is_one_finding_where_it_was_included(tmp_path):
    book = "= A\n\nFirst.\n\ninclude::_m.adoc[]\n\nLast.\n"
    repo = repository(tmp_path, {"a.adoc": book, "_m.adoc": "[[one]]\nOne.\n\n[[two]]\nTwo.\n"})
    (repo.replace("a.adoc", "include::_m.adoc[]\n\n", "").root / "_m.adoc").unlink()
    [finding] = lost(repo)
    assert (finding.path, "'a#one' and 1 more address break" in finding.message) == ("a.adoc", True)


def test_only_the_variants_that_lose_it_count(tmp_path):
    repo = Repository(tmp_path / "repo").with_variants().branch({"guide.adoc": BOOK})
    repo.write(
        {"guide.adoc": BOOK.replace("[[later]]", "ifdef::upstream[]\n[[later]]") + "endif::[]\n"}
    )
    assert [(f.line, f.variants) for f in lost(repo)] == [(9, ("downstream",))]


def test_a_chapter_of_a_split_book_is_a_page(tmp_path):
    repo = repository(tmp_path, settings="split-level = 1\n")
    [finding] = lost(repo.replace("guide.adoc", "setup", "installing"))
    assert '"guide/setup" = "guide/installing"' in finding.message


@pytest.mark.parametrize(("alias", "count"), [("", 1), (":page-aliases: old.adoc\n", 0)])
def test_an_antora_page_alias_excuses_it(tmp_path, alias, count):
    pages = "docs/modules/ROOT/pages"
    files = {"docs/antora.yml": "name: c\nversion: ~\n", f"{pages}/old.adoc": BOOK}
    repo = repository(tmp_path, files, 'antora = ["docs"]\n')
    (repo.root / pages / "old.adoc").unlink()
    repo.write({f"{pages}/new.adoc": BOOK.replace("Guide\n", f"Guide\n{alias}")})
    assert len(lost(repo)) == count
