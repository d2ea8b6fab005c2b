"""Patterns, grammars and addresses, whose signs only look like markup."""

import pytest


def messages(project, text):
    settings = 'styles = []\nbooks = ["guide.adoc"]\n'
    project.write({"docweir.toml": settings, "guide.adoc": f"= Guide\n\n{text}\n"})
    return [finding.message for finding in project.lint("Structure.", "Content.GarbledCode")]


@pytest.mark.parametrize(
    "text",
    [
        "The default is //localhost:8080 here.",
        "You need not escape [ inside a list.",
        "Write `Map< _key [, key]*_ >` for it.",
        "The list [one, two, three +]+ ends there.",
        "|===\n|Zone |2 nodes*\n|===\n\n*_Assuming three copies._",
    ],
)
def test_notation_is_quiet(project, text):
    assert messages(project, text) == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("It matches [-+]?[0-9]+ only.", "lose the plus signs"),
        ("It matches [+-]?[0-9]+ only.", "lose the plus signs"),
        ("|===\n|Zone |*2 nodes*\n|===\n\n*Assuming three copies.", "no partner"),
        ("It matches [ 0-9 ] +( e [ -+ ] ) only.", "lose the plus signs"),
        ("Start it. //TODO: say how", "A comment must"),
        ("See [the list of +names+ here.", "no partner"),
    ],
)
def test_the_cause_is_named(project, text, words):
    (message,) = messages(project, text)
    assert words in message
