"""`init` proposes nothing that the team's own tools would not do."""

import os
import tomllib

import pytest

from docweir.adopt import as_toml, propose
from docweir.adopt.recording import interpret, record_calls


@pytest.mark.parametrize("is_there", [True, False])
def test_spelling_needs_the_vocabulary(project, is_there):
    files = {
        ".vale.ini": "StylesPath = s\nVocab = Ours\n[*]\nBasedOnStyles = Vale, Own\n",
        "s/Own/Words.yml": "extends: spelling\nmessage: No.\n",
        f"s/config/vocabularies/{'Ours' if is_there else 'Other'}/accept.txt": "Sluice\n",
        "a.adoc": "= A\n\nText.\n",
    }
    proposal = propose(project.write(files).root)
    rules = tomllib.loads(as_toml(proposal))["rules"]
    off = {rule for rule, level in rules.items() if level == "off"}
    assert off == (set() if is_there else {"Vale.Spelling", "Own.Words"})
    assert ("Spelling is turned off" in " ".join(proposal.notes)) != is_there


def test_an_edition_turns_its_alternative_off(project):
    pair = "".join(f"ifeval::[{{{n}}}==true]\nFor {n}.\nendif::[]\n" for n in ("free", "paid"))
    files = {"index.adoc": "= A\n:free: true\n:paid: false\n\n" + f"{pair}\nBoth.\n\n" * 10}
    variants = tomllib.loads(as_toml(propose(project.write(files).root)))["variants"]
    assert [own["attributes"] for own in variants.values()] == [
        {"paid": "false"},
        {"paid": "true", "free": "false"},
    ]


@pytest.mark.skipif(os.name == "nt", reason="the commands are for a POSIX shell")
def test_an_empty_value_is_no_part_of_a_name(project):
    root = project.write({"a.adoc": "= A\n\n{build} {kind}\n"}).root
    editions = [("free", ""), ("paid", ""), ("paid", "cloud")]
    commands = [f"asciidoctor -a build={build} -a kind={kind} a.adoc" for build, kind in editions]
    recorded = interpret(root, record_calls(root, commands, 60))
    assert list(recorded.variants) == ["free", "paid", "paid-cloud"]
