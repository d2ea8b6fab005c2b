"""What readers of a published site do: search, copy, scroll, and follow old links."""

import sys
from urllib.parse import quote

import pytest

from docweir.build import build
from docweir.project import Project
from docweir.settings import load_settings
from sites import rst, served
from split_site import SOURCES

pytestmark = pytest.mark.needs("chromium")

# What a block holds, and what its button copies.
SESSIONS = {
    "$ oc get nodes\nworker-1\n$ ls\nit's here": "oc get nodes\nls",
    "$ oc patch x -p='{\n a: '$B'\n\n}'\npatched": "oc patch x -p='{\n a: '$B'\n\n}'",
    '$ echo "it\'s\n\\" $(date "+%Y")"\nout': 'echo "it\'s\n\\" $(date "+%Y")"',
    "$ run \\ <1>\n  --fast \\ # <2>\n  --now\nout": "run \\\n  --fast \\\n  --now",
    "$ cat <<'END' | sh\nit's\n$ kept\nEND\nout": "cat <<'END' | sh\nit's\n$ kept\nEND",
    "$ a <<EOF \\\n  -f -\nb: c\nEOF\nout": "a <<EOF \\\n  -f -\nb: c\nEOF",
    "$ grep EOF a # it's fine\nout": "grep EOF a # it's fine",
    "$ for f in a; do\n  echo done\ndone\nout": "for f in a; do\n  echo done\ndone",
    "$ curl -d {\n  a: 1\n}\nout": "curl -d {\n  a: 1\n}",
    "$ if a; then b; fi\nout": "if a; then b; fi",
    "$ A=$(a |\n  b) &&\n  c\nout": "A=$(a |\n  b) &&\n  c",
    "$ echo 'a\n> b'\nout": "echo 'a\nb'",
    "$ run \\\n> out.txt": "run \\\n> out.txt",
    "shell$ mpirun -n 2 a\nout\n[me@host ~]$ ls": "mpirun -n 2 a\nls",
    "a: b <1>\nrun: |\n  $ kept": "a: b\nrun: |\n  $ kept",
}
FILLER = "Some more words about nothing much.\n\n" * 60
WIDE = "|`spec.template.metadata.annotations` " + "|A cell with `--some-long-option` in it " * 5
MANUAL = f"""\
= Manual

[#about]
== Enabling accelerators for enabled workloads

Enabling accelerators is what enabling accelerators does: enabling accelerators.

[#enable]
== Enabling accelerators

{FILLER}
[#devices]
== Devices

{FILLER}The device `7408` asks for `amd.com/gpu` in `/etc/rocm/gpu.conf`.

Wombat:: Digs <img src=x onerror=alert(1)> holes &amp;lt; fast.

----
./configure --with-rocm=/opt/rocm numbat <1>
----
<1> Explained.

ifdef::paid[Call the ocelot desk.]

|===
{WIDE}
|===

[#loose]
== Loose words

Build with ROCm, with ROCm, on an AMD GPU from amd com.

[#copy]
== Copying

""" + "".join(f"[source,console]\n----\n{session}\n----\n\n" for session in SESSIONS)
LONG = "".join(f"Part {n}\n-------\n\n{FILLER}" for n in range(3))
MORE = {
    "manual.adoc": MANUAL,
    "long.rst": ":orphan:\n\n" + rst("Long", LONG + ".. todo:: A secret platypus.\n"),
    "conf.py": 'extensions = ["sphinx.ext.todo"]\n',
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("published")
    for name, content in (SOURCES | MORE).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    project = Project(load_settings(start=root))
    build(project, project.settings.select([]), root / "_build", strict=False)
    return root / "_build"


@pytest.fixture(scope="module")
def site(folder):
    with served(folder) as address:
        yield f"{address}free/"


def search(tab, site, query):
    tab.goto(f"{site}search.html?q={quote(query)}")
    tab.locator("p.search-summary:not(:empty)").wait_for()
    return tab.locator("#search-results a").evaluate_all("links => links.map(a => a.href)")


def test_search_puts_the_right_section_first(tab, site):
    asked = []
    tab.on("request", lambda request: asked.append(request.url))
    for query, address in {
        "Enabling accelerators": "manual/enable.html",
        "on linux": "guide/linux.html",
        "In depth": "guide/linux.html#deep",
        "part 2": "long.html#part-2",
        "digging": "manual/devices.html",
        "7408": "manual/devices.html",
        "--with-rocm": "manual/devices.html",
        "amd.com/gpu": "manual/devices.html",
        "/etc/rocm/gpu.conf": "manual/devices.html",
        "gpu.conf": "manual/devices.html",
    }.items():
        assert search(tab, site, query)[:1] == [site + address], query
    assert [url for url in asked if not url.startswith(site)] == []


def test_excerpts_show_the_term_in_readable_text(tab, site, expect):
    excerpt = tab.locator("#search-results p.context").first
    search(tab, site, "wombat")
    expect(excerpt.locator("mark")).to_contain_text(["Wombat"])
    expect(excerpt).to_contain_text("Wombat: Digs <img src=x onerror=alert(1)> holes &lt; fast.")
    expect(tab.locator("#search-results img")).to_have_count(0)
    expect(tab.locator(".docweir-trail")).to_have_text(["Manual"])
    search(tab, site, "numbat")
    assert "1" not in excerpt.inner_text().partition("numbat")[2]


def test_search_knows_nothing_that_the_variant_does_not_show(tab, site, folder):
    assert search(tab, site, "ocelot") == search(tab, site, "platypus") == []
    assert search(tab, site.replace("/free/", "/pro/"), "ocelot") != []
    assert "platypus" not in (folder / "free/searchindex.js").read_text()


def test_a_site_on_disk_keeps_the_search_of_sphinx(tab, folder):
    site = f"{(folder / 'free').as_uri()}/"
    assert search(tab, site, "quokka") == [f"{site}guide/linux.html"]


@pytest.mark.parametrize(
    "files",
    [
        {},
        {"conf.py": 'docweir_search = "sphinx"'},
        {"conf.py": 'templates_path = ["t"]', "t/search.html": "Mine"},
    ],
)
def test_without_pagefind_or_with_a_search_of_its_own(project, monkeypatch, tmp_path, files):
    if not files:
        monkeypatch.setitem(sys.modules, "pagefind_bin", None)
    opened = project.write({"index.rst": rst("Home", "Text."), **files}).open()
    build(opened, opened.settings.select([]), tmp_path)
    assert (tmp_path / "default/searchindex.js").is_file()
    assert not (tmp_path / "default/_search").exists()
    assert "docweir-search.js" not in (tmp_path / "default/search.html").read_text("utf-8")


def test_search_in_another_language_theme_and_kind_of_address(project, tab, tmp_path):
    conf = 'language = "de"\nhtml_theme = "alabaster"'
    opened = project.write({"conf.py": conf, "index.rst": rst("Start", "Alte Häuser.")}).open()
    build(opened, opened.settings.select([]), tmp_path, "dirhtml")
    with served(tmp_path / "default") as site:
        tab.goto(f"{site}search/?q=haus")
        assert tab.locator("#search-results mark").inner_text() == "Häuser."
        assert tab.locator("#search-results a").get_attribute("href") == site


def test_old_links_land_on_their_section(tab, site, expect):
    for old, new in {
        "guide.html#linux": "guide/linux.html#linux",
        "guide.html#sizes": "guide/linux.html#sizes",
        "guide/install.html#deep": "guide/linux.html#deep",
        "titles/user/master.html": "using/index.html",
        "titles/user/master.html#usage": "using/start.html#usage",
        "older.html": "guide/linux.html#linux",
        "old/install.html#deep": "guide/linux.html#deep",
        "was-notes.html#more": "notes.html#more",
        "notes.html#gone": "using/start.html#usage",
        "guide.html#unknown": "guide.html#unknown",
    }.items():
        tab.goto(site + old, wait_until="commit")
        expect(tab).to_have_url(site + new)
        tab.wait_for_load_state()


def test_copy_takes_whole_commands(tab, site):
    tab.goto(site + "manual/copy.html")
    buttons = tab.locator("button.copybtn")
    for number, command in enumerate(SESSIONS.values()):
        buttons.nth(number).click()
        assert tab.evaluate("navigator.clipboard.readText()") == command


def test_a_wide_table_on_a_phone_keeps_its_row_names(tab, site, expect):
    tab.set_viewport_size({"width": 375, "height": 700})
    tab.goto(site + "manual/devices.html")
    name, wrapper = tab.locator("td").first, tab.locator(".table-wrapper")
    before = name.bounding_box()
    assert wrapper.evaluate("w => (w.scrollLeft = 300, w.scrollLeft)") == 300
    assert name.bounding_box()["x"] == pytest.approx(before["x"], abs=1)
    assert before["width"] < 200
    code = tab.locator("td code").last
    assert code.evaluate("c => [getComputedStyle(c).fontSize, c.getClientRects().length]") == [
        "13px",
        1,
    ]
    expect(tab.locator(".mobile-header .docweir-variant")).to_be_in_viewport()


def test_the_contents_of_a_long_page_stay_in_reach(tab, site, expect):
    tab.set_viewport_size({"width": 1280, "height": 800})
    tab.goto(site + "long.html#part-1")
    expect(tab.locator("#part-1")).to_be_in_viewport()
    expect(tab.locator(".toc-content-icon")).to_be_in_viewport()
    tab.locator(".toc-content-icon").click()
    tab.locator(".toc-drawer").get_by_role("link", name="Part 2").click()
    expect(tab.locator("#part-2 h2")).to_be_in_viewport()
    expect(tab.locator("#__toc")).not_to_be_checked()
