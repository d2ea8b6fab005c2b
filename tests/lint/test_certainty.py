"""An error is certain: what is a guess, or reaches no reader, is a warning at most."""

import pytest

from docweir.checks import Occurrence
from docweir.lint.rules import RuleSet
from docweir.model import new_problem
from docweir.source import Span
from repositories import Repository

BOOKS = 'books = ["guide.adoc"]\nother-conditions = ["never"]\n'
BAD = "Bring fruit, e.g. pears.\n"


def levels(project, files, settings=""):
    findings = project.write({"docweir.toml": BOOKS + settings, **files}).lint()
    return [(f.path, f.rule, f.severity) for f in findings if f.severity != "suggestion"]


def test_a_file_that_no_book_reaches_gets_warnings(project):
    assert levels(project, {"guide.adoc": f"= G\n\n{BAD}", "old.adoc": f"{BAD}\nendif::[]\n"}) == [
        ("guide.adoc", "House.Latinisms", "error"),
        ("old.adoc", "House.Latinisms", "warning"),
        ("old.adoc", "Conditionals.Unbalanced", "warning"),
    ]


def test_a_branch_that_no_variant_shows_gets_warnings(project):
    files = {"guide.adoc": f"= G\n\nifdef::never[]\n{BAD}endif::[]\n"}
    assert levels(project, files) == [("guide.adoc", "House.Latinisms", "warning")]


def test_a_hidden_branch_that_never_ends_is_an_error(project):
    files = {"guide.adoc": "= G\n\nifdef::never[]\nOne.\nEndif::[]\n\nTwo.\n"}
    assert levels(project, files) == [("guide.adoc", "Conditionals.Malformed", "error")]


def test_a_published_file_is_not_blamed_for_how_an_unused_one_includes_it(project):
    files = {
        "guide.adoc": "= G\n\ninclude::part.adoc[]\n",
        "old.adoc": ":old:\n\ninclude::part.adoc[]\n",
        "part.adoc": f"ifdef::old[]\n{BAD}endif::[]\n",
    }
    assert {severity for _, _, severity in levels(project, files)} == {"warning"}


@pytest.mark.parametrize(
    ("settings", "severity"),
    [
        ("", "warning"),
        ('"Structure.Markup" = "error"', "error"),
        ('"Structure.Markup.StrayBacktick" = "error"', "error"),
        ('"Structure.Markup.StrayBracket" = "error"', "warning"),
        ('"Structure.Markup" = "suggestion"', "suggestion"),
    ],
)
def test_only_the_settings_make_an_error_of_a_guess(project, monkeypatch, settings, severity):
    guess = new_problem("StrayBacktick", Span("guide.adoc", 0, 1), "Mend it.").uncertain()
    monkeypatch.setattr(RuleSet, "check_project", lambda *_: [Occurrence(guess, ["default"])])
    project.write({"docweir.toml": f"[rules]\n{settings}\n", "guide.adoc": "= G\n"})
    assert [finding.severity for finding in project.lint()] == [severity]


def test_a_warning_that_becomes_an_error_is_new(tmp_path):
    files = {"docweir.toml": BOOKS, "guide.adoc": "= G\n", "old.adoc": BAD}
    repo = Repository(tmp_path / "repo").branch(files)
    repo.write({"guide.adoc": "= G\n\ninclude::old.adoc[]\n"})
    assert repo.new() == [("old.adoc", 1, "House.Latinisms")]
