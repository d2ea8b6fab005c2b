"""One site with every construct, built by Antora and by docweir."""

import json
import re
import subprocess
from pathlib import Path
from urllib.parse import urljoin

import pytest
from bs4 import BeautifulSoup

from conftest import Folder
from rendering import Rendering
from sites import build, files_in

pytestmark = pytest.mark.needs("antora", "git")

_, *PARTS = re.split(r"(?m)^>>> (.*)\n", Path(__file__).with_name("antora_site.txt").read_text())
FILES = dict(zip(PARTS[::2], PARTS[1::2], strict=True))
PAGES = [
    *(f"shop/2.10/{name}" for name in ("attributes", "includes", "xrefs", "files", "callouts")),
    *(f"shop/2.10/{name}" for name in ("dead", "extra", "admin/setup", "admin/deep/keys")),
    *("shop/2.10/linked/extra", "shop/1.9/index", "tools/index", "about"),
]
UI = {
    "ui/layouts/default.hbs": '<div role="main"><h1>{{{page.title}}}</h1>{{{page.contents}}}</div>'
    "<nav>{{> menu page.navigation}}</nav>",
    "ui/partials/menu.hbs": '{{#each this}}{{#if content}}<li><a href="{{url}}">{{{content}}}</a>'
    "<ul>{{> menu items}}</ul></li>{{else}}{{> menu items}}{{/if}}{{/each}}",
}


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("antora")
    project = Folder(scratch / "project").write(FILES)
    (project.root / "shop/modules/ROOT/pages/linked").symlink_to(
        "../../../../shop-extra/modules/ROOT/pages"
    )
    identity = ("-c", "user.name=a", "-c", "user.email=a@example.org")
    for command in (("init", "-b", "main"), (*identity, "commit", "--allow-empty", "-m", "a")):
        subprocess.run(["git", *command, "-q"], cwd=project.root, check=True)
    settings = project.open().settings
    attributes = {name: v.string for name, v in settings.variant("default").attributes.items()}
    source = {"url": "./project", "branches": "HEAD", "start_paths": settings.antora}
    playbook = {
        "content": {"sources": [source]},
        "ui": {"bundle": {"url": "./ui"}},
        "asciidoc": {"attributes": attributes},
        "output": {"dir": "./theirs"},
    }
    Folder(scratch).write({"playbook.json": json.dumps(playbook), **UI})
    subprocess.run(["antora", "--log-level=fatal", "playbook.json"], cwd=scratch, check=True)
    build(project, "--no-lint", "--out", scratch / "ours")
    return scratch / "theirs", scratch / "ours/default"


def soup_of(site, page):
    return BeautifulSoup((site / f"{page}.html").read_text("utf-8"), "html.parser")


def with_absolute_addresses(site, page, copy):
    """The two spell some addresses differently, such as that of the page itself."""
    soup = soup_of(site, page)
    for link in soup.select("a.anchor"):
        link.decompose()
    for link in soup("a", href=True):
        link["href"] = urljoin(f"/{page}.html", link["href"])
    copy.write_text(str(soup), "utf-8")
    images = soup.find(role="main")("img")
    return Rendering(copy), [urljoin(f"/{page}.html", image["src"]) for image in images]


@pytest.mark.parametrize("page", PAGES)
def test_a_page_reads_and_links_as_in_antora(sites, page, tmp_path):
    (theirs, their_images), (ours, our_images) = (
        with_absolute_addresses(site, page, tmp_path / "copy.html") for site in sites
    )
    assert ours.words == theirs.words
    assert ours.listings == theirs.listings
    assert ours.ids >= theirs.ids
    assert our_images == their_images


def test_every_page_redirect_image_and_attachment_has_antoras_address(sites):
    theirs, ours = map(files_in, sites)
    assert {f"{page}.html" for page in PAGES} < theirs.keys() <= ours.keys()
    files = {name: data for name, data in theirs.items() if not name.endswith(".html")}
    assert len(files) == 10
    assert files.items() <= ours.items()
    assert not any("hidden" in name or "partial" in name or "nav" in name for name in ours)


@pytest.mark.parametrize(
    "old", ["shop/2.10/admin/install", "shop/2.10/old-setup", "store/1.0/setup", "shop/2.10/index"]
)
def test_an_alias_and_the_start_page_redirect_as_in_antora(sites, old):
    def target(site):
        refresh = soup_of(site, old).find("meta", {"http-equiv": "refresh"})
        return urljoin(f"/{old}.html", refresh["content"].partition("url=")[2])

    assert set(map(target, sites)) == {"/shop/2.10/admin/setup.html"}


def test_the_sidebar_is_antoras_navigation(sites):
    page = "shop/2.10/admin/deep/keys"

    def entries(links):
        return [
            (
                len(a.find_parents("li")),
                a.text,
                a.get("href") and urljoin(f"/{page}.html", a["href"]),
            )
            for a in links
        ]

    theirs = [
        (depth, text, url or None)
        for depth, text, url in entries(soup_of(sites[0], page).select("nav a"))
    ]
    # Antora prints the ID where an entry has an anchor and no text.
    theirs[4] = (3, "Here", "/shop/2.10/xrefs.html#here")
    own_list = soup_of(sites[1], page).select_one(".sidebar-tree > ul")
    assert entries(own_list("a")) == theirs
    assert own_list.select_one(".current-page").text == "Keys"
