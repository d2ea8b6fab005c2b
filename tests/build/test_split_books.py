"""Books as several pages, and the files that keep old addresses alive."""

import os
import posixpath
import re
from html import unescape

import pytest

from docweir.build import LiveSite
from docweir.build import build as publish
from docweir.layout.chapters import chapter_stems
from docweir.project import Project
from docweir.settings import load_settings
from sites import build, differing, everything_in, files_in, rst, sphinx_build
from split_site import GUIDE, SOURCES

CHAPTERS = ["guide/install.html", "guide/linux.html", "guide/tuning.html", "using/start.html"]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("split")
    for name, content in SOURCES.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    project = Project(load_settings(start=root))
    outcomes = publish(project, project.settings.select([]), root / "_build")
    assert [(o.failure, o.warnings) for o in outcomes.values()] == [(None, ())] * 2
    return root / "_build"


def page(built, name, variant="free"):
    return (built / variant / name).read_text("utf-8")


def article(built, name):
    return re.search(r"<article.*</article>", page(built, name), re.DOTALL)[0]


def links(markup):
    found = re.findall(r'<a class="reference[^>]* href="([^"]*)"[^>]*>(.*?)</a>', markup)
    return {re.sub("<[^>]*>", "", text): unescape(href) for href, text in found}


def test_sections_down_to_the_level_are_pages_with_their_numbers(built):
    titles = [re.search("<h1>(.*?)<a ", page(built, name))[1] for name in CHAPTERS]
    assert [re.sub("<[^>]*>", "", title) for title in titles] == [
        "1. Installing",
        "1.1. On Linux",
        "2. Tuning",
        "Starting",
    ]
    assert "In depth" in article(built, "guide/linux.html")
    assert "quokka" not in article(built, "guide.html") + article(built, "guide/install.html")


def test_next_leads_through_every_page_in_reading_order(built):
    order = ["index.html"]
    while step := re.search(r'class="next-page" href="([^"]*)"', page(built, order[-1])):
        order.append(posixpath.normpath(posixpath.join(order[-1], "..", step[1])))
    assert order[1:] == ["guide.html", *CHAPTERS[:3], "using/index.html", CHAPTERS[3], "notes.html"]


def test_links_in_html_follow_their_targets(tmp_path):
    link = 'pass:[<a class="x" href="#get"><code>GET</code></a>]'
    book = f"= G\n:get: {link}\n\n{{get}}\n\n[#a]\n== A\n\n{{get}}\n\n"
    (tmp_path / "guide.adoc").write_text(book + "[#b]\n== B\n\n[[get]]It is {get}.\n")
    (tmp_path / "docweir.toml").write_text("split-level = 1\n[variants.free]\n")
    project = Project(load_settings(start=tmp_path))
    publish(project, project.settings.select([]), tmp_path / "_build")

    names = ["guide.html", "guide/a.html", "guide/b.html"]
    found = [re.findall('"x" href="([^"]*)', article(tmp_path / "_build", n)) for n in names]
    assert found == [["guide/b.html#get"], ["b.html#get"], ["#get"]]


def test_links_follow_their_targets(built):
    assert links(article(built, "guide/tuning.html")) == {
        "Sizes": "linux.html#sizes",
        "Usage": "../using/start.html#usage",
        "Notes": "../notes.html#notes-label",
        "usage": "../using/start.html#usage",
        "depth": "linux.html#deep",
        "a file": "https://example.org/docs/a.pdf",
    }
    assert links(article(built, "guide/install.html")) == {
        "the notes": "../notes.html",
        "the depths": "linux.html#deep",
        "1.1. On Linux": "linux.html",
    }
    assert links(article(built, "notes.html")) == {
        "In depth": "guide/linux.html#deep",
        "Using": "using/index.html",
    }
    assert 'src="../_images/pic.png"' in article(built, "guide/linux.html")
    assert "https://example.org/docs/guide/#deep" in page(built, "guide/tuning.html", "pro")


def test_each_page_has_the_footnotes_that_it_refers_to(built):
    def notes(name):
        return re.findall(
            r'<aside class="footnote[^>]* id="_footnotedef_(\d)', article(built, name)
        )

    assert [notes(name) for name in ("guide.html", *CHAPTERS[:2])] == [["1"], [], ["1", "2"]]
    assert links(article(built, "guide/linux.html"))["Tuning"] == "tuning.html#tuning"


def test_ids_are_unique_and_no_link_within_a_page_is_dead(built):
    for name in ("guide.html", *CHAPTERS):
        ids = re.findall(r' id="([^"]+)"', page(built, name))
        assert len(ids) == len(set(ids))
        assert set(re.findall(r'href="#([^"]+)"', article(built, name))) <= set(ids)


def test_a_redirect_is_only_in_the_variants_that_have_its_target(built):
    assert 'href="paid.html"' in page(built, "was-paid.html", "pro")
    assert not re.search("ocelot|paid", everything_in(built / "free"))
    assert 'href="https://example.com/forum?a=1&amp;b=2"' in page(built, "forum.html")
    assert 'url=guide/linux.html#linux"' in page(built, "older.html")


def test_each_page_names_its_variant(built):
    for name in ("index.html", "search.html", *CHAPTERS):
        assert '"docweir-variant">free<' in page(built, name)
        assert '"docweir-variant">Pro &lt;edition&gt;<' in page(built, name, "pro")


def test_every_way_of_building_gives_the_same_files(built, project, tmp_path):
    project.write(SOURCES)
    build(project, "--variant", "free", "--out", tmp_path, env={**os.environ, "DOCWEIR_JOBS": "3"})
    assert differing(files_in(tmp_path / "free"), files_in(built / "free")) == []

    def plain():
        sphinx_build(project, "-W", "-j", "2", "-d", tmp_path / "trees", ".", tmp_path / "plain")

    project.write({"guide.adoc": GUIDE + "\n== Dropped later\n"})
    plain()
    project.write({"guide.adoc": GUIDE})
    plain()
    found = differing(files_in(tmp_path / "plain"), files_in(built / "free"))
    # Sphinx leaves the other pages with the sidebar that they had.
    assert [name for name in found if not name.startswith((".", "using/", "notes"))] == []
    assert not (tmp_path / "plain/guide/_dropped_later.html").exists()


def test_the_preview_follows_chapters_that_change_come_and_go(project, tmp_path):
    settings = project.write(SOURCES).open().settings
    edits = [
        {"guide.adoc": GUIDE.replace("[#deep]\n====", "[#deep]\n===") + "\n== Added\n"},
        {"titles/user/master.adoc": "= Using\n\n[[usage,Usage]]Up.\n\n[#start]\n== Starting\n"},
        {"guide.adoc": GUIDE},
    ]
    with LiveSite("free") as site:
        site.rebuild(settings)
        for edit in edits:
            assert site.rebuild(project.write(edit).open().settings).failure is None
            publish(project.open(), [settings.variant("free")], tmp_path)
            with site.folder() as folder:
                assert differing(files_in(folder), files_in(tmp_path / "free")) == [
                    ".docweir-output"
                ]


def test_other_formats_keep_a_book_whole(project):
    build(project.write(SOURCES), "--format", "text", "--variant", "free")
    assert "quokka" in project.read("_build/text/free/guide.txt")
    assert not (project.root / "_build/text/free/guide").exists()


def test_a_chapter_cannot_take_the_place_of_a_page(project):
    project.write({**SOURCES, "guide/linux.rst": ":orphan:\n\n" + rst("Mine", "Text.")})
    assert project.places("Structure.Unsupported") == ["guide.adoc:11:1 Structure.Unsupported"]
    run = build(project, "--no-lint", "--variant", "free", status=2)
    assert "would become the page 'guide/linux'" in run.stderr


def test_any_id_gives_a_file_name_of_its_own_inside_the_folder():
    ids = ["a", "A", "a", "a-2", "index", None, None, "../../x", "..", "é:b", "x" * 999]
    assert list(chapter_stems(ids)) == [
        *("a", "A-2", "a-3", "a-2-2", "index-2", "section", "section-2", "-..-x", "section-3"),
        *("é-b", "x" * 200),
    ]


def test_with_many_chapters_the_sidebar_has_only_those_of_its_book(project, monkeypatch, tmp_path):
    monkeypatch.setattr("docweir.sphinxext.web.long_sidebars._MOST_CHAPTERS", 3)
    opened = project.write(SOURCES).open()
    publish(opened, [opened.settings.variant("free")], tmp_path)

    def sidebar(name):
        tree = re.search(r'class="sidebar-tree">.*?</div>', page(tmp_path, name), re.DOTALL)[0]
        assert (tree.count("<ul"), tree.count("<li")) == (tree.count("</ul"), tree.count("</li"))
        return list(links(tree.replace('"current reference', '"reference')))

    assert sidebar("index.html") == ["Guide", "Using", "Notes"]
    assert sidebar("using/start.html") == ["Guide", "Using", "Starting", "Notes"]


def test_markdown_links_follow_split_and_moved_books(project):
    text = "# M\n\n[](titles/user/master.adoc) [a](titles/user/master.adoc#usage) [](#deep)\n"
    project.write({**SOURCES, "conf.py": 'extensions = ["myst_parser"]', "m.md": text})
    build(project, "--variant", "free")
    assert links(article(project.root / "_build/html", "m.html")) == {
        "Using": "using/index.html",
        "a": "using/start.html#usage",
        "In depth": "guide/linux.html#deep",
    }
