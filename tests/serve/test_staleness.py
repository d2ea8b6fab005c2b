"""The preview notices whatever makes a site or its findings out of date."""

import queue

import pytest

from docweir.build import LiveSite
from docweir.serve import Preview
from docweir.settings import load_settings

SOURCES = {
    "docweir.toml": "[variants.default]\nattributes = { edition = 'Aardvark' }\n",
    "conf.py": "project = open('name.txt').read()\n"
    "templates_path = ['t']\nhtml_static_path = ['s']",
    "name.txt": "Badger",
    "t/page.html": "{{ project }} {{ body }} Capybara",
    "s/old.txt": "",
    "index.rst": "Home\n====\n\nThe |edition| edition.\n",
}
CHANGES = [
    ("docweir.toml", SOURCES["docweir.toml"].replace("Aardvark", "Dingo"), "index.html", "Dingo"),
    ("name.txt", "Echidna", "index.html", "Echidna"),
    ("t/page.html", "{{ body }} Ferret", "index.html", "Ferret"),
    ("s/new.txt", "Gecko", "_static/new.txt", "Gecko"),
    ("new.adoc", "= Heron\n", "new.html", "Heron"),
]


def test_a_change_outside_any_page_reaches_the_site(project):
    with LiveSite("default") as site:
        site.rebuild(load_settings(start=project.write(SOURCES).root))
        for name, text, published, word in CHANGES:
            assert not site.rebuild(load_settings(start=project.write({name: text}).root)).failure
            with site.folder(with_search=False) as folder:
                assert word in (folder / published).read_text("utf-8"), name


@pytest.fixture
def results():
    """Each build of the preview waits for one."""
    return queue.Queue()


@pytest.fixture
def preview(project, results, monkeypatch):
    monkeypatch.setattr(Preview, "_build", lambda *_: results.get(timeout=60))
    monkeypatch.setattr(Preview, "_lint", lambda *_: None)
    return Preview(lambda: load_settings(start=project.root), (), lambda message: None)


def settled(preview):
    state = preview.state("default", "", 0)
    while state["building"] or state["linting"]:
        state = preview.state("default", state["version"], 60)
    return state


def test_a_save_during_a_build_brings_another(preview, results):
    preview.refresh()
    preview.refresh({"a.rst"})
    results.put("the first failed")
    results.put("the second failed")
    assert settled(preview)["failures"] == ["the second failed"]


def test_the_findings_are_stale_while_the_settings_are_broken(project, preview, results):
    project.write({"docweir.toml": "styles = ["})
    preview.refresh()
    assert settled(preview)["stale"]
    project.write({"docweir.toml": "styles = []"})
    results.put(None)
    preview.refresh()
    assert not settled(preview)["stale"]
    assert preview.settings.styles == ()
