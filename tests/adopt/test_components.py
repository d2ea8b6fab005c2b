"""`docweir init` in a repository of Antora components."""

import tomllib

import pytest

from docweir.adopt import as_toml, propose
from docweir.adopt.antora import find_components, used_playbook
from docweir.errors import DocweirError

PAGE = (
    """\
= {product}

ifdef::page-component-version-is-latest[This is new.]
"""
    + 10 * "\nifdef::community[Ask in the forum.]\nifdef::enterprise[Open a case.]\n"
)
REPOSITORY = {
    "README.adoc": "= Shop\n",
    "docs/antora.yml": "name: shop\nversion: ~\nasciidoc:\n  attributes:\n    community: true\n",
    "docs/modules/ROOT/pages/index.adoc": PAGE,
    "server/docs/antora.yml": "name: server\nversion: '2'\n",
    "server/docs/modules/ROOT/pages/index.adoc": "= Server of {site-title}\n",
    "tests/sample/antora.yml": "name: sample\nversion: ~\n",
    "tests/sample/modules/ROOT/pages/index.adoc": "= Sample\n",
    "ansible/site.yml": "- hosts: all\n",
}
PLAYBOOK = """\
site: {title: Shop Docs}
content:
  sources:
    - {url: .., start_paths: "docs, */docs"}
asciidoc:
  attributes: {product: Larkspur, hide-uri-scheme: '@', data-uri: ~, community: ''}
  extensions: ['@asciidoctor/tabs', ./lib/cards.js]
"""


def test_components_and_the_playbooks_attributes(project):
    proposal = propose(project.write({**REPOSITORY, "site/antora-playbook.yml": PLAYBOOK}).root)
    settings = tomllib.loads(as_toml(proposal))
    assert settings["antora"] == ["docs", "server/docs"]
    assert settings["attributes"] == {
        "site-title": "Shop Docs",
        "product": "Larkspur",
        "hide-uri-scheme": "@",
        "data-uri": False,
    }
    assert settings["variants"] == {
        "community": {"attributes": {"community": ""}},
        "enterprise": {"attributes": {"enterprise": "", "community": False}},
    }
    assert any(note.endswith("antora-playbook.yml: ./lib/cards.js.") for note in proposal.notes)
    assert project.write({"docweir.toml": as_toml(proposal)}).lint() == []


def test_without_a_playbook_test_data_is_left_out(project):
    proposal = propose(project.write(REPOSITORY).root)
    assert proposal.layout.antora == ["docs", "server/docs"]
    assert any("tests/sample" in note for note in proposal.notes)


def test_a_broken_descriptor_is_named(project):
    with pytest.raises(DocweirError, match=r"^docs/antora\.yml:1: the component has no 'name'"):
        propose(project.write({**REPOSITORY, "docs/antora.yml": "version: ~\n"}).root)


ONE = "asciidoc: {attributes: {n: 2}}"


def components(*folders):
    return {
        path: text
        for folder in folders
        for path, text in {
            f"{folder}/antora.yml": f"name: {folder.replace('/', '-')}\nversion: ~\n",
            f"{folder}/modules/ROOT/pages/index.adoc": "= Page\n",
        }.items()
    }


def proposed(project, files):
    proposal = propose(project.write(files).root)
    return tomllib.loads(as_toml(proposal)), " ".join(proposal.notes)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("publish.yml", f"content: {{sources: [{{url: ., start_path: a}}]}}\n{ONE}"),
        ("ci/w.yaml", f"content: {{sources: [{{url: ./.., start-path: /a/}}]}}\n{ONE}"),
        ("x.json", f"// A\n{{content: {{sources: [{{url:'.', start_path:'a'}},]}}, {ONE}}}"),
        (
            "x.toml",
            "[[content.sources]]\nurl = '.'\nstart_path = 'a'\n[asciidoc.attributes]\nn = 2",
        ),
    ],
)
def test_a_playbook_is_known_by_its_keys(project, name, text):
    other = {"site.yml": "content:\n  sources: [a, b]\n", "b.json": '{"content": "sources" x'}
    settings, _ = proposed(project, {**components("a", "b"), **other, name: text})
    assert (settings["antora"], settings["attributes"]) == (["a"], {"n": "2"})


FOLDERS = ["docs/a", "docs/a/deep", "docs/b", "docs/old", "docs/v1", "docs/v12"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("start_paths: docs/*, !docs/old", "a b v1 v12"),
        ("start_paths: docs/{a,b}", "a b"),
        ("start_paths: docs/{b,v*}, docs/*/deep", "a/deep b v1 v12"),
        ("start_paths: ['docs/v{1..9}', docs/old/]", "old v1"),
        ("start_paths: docs/v+({0..9}), !*2", "v1"),
        ("start_paths: docs/*, !docs/{old,v*}, docs/v1", "a b v1"),
        ("<<: {start_path: docs/b}", "b"),
        ("start_path: docs/a\n  - {url: ., branches: v1.x, start_path: docs/old}", "a"),
        ("start_path: docs/a\n  - {url: 'https://example.org/x.git', start_path: docs/b}", "a"),
    ],
)
def test_start_paths(project, source, expected):
    playbook = f"content:\n  sources:\n  - url: .\n    branches: HEAD\n    {source}\n"
    settings, _ = proposed(project, {**components(*FOLDERS), "p.yml": playbook})
    assert sorted(settings["antora"]) == [f"docs/{name}" for name in expected.split()]


def test_merged_soft_and_unset_attributes(project):
    playbook = """\
content: {sources: [{url: ., start_path: a}]}
asciidoc:
  attributes:
    edition: Own
    <<: [{edition: Merged, vendor: First}, {vendor: Second}]
    product@: Acme
    list: [a, 1.0]
    sectanchors: false
    beta: false
    draft!: ''
"""
    settings, _ = proposed(project, {**components("a"), "p.yml": playbook})
    assert settings["attributes"] == {
        "edition": "Own",
        "vendor": "First",
        "product": "Acme@",
        "list": "a,1",
        "sectanchors": False,
        "draft": False,
    }


def test_the_publishing_playbook_is_preferred_to_a_previews(project):
    def playbook(title, url, branches):
        source = {"url": url, "start_path": "a", "branches": branches}
        return f"site: {{title: {title}}}\ncontent: {{sources: [{source}]}}\n"

    files = {**components("a", "b"), "site.yml": playbook("Local Preview", ".", "HEAD")}
    assert "site-title" not in proposed(project, files)[0].get("attributes", {})
    remote = f"https://example.org/acme/{project.root.name}.git"
    files |= {
        "local.yml": playbook("Mine", ".", "HEAD"),
        "www.yml": playbook("Shop", remote, "main, v2"),
    }
    settings, notes = proposed(project, files)
    assert (settings["antora"], settings["attributes"]) == (["a"], {"site-title": "Shop"})
    assert "www.yml also publishes other branches or tags: v2." in notes


def test_the_playbook_of_a_recorded_call(project):
    first = project.write(components("a", "b")).open()
    text = "content: {sources: [{url: ., start_path: b}]}\nasciidoc: {attributes: {x: 1, y: 2}}"
    used = used_playbook(first, "made.yml", text, {"y": "3", "z": None})
    found = find_components(first, [], [used])
    assert (found.antora, found.attributes) == (["b"], {"x": "1", "y": "3", "z": None})


@pytest.mark.parametrize(
    "text",
    [
        b"content: {sources: [{url: \xff}]}",
        "content: &a {sources: [*a]}",
        "content: {sources: [{url: ., <<: 1}]}",
        "content: {sources: [{url: [a]}]}",
        'content: {sources: [{url: "a\\0"}]}',
        "content: {sources: [{url: ., start_paths: 'a{(', branches: 1}]}\nasciidoc: [a]\nsite: 1",
    ],
)
def test_a_broken_playbook_does_not_stop_it(project, text):
    assert proposed(project, {**components("a"), "site.yml": text})[0]["antora"] == ["a"]


def test_a_playbook_that_does_not_parse_is_named(project):
    broken = PLAYBOOK.replace("  sources", "\tsources")
    proposal = propose(project.write({**REPOSITORY, "site/publish.yml": broken}).root)
    [note] = [note for note in proposal.notes if "If this is a playbook" in note]
    assert "site/publish.yml:3" in note
