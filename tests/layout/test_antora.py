"""What lint says of Antora components, and what a variant's site holds."""

import os
import re
import subprocess
from types import SimpleNamespace

import pytest
from pypdf import PdfReader

from docweir import Workspace
from docweir.errors import DocweirError
from docweir.layout.antora.versions import newest_first, version_of_branch
from sites import PNG, build, everything_in

PAGES = "modules/ROOT/pages"
COMPONENT = {
    "antora.yml": "name: shop\nversion: '1'\nnav: [modules/ROOT/nav.adoc]\n",
    "modules/ROOT/nav.adoc": "* xref:index.adoc[]\n* xref:admin:setup.adoc[]\n",
    f"{PAGES}/index.adoc": "= Shop\n",
    "modules/admin/pages/setup.adoc": "= Set up\n:page-aliases: install.adoc\n\n[#keys]\n== Keys\n",
    "README.adoc": "Not a page, so this is not {checked}.\n",
    "modules/ROOT/examples/sample.adoc": "Nor is {this}.\n",
}


@pytest.fixture
def shop(project):
    return project.write(COMPONENT)


def said(project):
    return [f"{f.path}:{f.line} {f.rule} {f.message}" for f in project.lint()]


def test_a_folder_with_a_descriptor_needs_no_settings(shop):
    assert said(shop) == []
    assert [page.name for page in shop.open().all_pages] == ["shop/1/admin/setup", "shop/1/index"]
    assert Workspace.open(shop.root / PAGES).root == shop.root


@pytest.mark.parametrize(
    ("text", "rule", "words"),
    [
        ("xref:admin:setup.adoc#kyes[]", "BrokenXref", "'admin:setup.adoc' has no ID 'kyes'"),
        ("xref:admin:install.adoc#kyes[]", "BrokenXref", "Did you mean 'keys'?"),
        ("<<keys>>", "BrokenXref", "This page has no ID 'keys'"),
        ("xref:setup.adoc[]", "BrokenXref", "Did you mean 'admin:setup.adoc'?"),
        ("xref:admin/setup.adoc[]", "BrokenXref", "Did you mean 'admin:setup.adoc'?"),
        ("xref:admn:setup.adoc[]", "BrokenXref", "has no module 'admn'"),
        ("xref:shop:index.adoc[]", "BrokenXref", "write 'shop::'"),
        ("xref:partial$a.adoc[]", "BrokenXref", "A partial has no address"),
        ("xref:example$a.adoc[]", "BrokenXref", "An example has no address"),
        ("xref:a:b:c:d.adoc[]", "BrokenXref", "is no resource ID"),
        ("xref:setup.pdf[]", "BrokenXref", "attachment$"),
        ("xref:attachment$terms.pdf[]", "MissingFile", "attachments/terms.pdf' does not exist"),
        ("include::partials$a.adoc[]", "MissingFile", "no family 'partials'. Did you mean"),
        ("include::admn:partial$a.adoc[]", "MissingFile", "no module 'admn'. Did you mean"),
        ("include::../../../README.adoc[]", "MissingFile", "Antora does not take 'README.adoc'"),
        ("include::partial$../../../README.adoc[]", "MissingFile", "does not exist"),
        ("image::admin:a.png[A]", "MissingFile", "modules/admin/images/a.png"),
        ("image::https://example.org/a.png[A,xref=gone.adoc]", "BrokenXref", "no page 'gone.adoc'"),
        ("xref:server::a.adoc[]", "OtherComponent", "lacks the component 'server'"),
        ("xref:2@index.adoc[]", "OtherComponent", "lacks version '2' of 'shop'"),
        ("include::server::partial$a.adoc[]", "OtherComponent", "Add its folder"),
        ("image::server::a.png[A]", "OtherComponent", "[antora-addresses]"),
    ],
)
def test_one_finding_at_the_cause(shop, text, rule, words):
    (finding,) = said(shop.write({f"{PAGES}/index.adoc": f"= Shop\n\n{text}\n"}))
    assert finding.startswith(f"{PAGES}/index.adoc:3 References.{rule} ")
    assert words in finding


@pytest.mark.parametrize(
    ("aliases", "words"),
    [
        ("admin:install.adoc", "already given at modules/admin/pages/setup.adoc:2"),
        ("admin:setup.adoc", "names the page modules/admin/pages/setup.adoc"),
        ("old.adoc, index.adoc", "names the page itself"),
        ("partial$a.adoc", "is no page's ID"),
        ("..@..:..:a.adoc", "is no page's ID"),
    ],
)
def test_a_clash_of_aliases_is_one_finding(shop, aliases, words):
    shop.write({f"{PAGES}/index.adoc": f"= Shop\n:page-aliases: {aliases}\n"})
    (finding,) = said(shop)
    assert finding.startswith(f"{PAGES}/index.adoc:2 ")
    assert words in finding


@pytest.mark.parametrize(
    ("descriptor", "message"),
    [
        ("name: shop\nversion: [1\n", "antora.yml:2: not valid YAML"),
        ("name: shop\nversion: \x01\n", "antora.yml:2: not valid YAML"),
        ("", "antora.yml:1: expected keys"),
        ("version: '1'\n", "antora.yml:1: the component has no 'name'"),
        ("version: ~\nname: ../shop\n", "antora.yml:2: 'name' becomes one folder"),
        ("name: a\nversion: false\n", "antora.yml:2: 'version' cannot be false"),
        ("name: a\nversion: ~\nname: b\n", "antora.yml:3: the key 'name' is given twice"),
        ("name: a\nversion: ~\nnav: nav.adoc\n", "antora.yml:3: 'nav' must be a list"),
        ("name: a\nversion: ~\nasciidoc: [a]\n", "antora.yml:3: 'asciidoc' must hold keys"),
        ("name: a\nversion:\n  v(: a\n", "antora.yml:3: a pattern in 'version'"),
    ],
)
def test_a_broken_descriptor_is_one_message(shop, descriptor, message):
    with pytest.raises(DocweirError) as raised:
        shop.write({"antora.yml": descriptor}).lint()
    assert str(raised.value).startswith(message)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_what_the_descriptor_names_must_exist(shop, line_end):
    lines = [
        "\ufeffname: café",
        "version: ~",
        "start_page: setup.adoc",
        "nav:",
        "- modules/nav.adoc",
    ]
    start, nav = shop.write({"antora.yml": line_end.join(lines)}).lint("References")
    assert (start.line, start.column, start.rule) == (3, 13, "References.BrokenXref")
    assert (nav.line, nav.column, nav.rule) == (5, 3, "References.MissingFile")


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ('antora = ["modules"]', "that folder has no antora.yml"),
        ('antora = ["."]\nsource = "modules"', "outside 'source'"),
        ('antora = ["."]\n[antora-addresses]\na = "example.org"', "must start with http"),
    ],
)
def test_wrong_settings(shop, settings, words):
    with pytest.raises(DocweirError, match=words):
        shop.write({"docweir.toml": settings}).open()


def test_navigation_is_checked_but_may_list_what_a_variant_excludes(shop):
    settings = 'antora = ["."]\n[variants.a]\n[variants.b]\nexclude = ["modules/admin/**"]\n'
    nav = "* xref:admin:setup.adoc#keys[Keys]\n* xref:gone.adoc[]\n"
    (finding,) = shop.write({"docweir.toml": settings, "modules/ROOT/nav.adoc": nav}).lint()
    assert (finding.path, finding.line, finding.variants) == (
        "modules/ROOT/nav.adoc",
        2,
        ("a", "b"),
    )


def test_conditions_may_test_what_antora_sets(shop):
    descriptor = COMPONENT["antora.yml"] + "asciidoc:\n  attributes:\n    beta: ''\n"
    page = "= Shop\n\nifdef::beta+page-component-version-is-latest[New.]\n"
    shop.with_variants('antora = ["."]')
    assert said(shop.write({"antora.yml": descriptor, f"{PAGES}/index.adoc": page})) == []


def test_a_workspace_follows_the_descriptor(shop):
    workspace = Workspace.open(shop.write({f"{PAGES}/index.adoc": "= On {port}\n"}).root)
    assert [finding.rule for finding in workspace.findings()] == ["Attributes.Undefined"]
    changed = COMPONENT["antora.yml"].replace("'1'", "'2'")
    workspace.update("antora.yml", changed + "asciidoc: {attributes: {port: 80}}\n")
    assert workspace.findings() == []


def test_a_loop_of_linked_folders_ends(shop):
    (shop.root / PAGES / "again").symlink_to("../../admin/pages")
    (shop.root / "modules/admin/pages/back").symlink_to("../../ROOT/pages")
    names = {page.name.removeprefix("shop/1/") for page in shop.open().all_pages}
    assert names == {"index", "again/setup", "admin/setup", "admin/back/index"}


def test_the_order_of_versions():
    ordered = ["1.9", "v1.10-beta.2", "1.10-beta.10", "1.10", "2", "dev", "main", ""]
    versions = [SimpleNamespace(version=v, is_prerelease=False) for v in sorted(ordered)]
    assert [own.version for own in newest_first(versions)] == ordered[::-1]


@pytest.mark.parametrize("versions", [("2024-10", "2025.1"), ("1-beta", "2"), ("Next", "main")])
@pytest.mark.parametrize("folders", ["ab", "ba"])
def test_the_latest_version_is_antoras(project, versions, folders):
    for folder, version in zip(folders, versions, strict=True):
        project.write({f"{folder}/antora.yml": f"name: shop\nversion: '{version}'\n"})
    layout = project.write({"docweir.toml": 'antora = ["a", "b"]'}).open().layout
    assert layout.latest["shop"].version == versions[0]


def test_other_spellings_of_keys_and_data_among_the_attributes(shop):
    more = "start-page: admin:setup.adoc\nDisplay-Version: One\n"
    more += "asciidoc:\n  attributes:\n    menu: {a: 1}\n    sizes: [1, b]\n"
    page = "= Shop\n\nIn {page-component-display-version}: {sizes}.\n"
    shop.write({"antora.yml": COMPONENT["antora.yml"] + more, f"{PAGES}/index.adoc": page})
    layout = shop.open().layout
    assert layout.start_page(layout.components[0]) == "shop/1/admin/setup"
    assert "In One: 1,b." in Workspace.open(shop.root).show(f"{PAGES}/index.adoc", "default")


@pytest.mark.parametrize(
    ("given", "version"), [("'2.0'", "2.0"), ("~", ""), ("{'m*': dev}", "dev")]
)
def test_a_version_that_the_playbook_gives(shop, given, version):
    descriptor = "name: shop\nnav: [modules/ROOT/nav.adoc]\n"
    (finding,) = shop.write({"antora.yml": descriptor}).lint()
    assert (finding.rule, finding.severity) == ("Structure.Descriptor", "warning")
    shop.write({"site/www.yml": "content:\n  sources:\n  - url: ./..\n"})
    with pytest.raises(DocweirError, match="yml:1: the component has no 'version'"):
        shop.lint()
    shop.write({"site/www.yml": f"content:\n  sources:\n  - url: ./..\n    version: {given}\n"})
    assert (shop.open().layout.components[0].version, shop.lint()) == (version, [])


def test_a_number_that_loses_a_digit(shop):
    attributes = "asciidoc:\n  attributes: {a: 2.0, b: 2.5, c: '2.0', d: 3}\n"
    found = shop.write({"antora.yml": f"name: shop\nversion: 1.10\n{attributes}"}).lint("Structure")
    assert [(f.line, f.severity, f.message.split()[-3]) for f in found] == [
        (2, "warning", "'1.10',"),
        (4, "warning", "'2.0',"),
    ]


def test_the_branch_is_known_or_git_says_why_not(shop, monkeypatch, tmp_path_factory):
    def version():
        return shop.open().layout.components[0].version

    shop.write({"antora.yml": "name: shop\nversion: true\n"})
    identity = "-c user.name=a -c user.email=a@example.org"
    for command in ("init -q -b v1.0", f"{identity} commit -qm A --allow-empty", "tag v1.0"):
        subprocess.run(["git", *command.split()], cwd=shop.root, check=True)
    assert version() == "v1.0"
    with monkeypatch.context() as patch:
        patch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        with pytest.raises(DocweirError, match=r"yml:2: .* git says: detected dubious ownership"):
            version()
    apart = (shop.root / ".git").rename(tmp_path_factory.mktemp("apart") / "git")
    monkeypatch.setenv("GIT_DIR", str(apart))
    assert version() == "v1.0"


def test_the_aliases_of_an_included_page_are_its_own(shop):
    page = "= Shop\n\ninclude::admin:page$setup.adoc[leveloffset=+1]\n"
    assert shop.write({f"{PAGES}/index.adoc": page}).lint() == []


@pytest.mark.parametrize(
    ("branch", "version"),
    [("main", "dev"), ("v12.3.x", "12.3"), ("feature/new", "new"), ("other", "other")],
)
def test_a_version_from_the_branch(branch, version):
    versions = {"main": "dev", "v(?<v>+({0..9}).+({0..9})).x": "$<v>", "feature/(*)": "$1"}
    assert version_of_branch(branch, versions) == version


def test_a_variant_publishes_only_its_own(shop):
    settings = """
        antora = ["."]
        [antora-addresses]
        server = "https://example.org/server/{version}"
        "*" = "https://example.org/all/{component}"
        [variants.free]
        exclude = ["modules/admin/**"]
    """
    page = """= Shop

xref:server:admin:a.adoc#b[One] xref:2@server::a.adoc[two] xref:cloud::attachment$a.zip[three]

image::server::a.png[A]

ifdef::paid[]
xref:attachment$secret-prices.txt[Prices] image:secret.svg[Panel]
endif::[]
"""
    nav = "* <b>A & B</b>\n** xref:index.adoc[]\n* Secret\n** xref:admin:setup.adoc[Secret]\n"
    files = {
        "docweir.toml": settings,
        f"{PAGES}/index.adoc": page,
        "modules/ROOT/nav.adoc": nav,
        "modules/ROOT/attachments/secret-prices.txt": "1\n",
        "modules/ROOT/images/secret.svg": "<svg/>\n",
        "modules/admin/attachments/secret-keys.txt": "2\n",
    }
    assert shop.write(files).lint("References.Other", "References.Broken") == []
    build(shop, "--no-lint")
    assert "secret" not in everything_in(shop.root / "_build/html/free")
    html = shop.read("_build/html/free/shop/1/index.html")
    for address in (
        "server/latest/admin/a.html#b",
        "server/2/a.html",
        "all/cloud/_attachments/a.zip",
        "server/latest/_images/a.png",
    ):
        assert f'="https://example.org/{address}"' in html
    assert "&lt;b&gt;A &amp; B&lt;/b&gt;" in html


def test_the_merge_base_has_the_versions_of_todays_branch(shop):
    def git(*arguments):
        identity = ("-c", "user.name=a", "-c", "user.email=a@example.org")
        subprocess.run(["git", *identity, *arguments], cwd=shop.root, check=True)

    page = "= Shop\n\nVersion {page-version}, from {page-origin-url}.\n"
    shop.write({"antora.yml": "name: shop\nversion: true\n", f"{PAGES}/index.adoc": page})
    git("init", "-q", "-b", "release/2")
    git("remote", "add", "origin", "https://name:secret@example.org/shop.git")
    git("add", ".")
    git("commit", "-qm", "Start")
    shown = Workspace.open(shop.root).show(f"{PAGES}/index.adoc", "default")
    assert "Version release-2, from https://example.org/shop.git." in shown
    assert shop.findings("--since", "HEAD") == []
    (shop.root / "modules/admin/pages/setup.adoc").rename(shop.root / f"{PAGES}/setup.adoc")
    assert {f["rule"] for f in shop.findings("--since", "HEAD")} == {"References.LostAnchor"}
    aliases = ":page-aliases: admin:setup.adoc, admin:install.adoc"
    shop.write({f"{PAGES}/setup.adoc": f"= Set up\n{aliases}\n\n[#keys]\n== Keys\n"})
    assert shop.findings("--since", "HEAD") == []


def test_an_attachment_may_have_the_suffix_of_a_page(shop):
    links = "xref:attachment$a.adoc[A] <<admin:attachment$b.md#top,B>>"
    shop.write({f"{PAGES}/index.adoc": f"= Shop\n\n{links}\n"})
    shop.write({"modules/ROOT/attachments/a.adoc": "A", "modules/admin/attachments/b.md": "B"})
    build(shop)
    page = shop.read("_build/html/default/shop/1/index.html")
    assert 'href="_attachments/a.adoc"' in page
    assert 'href="admin/_attachments/b.md#top"' in page
    assert shop.read("_build/html/default/shop/1/_attachments/a.adoc") == "A"


@pytest.mark.parametrize("format", ["epub", "pdf"])
def test_a_book_links_to_attachments_in_the_site_or_not_at_all(shop, format):
    links = "xref:attachment$a b.txt[A] link:{attachmentsdir}/c.txt[C]"
    links += "\n\nimage::dot.png[Dot,xref=attachment$c.txt]"
    settings = 'antora = ["."]\n[variants.web]\nsite = "https://example.org/d"\n[variants.bare]\n'
    shop.write({f"{PAGES}/index.adoc": f"= Shop\n\n{links}\n", "docweir.toml": settings})
    shop.write({f"modules/ROOT/attachments/{name}": "" for name in ("a b.txt", "c.txt")})
    shop.write({"modules/ROOT/images/dot.png": PNG})
    build(shop, "--format", format)

    def addresses(variant):
        folder = shop.root / "_build" / format / variant
        if format == "epub":
            return re.findall(r'href="([^"]*\.txt)"', (folder / "shop/1/index.xhtml").read_text())
        pages = PdfReader(folder / "shop/1.pdf").pages
        actions = (a.get_object().get("/A", {}) for p in pages for a in p.get("/Annots", ()))
        return [action["/URI"] for action in actions if "/URI" in action]

    base = "https://example.org/d/shop/1/_attachments"
    assert addresses("web") == [f"{base}/a%20b.txt", f"{base}/c.txt", f"{base}/c.txt"]
    assert addresses("bare") == []


@pytest.mark.parametrize(
    ("entries", "shown"),
    [
        ("a@: Given", "Page"),
        ("b@: Given", "Page Given"),
        ("a!: ''", "{a}"),
        ("'!a': '@'", "Page"),
        ("Up: Given, b: '{Up}'", "Page Given"),
        ("c: ~, a: '{c}'", "{a}"),
        ("a: 1e3, b: 0x1F", "1000 31"),
        ("a: 1_000, b: .50", "1000 0.5"),
    ],
)
def test_the_forms_of_an_attribute(shop, entries, shown):
    descriptor = f"{COMPONENT['antora.yml']}asciidoc:\n  attributes: {{{entries}}}\n"
    page = "= Shop\n:a: Page\n\nIt is {a}\nifdef::b[{b}]\nhere.\n"
    shop.write({"antora.yml": descriptor, f"{PAGES}/index.adoc": page})
    text = Workspace.open(shop.root).show(f"{PAGES}/index.adoc", "default")
    assert f"It is {shown} here." in " ".join(text.split())
