"""`docweir init` in a repository of Antora components."""

import tomllib

import pytest

from docweir.adopt import as_toml, propose
from docweir.errors import DocweirError

PAGE = """\
= {product}

ifdef::community[Ask in the forum.]
ifdef::enterprise[Open a case.]
ifdef::page-component-version-is-latest[This is new.]
"""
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
