"""The pages in pages/*.txt, linted and built by plain Sphinx, each in one run."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from conftest import Folder
from sites import PNG

MARKER = re.compile(r"«(\w+)»")
HEAD = ":orphan:\n\nPage\n====\n\n"
OTHER_FILES = {
    "conf.py": "html_theme = 'basic'\nhtml_use_index = False\n",
    "index.rst": "Index\n=====\n",
    "other.rst": HEAD + "See [Lamport94]_.\n\n.. [Lamport94] The manual.\n",
    "part.inc": "Part\n----\n\nText.\n",
    "sample.py": "class Shape:\n    def area(self):\n        return 0\n# end\n",
    "latin.txt": "Café au lait.\n".encode("latin-1"),
    "logo.png": PNG,
}


def pages(group):
    parts = re.split(
        r"^%% (.+)\n", (Path(__file__).parent / f"pages/{group}.txt").read_text("utf-8"), flags=re.M
    )
    return {
        name.lower().replace(" ", "-") + ".rst": HEAD + text
        for name, text in zip(parts[1::2], parts[2::2], strict=True)
    }


REJECTED = pages("rejected")
PAGES = REJECTED | pages("misread") | pages("accepted")


def marked(text):
    for number, line in enumerate(text.split("\n"), 1):
        for marker in MARKER.finditer(line):
            yield marker[1], number, len(MARKER.sub("", line[: marker.start()])) + 1


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    files = {name: MARKER.sub("", text) for name, text in PAGES.items()}
    return Folder(tmp_path_factory.mktemp("pages")).write(files | OTHER_FILES)


@pytest.fixture(scope="module")
def findings(folder):
    return folder.lint("Structure", "References", "Conditionals", "Attributes.Undefined")


@pytest.fixture(scope="module")
def warnings(folder):
    command = [sys.executable, "-m", "sphinx", "-q", "--no-color", ".", "_build"]
    run = subprocess.run(command, cwd=folder.root, capture_output=True, text=True, check=True)
    return run.stderr.splitlines()


@pytest.mark.parametrize("name", PAGES)
def test_lint_reports_the_marked_places_and_no_others(findings, name):
    own = [finding for finding in findings if finding.path == name]
    found = [(finding.rule.partition(".")[2], finding.line, finding.column) for finding in own]
    assert found == list(marked(PAGES[name])), [finding.message for finding in own]


def test_sphinx_warns_about_the_rejected_pages_and_no_others(warnings):
    named = {name: [line for line in warnings if f"/{name}" in line] for name in PAGES}
    assert [name for name in REJECTED if not named[name]] == []
    assert [lines for name, lines in named.items() if lines and name not in REJECTED] == []
