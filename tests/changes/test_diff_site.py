"""`diff` shows what readers get beside the text: files, navigation, settings and translations."""

import io
import shutil
import struct
import zlib

import pytest

from docweir import limits
from docweir.changes.difference import difference_between, difference_since
from docweir.changes.views import write_difference
from repositories import Repository


def png(width):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    head = struct.pack(">IIBBBBB", width, 1, 8, 0, 0, 0, 0)
    parts = (
        chunk(b"IHDR", head),
        chunk(b"IDAT", zlib.compress(bytes(width + 1))),
        chunk(b"IEND", b""),
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(parts)


SETTINGS = """\
[variants.free]
label = "Free"
attributes = { free = "" }
exclude = ["_static/paid/**"]

[variants.paid]
"""
GUIDE = """\
= Guide

Get https://a.example[the source] or https://b.example[the binary].

ifndef::free[]
image::flow.png[Flow]
endif::[]

[#steps]
== Steps

Go *now*.
"""
CONF = """\
import os
html_static_path = ["_static"]
templates_path = [os.path.abspath("_templates")]
html_title = "Docs"
"""
CATALOG = "locales/de/LC_MESSAGES/guide.po"
FILES = {
    "docweir.toml": SETTINGS,
    "conf.py": CONF,
    "guide.adoc": GUIDE,
    "index.rst": "Home\n====\n\n.. toctree::\n\n   guide\n\nGet :download:`it <a.txt>`.\n",
    "flow.png": png(30),
    "unused.png": png(1),
    "a.txt": "One\n",
    "_static/site.css": "a {}\n",
    "_static/paid/keys.txt": "1\n",
    "_templates/page.html": "",
    CATALOG: 'msgid "Go *now*."\nmsgstr "Los, *jetzt*."\n',
}


@pytest.fixture
def repo(tmp_path):
    return Repository(tmp_path / "repo").branch(FILES)


def written(difference, format="text"):
    out = io.StringIO()
    write_difference(format, difference, out, details=True)
    return out.getvalue()


def since(repo, *variants):
    return difference_since(repo.open(), "main", variants, lambda *_: None)


def changed_lines(difference):
    lines = written(difference).splitlines()
    return [line.strip() for line in lines if line[:4] in ("  - ", "  + ", "  ! ", "  ~ ")]


def test_another_folder_and_other_line_ends_are_no_changes(repo):
    repo.write({"a.txt": "One\r\n", "unused.png": png(2), "conf.py": f"# Settings.\n{CONF}"})
    assert written(since(repo)) == "free: no changes\npaid: no changes\n"


CHANGES = {
    "label": (
        ("docweir.toml", '"Free"', '"Community"'),
        "1 setting changed",
        '- setting: label = "Free"',
        '+ setting: label = "Community"',
    ),
    "redirect": (
        ("docweir.toml", "[variants.paid]", '[variants.paid]\n[redirects]\nold = "guide#steps"'),
        "1 redirect gained",
        "+ redirect: old to guide#steps",
    ),
    "conf.py": (
        ("conf.py", '"Docs"', '"Manual"'),
        "1 setting changed",
        '- setting: html_title in conf.py = "Docs"',
        '+ setting: html_title in conf.py = "Manual"',
    ),
    "download": (
        ("a.txt", "One", "Two"),
        "1 file changed",
        "! file: a.txt, used in index: the file has other content",
    ),
    "static file": (
        ("_static/site.css", "a", "b"),
        "1 file changed",
        "! file: _static/site.css: the file has other content",
    ),
    "exclusion": (
        ("docweir.toml", 'exclude = ["_static/paid/**"]', ""),
        "1 file gained",
        "+ file: _static/paid/keys.txt",
    ),
    "translation": (
        (CATALOG, "jetzt", "gleich"),
        "1 page changed, 1 translation changed",
        "- translation: de: Los, *jetzt*.",
        "+ translation: de: Los, *gleich*.",
    ),
    "translated text": (
        ("guide.adoc", "Go *now*.", "Go *now*!"),
        "1 page changed, 1 paragraph changed, 1 translation lost",
        "- Go now.",
        "+ Go now!",
        "- translation: de: Los, *jetzt*.",
    ),
    "swapped links": (
        ("guide.adoc", "a.example[the source] or https://b", "b.example[the source] or https://a"),
        "1 page changed, 2 links changed",
        '- link: "the source" to https://a.example',
        '+ link: "the source" to https://b.example',
        '- link: "the binary" to https://b.example',
        '+ link: "the binary" to https://a.example',
    ),
    "emphasis": (
        ("guide.adoc", "Get h", "_Get_ h"),
        "1 page changed, 1 paragraph reformatted",
        "- Get the source or the binary.",
        "+ Get the source or the binary. [emphasis 'Get']",
    ),
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_is_in_every_view(repo, name):
    edit, summary, *lines = CHANGES[name]
    difference = since(repo.replace(*edit), "free")
    assert changed_lines(difference) == lines
    assert written(difference).endswith(f"\nfree: {summary}\n")
    assert f"- free: {summary}\n" in written(difference, "markdown")
    assert f"</a>: {summary}</li>" in written(difference, "html")


@pytest.mark.parametrize(
    ("new", "note"), [(png(50), "has other content"), (None, "is gone")], ids=["redrawn", "deleted"]
)
def test_a_picture_is_reported_in_the_pages_and_variants_that_show_it(repo, new, note):
    (repo.root / "flow.png").unlink()
    difference = since(repo.write({"flow.png": new} if new else {}))
    assert written(difference).splitlines() == [
        "guide [paid]: 1 image changed",
        "    = Guide",
        f"  ! image: flow.png (Flow): the file {note}",
        "",
        "free: no changes",
        "paid: 1 page changed, 1 image changed",
    ]
    assert f"the file {note}" in written(difference, "markdown")
    assert written(difference, "html").count('src="data:image/png;base64,') == (2 if new else 1)


def test_two_variants_differ_in_their_files_and_settings(repo):
    assert changed_lines(difference_between(repo.open(), "free", "paid", lambda *_: None)) == [
        '- setting: label = "Free"',
        "+ file: _static/paid/keys.txt",
        "+ image: flow.png (Flow)",
    ]


def test_a_partial_clone_needs_no_earlier_picture_to_know_if_it_changed(repo, tmp_path):
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.commit({"flow.png": png(50)})
    clone = repo.clone(tmp_path / "clone", "--filter=blob:none")
    clone.git("branch", "main", "origin/main")
    assert changed_lines(since(clone)) == ["! image: flow.png (Flow): the file has other content"]
    assert changed_lines(since(clone.write({"flow.png": png(30)}))) == []


def test_all_of_a_large_file_is_compared(repo):
    start = b"\0" * (limits.FILE_BYTES + 9)
    repo.commit({"a.txt": start + b"1"}).git("branch", "--force", "main")
    assert changed_lines(since(repo, "free")) == []
    assert len(changed_lines(since(repo.write({"a.txt": start + b"2"}), "free"))) == 1


def test_a_secret_of_the_environment_is_not_printed(repo, monkeypatch):
    monkeypatch.setenv("SEARCH_API_KEY", "0123456789abcdef")
    repo.write({"conf.py": CONF + "search = os.environ['SEARCH_API_KEY']\n"})
    assert changed_lines(since(repo, "free")) == [
        '+ setting: search in conf.py = "$SEARCH_API_KEY"'
    ]


@pytest.mark.parametrize(
    ("before", "after", "note"),
    [
        ({}, {"_templates/page.html": "<p>"}, "what the change to _templates/page.html does"),
        ({}, {"conf.py": CONF + "os.getcwd()\n"}, "what the change to conf.py does"),
        ({"conf.py": CONF + "def setup(app): pass\n"}, {}, "what the function setup in conf.py"),
        (
            {"conf.py": CONF + "extensions = ['a']\n", "b.rst": "B\n=\n\n.. tool-version::\n"},
            {},
            "what extensions make of the directives tool-version",
        ),
    ],
)
def test_no_changes_is_not_said_where_something_was_not_compared(repo, before, after, note):
    repo.commit(before).git("branch", "--force", "main")
    difference = since(repo.write({"data.json": "1", **after}), "free")
    for format in ("text", "markdown", "html"):
        text = written(difference, format).replace("\\", "")
        assert (text.count("Not compared"), note in text, "no changes" in text) == (1, True, False)


COMPONENT = {
    "docweir.toml": 'antora = ["."]\n',
    "antora.yml": "name: shop\ntitle: Shop\nversion: ~\nnav:\n- modules/ROOT/nav.adoc\n",
    "modules/ROOT/nav.adoc": "* xref:index.adoc[]\n* xref:pay.adoc[Paying]\n",
    "modules/ROOT/pages/index.adoc": "= Home\n\nxref:attachment$a.txt[Terms]\n",
    "modules/ROOT/pages/pay.adoc": "= Pay\n",
    "modules/ROOT/attachments/a.txt": "One\n",
}
NAV = "modules/ROOT/nav.adoc"


@pytest.mark.parametrize(
    ("edit", "summary"),
    [
        ((NAV, "* xref:pay.adoc[Paying]\n", ""), "1 link lost, 1 navigation item lost"),
        ((NAV, "* xref:pay", "** xref:pay"), "1 navigation item reformatted"),
        ((NAV, "pay.adoc", "index.adoc"), "1 link changed"),
        (("antora.yml", "title: Shop", "title: Store"), "1 setting changed"),
        (("antora.yml", "nav:", "start_page: pay.adoc\nnav:"), "1 setting changed"),
        (("modules/ROOT/attachments/a.txt", "One", "Two"), "1 file changed"),
        (
            ("modules/ROOT/pages/pay.adoc", "Pay\n", "Pay\n:page-aliases: b.adoc\n"),
            "1 redirect gained",
        ),
    ],
)
def test_antora(tmp_path, edit, summary):
    repo = Repository(tmp_path / "repo").branch(COMPONENT).replace(*edit)
    assert written(since(repo)).endswith(f"\ndefault: {summary}\n")


@pytest.mark.needs("chromium")
def test_a_browser_shows_both_pictures_and_runs_nothing_in_them(repo, tmp_path):
    from playwright.sync_api import sync_playwright

    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="9">{}</svg>'
    repo.commit({"guide.adoc": GUIDE + "\nimage::b.svg[B]\n", "b.svg": svg.format(20, "")})
    repo.git("branch", "--force", "main")
    script = '<script>top.document.title = "run"</script>'
    repo.write({"flow.png": png(900), "b.svg": svg.format(40, script)})
    (tmp_path / "diff.html").write_text(written(since(repo, "paid"), "html"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 400, "height": 700})
        page.goto((tmp_path / "diff.html").as_uri())
        assert page.evaluate("[...document.images].map(i => i.naturalWidth)") == [30, 900, 20, 40]
        assert page.title() != "run"
        assert page.evaluate("document.documentElement.scrollWidth") <= 400
        browser.close()


def test_no_changes_is_said_where_no_file_differs_whatever_code_there_is(repo):
    conf = (
        CONF + "import time\ntoday = str(time.time())\nextensions = ['a']\ndef setup(app): pass\n"
    )
    repo.commit({"conf.py": conf, "b.rst": "B\n=\n\n.. tool-version::\n"})
    repo.git("branch", "--force", "main")
    repo.write({"__pycache__/a.pyc": "", "_build/html/a.html": ""})
    assert written(since(repo, "free")) == "free: no changes\n"
    assert "no changes" not in written(since(repo.write({"new/data.json": "1"}), "free"))


def test_the_page_that_starts_a_manual_is_compared_like_any_other(repo):
    repo.commit({"conf.py": CONF + "man_pages = [('index', 'tool', '', '', 1)]\n"})
    repo.git("branch", "--force", "main")
    repo.write({"index.rst": repo.read("index.rst") + "\n.. A comment.\n"})
    assert written(since(repo, "free")) == "free: no changes\n"


def test_a_file_that_moves_and_keeps_its_address_is_no_change(tmp_path):
    page, old = "modules/ROOT/pages/pay.adoc", "modules/ROOT/assets/images/a.png"
    files = {**COMPONENT, page: "= Pay\n\nimage::a.png[]\n\nPay now.\n", old: png(1)}
    repo = Repository(tmp_path).branch(files)
    repo.git("mv", "modules/ROOT/assets/images", "modules/ROOT/images")
    repo.git("mv", "modules/ROOT/attachments", "modules/ROOT/assets/attachments")
    assert written(since(repo)) == "default: no changes\n"
    difference = since(repo.replace(page, "now", "later"))
    assert changed_lines(difference) == ["- Pay now.", "+ Pay later."]
    assert ">icons<" not in written(difference, "html")
    repo.replace(page, "later", "now").write({"modules/ROOT/images/a.png": png(2)})
    assert changed_lines(since(repo)) == ["! image: _images/a.png: the file has other content"]
