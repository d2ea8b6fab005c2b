"""The named checks of Structure.Markup: their examples, and switching them one by one."""

import ast
import json
import re
from pathlib import Path

import pytest

from docweir import formats
from docweir.checks import Occurrence
from docweir.checks.markup import default_level, read_checks
from docweir.errors import DocweirError
from docweir.lint.insert_suppression import suppression
from docweir.lint.rules import RuleSet
from docweir.model import full_name, new_problem
from docweir.source import Span
from docweir.workspace import Workspace

CHECKS = read_checks()
PAGES = {"asciidoc": "guide.adoc", "rst": "index.rst", "markdown": "index.md"}
SETTINGS = 'styles = []\nmarkdown = true\nbooks = ["*.adoc"]\n'
each_example = pytest.mark.parametrize(
    ("name", "language"), [(name, key) for name, check in CHECKS.items() for key in check.examples]
)
EXAMPLES_OF_GUESSES = ("BlockInLine", "MalformedAnchor", "StrayUnderscore")
TWO_SLIPS = "Set `replicas to two.\n\nIt reports:\n* Fan speed\n* Heat\n"
BACKTICK, BLANK = "Structure.Markup.StrayBacktick", "Structure.Markup.MissingBlankLine"


def found(project, text, rules="", language="asciidoc", files=(), page=""):
    settings = SETTINGS if language == "asciidoc" else SETTINGS.partition("books")[0]
    project.write({"docweir.toml": f"{settings}[rules]\n{rules}", page or PAGES[language]: text})
    return [(full_name(f), f.severity) for f in project.write(dict(files)).lint()]


@each_example
def test_the_bad_example_gives_just_its_check_and_the_good_one_nothing(project, name, language):
    example, files = CHECKS[name].examples[language], CHECKS[name].files
    ((check, severity),) = found(project, example.bad, "", language, files, CHECKS[name].page)
    is_guess = language == "asciidoc" and name.rpartition(".")[2] in EXAMPLES_OF_GUESSES
    assert (check, severity) == (name, "warning" if is_guess else default_level(name))
    assert found(project, example.good, "", language, files, CHECKS[name].page) == []


def parser_nodes():
    for path in Path(formats.__file__).parent.rglob("*.py"):
        yield from ((path, node) for node in ast.walk(ast.parse(path.read_text("utf-8"))))


def test_the_parsers_name_exactly_the_checks_that_are_described():
    nodes = [node for _, node in parser_nodes()]
    strings = {n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)}
    classes = {node.name for node in nodes if isinstance(node, ast.ClassDef)}
    named = {s for s in strings - classes if re.fullmatch(r"(?:[A-Z][a-z]+){2,}", s)} - {"AsciiDoc"}
    assert named == {name.rpartition(".")[2] for name in CHECKS}


def test_no_parser_reports_the_rule_without_a_check():
    """The rule's own name may only be compared with, or listed among others."""
    for path, node in parser_nodes():
        for child in ast.iter_child_nodes(node):
            is_named = getattr(child, "attr", None) == "MARKUP"
            if is_named or getattr(child, "value", None) == "Structure.Markup":
                assert isinstance(node, ast.Tuple | ast.Compare), f"{path}:{child.lineno}"


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("", [(BACKTICK, "error"), (BLANK, "error")]),
        (f'"{BACKTICK}" = "off"', [(BLANK, "error")]),
        (f'{BACKTICK} = "off"', [(BLANK, "error")]),
        (f'"{BACKTICK}" = "suggestion"', [(BACKTICK, "suggestion"), (BLANK, "error")]),
        ('"Structure.Markup" = "warning"', [(BACKTICK, "warning"), (BLANK, "warning")]),
        ('"Structure.Markup" = "off"', []),
        (f'"Structure.Markup" = "off"\n"{BLANK}" = "warning"', [(BLANK, "warning")]),
    ],
)
def test_a_check_takes_its_own_level_or_else_the_rules(project, rules, expected):
    assert found(project, TWO_SLIPS, rules) == expected


def test_a_changed_level_is_not_lost_in_the_cache(project):
    found(project, TWO_SLIPS)
    assert len(project.lint(use_cache=True)) == 2
    found(project, TWO_SLIPS, f'"{BACKTICK}" = "off"')
    assert [f.check for f in project.lint(use_cache=True)] == ["MissingBlankLine"]


def test_an_unknown_check_is_refused_with_the_nearest(project):
    with pytest.raises(DocweirError, match=f"Did you mean '{BACKTICK}'"):
        found(project, TWO_SLIPS, '"Structure.Markup.StrayBacktik" = "off"')


@pytest.mark.parametrize(
    ("comments", "left"),
    [
        ([f"off {BACKTICK}"], [BLANK]),
        (["off Markup.StrayBacktick"], [BLANK]),
        ([f"next {BACKTICK}: they are meant"], [BLANK]),
        ([f"next {BLANK}"], [BACKTICK, BLANK]),
        (["off Structure.Markup"], []),
        (["off Structure.Markup", f"on {BLANK}"], [BLANK]),
        ([f"off {BACKTICK}", f"on {BACKTICK}"], [BACKTICK, BLANK]),
        ([f"off {BACKTICK}", "on Structure.Markup"], [BACKTICK, BLANK]),
    ],
)
@pytest.mark.parametrize(("language", "marker"), [("asciidoc", "//"), ("rst", "..")])
def test_comments_name_a_check(project, comments, left, language, marker):
    text = "".join(f"{marker} docweir: {comment}\n\n" for comment in comments) + TWO_SLIPS
    assert [name for name, _ in found(project, text, language=language)] == left


@pytest.mark.parametrize(
    ("comment", "rules"), [("", f'"{BACKTICK}" = "off"'), (f"// docweir: off {BACKTICK}\n", "")]
)
def test_no_other_check_takes_the_place_of_one_that_is_off(project, monkeypatch, comment, rules):
    span = Span("guide.adoc", len(comment), len(comment) + 3)
    problems = [new_problem(name, span, "Mend it.") for name in ("StrayBacktick", "StrayBracket")]
    monkeypatch.setattr(RuleSet, "check_project", lambda *_: [Occurrence(p, ()) for p in problems])
    assert found(project, f"{comment.replace('off', 'on ')}Set it.\n") == [(BACKTICK, "error")]
    assert found(project, f"{comment}Set it.\n", rules) == []


def test_the_reports_name_the_check(project):
    found(project, TWO_SLIPS)
    first = project.findings()[0]
    assert (first["rule"], first["check"]) == ("Structure.Markup", "StrayBacktick")
    (run,) = json.loads(project.run("lint", "--format", "sarif").stdout)["runs"]
    assert run["results"][0]["ruleId"] == "Structure.Markup"
    assert run["results"][0]["properties"]["check"] == "StrayBacktick"
    assert f" {BACKTICK} " in project.run("lint", "--statistics").stdout
    (row,) = project.findings("--statistics")
    assert (row["count"], row["checks"]) == (2, {"StrayBacktick": 1, "MissingBlankLine": 1})
    assert "Bad in Markdown:" in project.run("rules", BACKTICK).stdout


def test_the_editors_comment_suppresses_only_the_check(project):
    found(project, TWO_SLIPS)
    result = Workspace.open(project.root, use_cache=False).lint()
    assert suppression(result.survey, result.findings[0]).text == f"// docweir: next {BACKTICK}\n"
