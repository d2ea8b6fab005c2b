"""What an Antora site has from outside the repository causes no errors."""

import pytest

from docweir.adopt import as_toml, propose

PAGE = "modules/ROOT/pages/index.adoc"
DESCRIPTOR = "name: shop\nversion: ~\nasciidoc: {attributes: {product: Shop}}\n"
PLAYBOOK = "site: {title: Shop}\ncontent:\n  sources:\n  - url: .\n"
REMOTE = "  - url: https://example.org/server.git\n"
TEXT = """\
= {product}

Ask {url-forum}/new[the forum] or link:{url-chat}[the chat], on {site-title}.
See xref:server::install.adoc[], xref:{api-version}@api::index.adoc[] and xref:cli:run.adoc[].

image::{url-images}/logo.png[Logo]
"""


def adopted(project, files):
    """Return the rules of the errors and warnings that init's settings leave."""
    proposal = propose(project.write({"antora.yml": DESCRIPTOR, PAGE: TEXT, **files}).root)
    found = project.write({"docweir.toml": as_toml(proposal)}).lint()
    return sorted(f.rule.partition(".")[2] for f in found if f.reaches("warning"))


@pytest.mark.parametrize("files", [{}, {"preview.yml": PLAYBOOK}])
def test_the_sites_playbook_is_in_another_repository(project, files):
    assert adopted(project, files) == []


def test_slips_stay_errors(project):
    slips = "\nOn {prodcut}: xref:gone.adoc[], xref:server:install.adoc[] and xref:admn:a.adoc[].\n"
    files = {PAGE: TEXT + slips, "modules/admin/pages/a.adoc": "= A\n"}
    assert adopted(project, files) == [*["BrokenXref"] * 3, "Undefined"]


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("", {"BrokenXref", "OtherComponent", "Undefined"}),
        (REMOTE, {"Undefined"}),
        (REMOTE + "antora: {extensions: [./lib/latest]}", set()),
    ],
)
def test_a_playbook_here_tells_what_else_the_site_has(project, more, expected):
    files = {"site.yml": PLAYBOOK + more, "lib/latest.js": "asciidoc.attributes[name] = value"}
    assert set(adopted(project, files)) == expected


def test_attributes_from_another_components_partial(project):
    page = "= Shop\ninclude::common::partial$attributes.adoc[]\n\nAsk {team}.\n"
    assert adopted(project, {"site.yml": PLAYBOOK + REMOTE, PAGE: page}) == []


def test_what_a_collector_may_add(project):
    descriptor = f"{DESCRIPTOR}nav: [modules/api/nav.adoc]\next: {{collector: {{run: make}}}}\n"
    page = (
        "= Shop {built-at}\n\ninclude::partial$options.adoc[]\n\nSee xref:api:index.adoc[], "
        "xref:attachment$api/index.html[the API] and xref:gone.adoc[].\n"
    )
    files = {"antora.yml": descriptor, "site.yml": PLAYBOOK, PAGE: page}
    assert adopted(project, files) == ["BrokenXref"]


def test_without_settings_an_unknown_attribute_may_be_the_playbooks(project):
    project.write({"antora.yml": DESCRIPTOR, PAGE: "= Shop\n\nAsk {team} about {prodcut}.\n"})
    assert [finding.severity for finding in project.lint()] == ["warning", "error"]


@pytest.mark.parametrize(
    ("more", "expected"),
    [("", ["OtherComponent", "Undefined"]), ("asciidoc: {attributes: {allow-uri-read: ''}}", [])],
)
def test_an_include_that_antora_may_fetch(project, more, expected):
    page = "= Shop\n\ninclude::https://example.org/a.adoc[]\n\nAsk {team}, as <<there>> says.\n"
    assert adopted(project, {"site.yml": PLAYBOOK + more, PAGE: page}) == expected


def with_references(*targets):
    links = " ".join(f"<<{target},here>>" for target in targets)
    return {PAGE: f"= Shop\n\nSee {links}\n\n== Back up\n\nText.\n\n== Set up\n\nText.\n"}


@pytest.mark.parametrize("style", ["{}-up", "{}_up", "_{}-up", "_{}_up"])
def test_the_style_of_ids_is_read_from_the_references(project, style):
    files = with_references(*map(style.format, ("back", "set", "gone")))
    assert adopted(project, files) == ["BrokenXref"]


@pytest.mark.parametrize(
    ("targets", "dead"), [(["back-up", "gone"], 2), (["back-up", "set-up", *["_set_up"] * 2], 2)]
)
def test_a_few_references_in_another_style_are_slips(project, targets, dead):
    assert adopted(project, with_references(*targets)) == ["BrokenXref"] * dead
    assert "idprefix" not in (project.root / "docweir.toml").read_text("utf-8")


def test_nothing_is_inferred_beside_the_real_playbook(project):
    files = {"site.yml": PLAYBOOK, **with_references("back-up", "set-up")}
    files[PAGE] += "\nPress btn:[Save].\n"
    assert adopted(project, files) == ["BrokenXref", "BrokenXref", "Markup"]


@pytest.mark.parametrize(("header", "expected"), [("", []), (":experimental:\n", ["Markup"])])
def test_ui_macros_are_on_unless_pages_turn_them_on_themselves(project, header, expected):
    other = f"= Keys\n{header}\nPress kbd:[F1].\n"
    files = {PAGE: "= Shop\n\nPress btn:[Save].\n", "modules/ROOT/pages/keys.adoc": other}
    assert adopted(project, files) == expected


def test_links_to_other_modules_say_nothing_of_the_style_of_ids(project):
    files = with_references("_back_up")
    files[PAGE] += "\nSee xref:cli:run.adoc[], xref:cli:stop.adoc[] and xref:api:index.adoc[].\n"
    assert adopted(project, files) == []
    assert "idprefix" not in (project.root / "docweir.toml").read_text("utf-8")


@pytest.mark.parametrize(
    ("more", "pages", "dead"),
    [(REMOTE, {}, 0), ("", {}, 2), (REMOTE, {"modules/demos/pages/a.adoc": "= A\n"}, 2)],
)
def test_a_module_that_has_only_its_navigation_here(project, more, pages, dead):
    files = {
        "antora.yml": f"{DESCRIPTOR}nav: [modules/demos/nav.adoc]\n",
        "site.yml": PLAYBOOK + more,
        "modules/demos/nav.adoc": "* xref:index.adoc[Demos]\n",
        PAGE: "= Shop\n\nSee xref:demos:index.adoc[].\n",
    }
    assert adopted(project, files | pages) == ["BrokenXref"] * dead
