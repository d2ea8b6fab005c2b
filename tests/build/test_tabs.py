"""`[tabs]`, against Asciidoctor Tabs and in Chromium."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from asciidoc_support import Book
from conftest import Folder
from sites import build, everything_in

TABS = """\
= Guide

See <<os_windows>>.

.Install
[tabs#os%sync]
======
Linux::
+
--
Unpack the archive.

[tabs]
====
Debian 12:: Use apt.
`dnf`::
RHEL (9.x):: Use dnf.
====
--

Windows:: Run the installer.
======

[tabs%sync]
====
Windows:: Open the menu.
Linux:: Open a shell.
====

[tabs]
====
Same:: First.
Same:: Second.
====
"""
ORACLE = """
const core = require('@asciidoctor/core')()
const registry = core.Extensions.create()
require('@asciidoctor/tabs').register(registry)
console.log(core.convert(require('fs').readFileSync(0, 'utf8'), { extension_registry: registry }))
"""


@pytest.mark.needs("antora", "node")
@pytest.mark.parametrize("header", ["", ":idprefix:\n:idseparator: -\n"])
def test_ids_are_those_of_asciidoctor_tabs(tmp_path, header):
    text = TABS.replace("\n", f"\n{header}\n[tabs]\n====\nNo list.\n====\n", 1)
    modules = next(
        p for p in Path(shutil.which("antora")).resolve().parents if p.name == "node_modules"
    )
    html = subprocess.check_output(["node", "-e", ORACLE], cwd=modules, input=text, text=True)
    theirs = {name for name in re.findall(' id="([^"]+)"', html) if not name.endswith("--panel")}
    assert len(theirs) == 13
    assert {anchor.name for anchor in Book(tmp_path, text).read().anchors} == theirs


def test_a_block_that_belongs_to_no_tab_is_reported(tmp_path):
    (finding,) = Book(tmp_path, "[tabs]\n====\nOne:: First.\n\nLoose.\n====\n").findings()
    assert finding.startswith("Structure.Unsupported main.adoc:5:1 Readers see a box")
    assert Book(tmp_path, TABS).findings() == []


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    project = Folder(tmp_path_factory.mktemp("tabs"))
    project.write({"guide.adoc": TABS, "plain.adoc": "= Plain\n\nNo tabs.\n"})
    build(project, "--no-lint")
    return next(project.root.glob("_build/html/*/guide.html")).parent


def test_only_pages_with_tabs_get_the_script_and_the_styles(site):
    for name in ("design-tabs.js", "sphinx-design.min.css"):
        assert f"_static/{name}?v=" in (site / "guide.html").read_text("utf-8")
        assert name not in (site / "plain.html").read_text("utf-8")


@pytest.mark.needs("chromium")
def test_keyboard_sync_and_links(site):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto((site / "guide.html").as_uri())

        def shown():
            return page.locator(".sd-tab-content > p:visible").all_inner_texts()

        assert shown() == ["Unpack the archive.", "Use apt.", "Open the menu.", "First."]
        page.locator("article a.reference").focus()
        for key in ("Tab", "ArrowRight", "ArrowLeft"):
            page.keyboard.press(key)
        assert shown() == ["Unpack the archive.", "Use apt.", "Open a shell.", "First."]
        page.locator("article a.reference").click()
        page.get_by_text("Run the installer.").wait_for()
        assert "Unpack the archive." not in shown()


def test_formats_without_script_get_each_label_over_its_text(project):
    own = "Top\n===\n\n.. tab-set::\n\n   .. tab-item:: Own\n\n      Its own tab.\n"
    project.write({"guide.adoc": TABS, "index.rst": own, "conf.py": 'extensions=["sphinx_design"]'})
    build(project, "--no-lint", "--format", "epub")
    book = everything_in(project.root / "_build/epub")
    assert re.search(r'rubric"[^>]*>windows</p>\s*<div[^>]*>\s*<p>run the installer', book)
    assert re.search(r'rubric"[^>]*>own</p>\s*<div[^>]*>\s*<p>its own tab', book)
    assert "<input" not in book


@pytest.mark.parametrize("extension", ["sphinx_design", "sphinx_inline_tabs"])
def test_beside_an_extension_of_the_project(project, extension):
    directive = {
        "sphinx_design": ".. tab-set::\n\n   .. tab-item:: Own\n\n      Its own tab.\n",
        "sphinx_inline_tabs": ".. tab:: Own\n\n   Its own tab.\n",
    }[extension]
    conf = f"extensions = [{extension!r}]"
    project.write({"guide.adoc": TABS, "index.rst": f"Top\n===\n\n{directive}", "conf.py": conf})
    assert "warning" not in build(project, "--no-lint").stderr
    guide, index = (
        next(project.root.glob(f"_build/html/*/{name}.html")).read_text("utf-8")
        for name in ("guide", "index")
    )
    assert guide.count("design-tabs.js") == 1
    assert guide.count('<input checked="checked" id="sd-tab-item') == 4
    assert re.search(r'type="radio"[^>]*>\s*(</input>)?\s*<label[^>]*>\s*Own', index)
