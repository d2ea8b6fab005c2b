"""The sample pages, linted and built by plain Sphinx, each in one run."""

import pytest

from conftest import Folder
from rst.samples import OTHER_FILES, PAGES, REJECTED, marked, unmarked
from sites import rst, sphinx_build

RULES = ("Structure", "References", "Conditionals", "Attributes.Undefined")


def project_of(root, save=str):
    pages = {name: save(unmarked(text)) for name, text in PAGES.items()}
    return Folder(root).write({**pages, **OTHER_FILES, "index.rst": rst("Index")})


@pytest.fixture(scope="module")
def findings(tmp_path_factory):
    return project_of(tmp_path_factory.mktemp("pages")).lint(*RULES)


@pytest.mark.parametrize("name", PAGES)
def test_lint_reports_the_marked_places_and_no_others(findings, name):
    own = [finding for finding in findings if finding.path == name]
    found = [(finding.rule.partition(".")[2], finding.line, finding.column) for finding in own]
    assert found == marked(PAGES[name]), [finding.message for finding in own]


def test_sphinx_warns_about_the_rejected_pages_and_no_others(tmp_path):
    options = ("-C", "-D", "html_theme=basic", "-D", "html_use_index=0")
    warnings = sphinx_build(project_of(tmp_path), *options, ".", "_build").stderr.splitlines()
    named = {name: [line for line in warnings if f"/{name}" in line] for name in PAGES}
    assert [name for name in REJECTED if not named[name]] == []
    assert [lines for name, lines in named.items() if lines and name not in REJECTED] == []


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", " \t\n").rstrip(),
    ],
    ids=["byte order mark and CRLF", "trailing spaces and no last newline"],
)
def test_the_way_a_file_is_saved_changes_no_finding(findings, tmp_path, save):
    def essence(found):
        return [(f.path, f.line, f.column, f.rule, f.message) for f in found]

    assert essence(project_of(tmp_path, save).lint(*RULES)) == essence(findings)
