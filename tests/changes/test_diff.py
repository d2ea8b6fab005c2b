import re
import shutil
import sys

import pytest
from markdown_it import MarkdownIt

from docweir.changes.blocks import Block
from docweir.changes.compare import compare_blocks
from docweir.changes.difference import Comparison, Difference
from docweir.changes.sites import PageChange
from docweir.changes.views import markdown, write_difference
from repositories import Repository

GUIDE = """\
= Guide

ifdef::upstream[]
Only for the community.
endif::[]

== Install

Run the installer on each node.

include::_steps.adoc[]

== Verify

See https://example.org/status[the status].
"""
STEPS = "Open a shell.\n\n----\nmake\nmake install\n----\n\nClose the shell.\n"
NOTES = "Notes\n=====\n\nFor all.\n\n.. only:: downstream\n\n   For customers.\n"


@pytest.fixture
def repo(tmp_path):
    files = {"guide.adoc": GUIDE, "_steps.adoc": STEPS, "notes.rst": NOTES}
    return Repository(tmp_path / "repo").with_variants().branch(files)


def diff(repo, *arguments):
    run = repo.run(
        "diff", *(arguments if "--between" in arguments else ("--since=main", *arguments))
    )
    assert run.returncode == 0, run.stderr
    return run.stdout


def test_edits_that_readers_cannot_see_are_no_changes(repo):
    repo.replace("guide.adoc", "Run the installer on", "// A comment.\nRun the\ninstaller on")
    repo.replace("guide.adoc", "include::_steps.adoc[]\n", STEPS)
    assert diff(repo) == "upstream: no changes\ndownstream: no changes\n"


def test_a_broken_endif_shows_as_lost_headings_in_one_variant(repo):
    repo.replace("guide.adoc", "endif::[]", "Endif::[]")
    last = diff(repo).splitlines()[-1]
    assert last == (
        "downstream: 1 page changed, 2 headings lost, 4 paragraphs lost, 1 code block lost, "
        "1 link lost"
    )


def test_nothing_moves_when_a_module_with_a_stray_title_is_included_once_less(repo):
    book = "include::_a.adoc[]\n\ninclude::_steps.adoc[]\n\nDone.\n\n"
    files = {"_a.adoc": "Back up.\n\n.Stray title\n", "guide.adoc": book + "include::_a.adoc[]\n"}
    repo.commit(files).git("branch", "--force", "main")
    repo.write({"guide.adoc": book})
    assert diff(repo).splitlines()[-1] == "downstream: 1 page changed, 1 paragraph lost"


def test_text_is_in_reading_order_under_its_heading(repo):
    repo.write({"_steps.adoc": "Open a root shell.\n\n----\nmake -j\nmake install\n----\n"})
    repo.replace("guide.adoc", "/status", "/health")
    assert diff(repo, "--variant", "upstream").splitlines()[1:-2] == [
        "    == Install",
        "  - Open a shell.",
        "  + Open a root shell.",
        "  -     make",
        "  +     make -j",
        "  - Close the shell.",
        "    == Verify",
        '  - link: "the status" to https://example.org/status',
        '  + link: "the status" to https://example.org/health',
    ]


def test_pages_are_added_removed_and_renamed(repo):
    (repo.root / "notes.rst").rename(repo.root / "news.rst")
    repo.write({"extra.adoc": "= Extra\n"})
    repo.replace("docweir.toml", "[variants.upstream]", '[variants.upstream]\nexclude = ["gui*"]')
    assert [line.split(",")[0] for line in diff(repo, "--stat").splitlines()[:3]] == [
        "guide [upstream]: page removed",
        "extra [upstream]: page added",
        "notes -> news [upstream]: page renamed",
    ]


def test_an_attribute_in_the_settings_changes_pages(repo):
    repo.commit({"notes.rst": f"{NOTES}\n   This is the |edition| edition.\n"})
    repo.git("branch", "--force", "main")
    repo.replace("docweir.toml", '"pro"', '"max"')
    assert diff(repo).splitlines()[-2:] == [
        "upstream: no changes",
        "downstream: 1 page changed, 1 paragraph changed",
    ]


def test_between_two_variants_needs_no_git(project):
    project.with_variants().write({"guide.adoc": GUIDE, "_steps.adoc": STEPS, "notes.rst": NOTES})
    lines = diff(project, "--between", "upstream", "downstream").splitlines()
    assert "  - Only for the community." in lines
    assert "  + For customers." in lines
    assert lines[-1] == (
        "upstream to downstream: 2 pages changed, 1 paragraph lost, 1 paragraph gained"
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "either --since"),
        (["--since", "main", "--between", "upstream", "downstream"], "either --since"),
        (["--between", "upstream", "downstrem"], "Did you mean 'downstream'?"),
        (["--since", "nothing"], "git does not know 'nothing'"),
    ],
)
def test_wrong_usage(repo, arguments, message):
    run = repo.run("diff", *arguments)
    assert (run.returncode, message in run.stderr) == (2, True)


def test_moved_and_reworded_headings_are_not_lost():
    one, two, typo, mended = (Block("heading", t, 2) for t in ("One", "Two", "Instal", "Install"))
    page = PageChange("changed", "a", compare_blocks([one, two, typo], [two, one, mended]))
    assert page.counts == {("heading", "moved"): 1, ("heading", "changed"): 1}


HOSTILE = """
----
::error::x ##[error]y \x1b[2J
```
</td></details><script>document.title = "run"</script><img src=x> [a](b) @you
----
"""


def test_text_and_markdown_keep_text_as_text(repo):
    repo.write({"a|<b>.adoc": f"= A\n{HOSTILE}"}).replace("_steps.adoc", "make\n", "make <i>\n")
    for format in ("text", "markdown", "html"):
        assert not re.search(r"(?m)^\s*::|##\[|\x1b", diff(repo, "--format", format))
    html = MarkdownIt().enable("table").render(diff(repo, "--format", "markdown"))
    assert not {"script", "img", "a", "b", "i", "pre"} & set(re.findall(r"<(\w+)", html))
    assert "<td>a|&lt;b&gt;</td>" in html
    assert "<li>upstream: 1 page changed, 1 page added, " in html
    assert html.count("<details>") == html.count("</details>") == 4


def test_markdown_fits_a_job_summary(capsys, monkeypatch):
    monkeypatch.setattr(markdown, "MOST_BYTES", 5_000)
    rows = compare_blocks([Block("text", f"Paragraph {n}.") for n in range(50)], [])
    pages = [PageChange("removed", f"page{n}", rows) for n in range(20)]
    difference = Difference("Title", [Comparison(name, "", "", pages) for name in ("one", "two")])
    write_difference("markdown", difference, sys.stdout, details=True)
    output = capsys.readouterr().out
    assert len(output) < 5_500
    assert output.count("too long for a summary") == 2
    assert "- two: 20 pages removed, 1,000 paragraphs lost" in output


@pytest.mark.needs("chromium")
def test_the_html_page_is_side_by_side_in_a_browser(repo, tmp_path):
    from playwright.sync_api import sync_playwright

    repo.replace("guide.adoc", "each node", "every node")
    repo.write({"_steps.adoc": STEPS + HOSTILE + "\n" + "long" * 99 + " café\n"})
    (tmp_path / "diff.html").write_text(diff(repo, "--format", "html"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 400, "height": 700})
        page.goto((tmp_path / "diff.html").as_uri())
        page.get_by_role("link", name="downstream").click()
        section = page.locator(":target")
        old, new = section.locator("del").first, section.locator("ins").first
        assert (old.inner_text().strip(), new.inner_text().strip()) == ("each", "every")
        assert old.bounding_box()["x"] < 200 < new.bounding_box()["x"]
        assert '<script>document.title = "run"</script>' in section.inner_text()
        assert "café" in section.inner_text()
        assert page.locator("script, img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 400
        browser.close()
