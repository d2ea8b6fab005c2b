"""When the agent is asked again."""

import sys

import pytest

from docweir import Workspace
from docweir.project import answer
from sites import rst

PAGE = rst("Home", "|kiln|")
DEFINE = "rst_prolog = '.. |kiln| replace:: Kiln' if {} else ''\n"
# What conf.py tests, the files that it starts with, and those that make the test true.
CHANGES = {
    "a file": ("open('on').read()", {"on": ""}, {"on": "1"}),
    "a new file": ("os.path.exists('on')", {}, {"on": ""}),
    "a new file, by pathlib": ("pathlib.Path('on').is_file()", {}, {"on": ""}),
    "a folder": ("glob.glob('on/*.txt')", {"on/a": ""}, {"on/b.txt": ""}),
    "a module": ("__import__('on').ON", {"on.py": "ON = 0"}, {"on.py": "ON = 1"}),
    "a program": (
        f"subprocess.call([{sys.executable!r}, 'on.py'])",
        {"on.py": ""},
        {"on.py": "exit(1)"},
    ),
    "a variable": ("os.getenv('KILN_IS_ON')", {}, {}),
}
IMPORTS = "import glob, os, pathlib, subprocess, sys\nsys.path.insert(0, os.getcwd())\n"


@pytest.fixture
def questions(monkeypatch):
    asked, ask = [], answer.ask

    def counted(*arguments, **options):
        asked.append(options["starts_sphinx"])
        return ask(*arguments, **options)

    monkeypatch.setattr(answer, "ask", counted)
    return asked


def count(project, **options):
    return len(Workspace.open(project.root, **options).findings())


@pytest.mark.parametrize(("test", "before", "after"), CHANGES.values(), ids=CHANGES)
def test_it_holds_until_an_input_changes(project, questions, monkeypatch, test, before, after):
    project.write({"conf.py": IMPORTS + DEFINE.format(test), "index.rst": PAGE, **before})
    assert (count(project), count(project), sum(questions)) == (1, 1, 1)
    project.write(after)
    if not after:
        monkeypatch.setenv("KILN_IS_ON", "1")
    assert (count(project), sum(questions)) == (0, 2)


def test_editing_a_page_does_not_start_sphinx_again(project, questions):
    project.write({"conf.py": "def setup(app): pass", "index.rst": PAGE})
    assert count(project) == 1
    assert (count(project.write({"index.rst": rst("Home")})), questions) == (0, [True])
    assert (count(project, use_cache=False), questions) == (0, [True, True])


def test_installing_an_extension_is_noticed(project, tmp_path):
    packages = tmp_path / "site-packages"
    packages.mkdir()
    conf = f"import sys\nsys.path.append({str(packages)!r})\nextensions = ['kiln']\n"
    assert count(project.write({"conf.py": conf, "index.rst": rst("Home", ".. glazing::")})) == 0
    (packages / "kiln.py").write_text("def setup(app): pass")
    assert count(project) == 1


def test_a_page_that_conf_py_writes_is_written_again(project):
    conf = "open('made.inc', 'w').write('Text.')"
    project.write({"conf.py": conf, "index.rst": rst("Home", ".. include:: made.inc")})
    assert count(project) == 0
    (project.root / "made.inc").unlink()
    assert count(project) == 0
