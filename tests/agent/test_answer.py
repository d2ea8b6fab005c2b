"""What lint makes of the agent's answer."""

import sys
import venv

import pytest

from docweir import limits
from docweir.errors import DocweirError
from docweir.formats.rst_myst.extensions import KNOWN_EXTENSIONS, extensions_of, look_up
from docweir.formats.rst_myst.roles import KNOWN_ROLES
from repositories import Repository
from sites import rst

SETUP = "def setup(app): pass\n"
UNKNOWN = rst("Home", ".. glazing:: blue")
GENERATOR = """\
from pathlib import Path
def write(app):
    Path(app.srcdir, "made.rst").write_text({!r})
def setup(app):
    app.connect("builder-inited", write)
"""


def checks(project):
    return [f.check or f.rule for f in project.lint("References", "Structure.Markup")]


def conf_of(project):
    opened = project.open()
    return opened.conf(opened.settings.variant("default"))


def test_a_plain_project_has_what_sphinx_would_tell_without_starting_it(project):
    conf = f"extensions = {sorted(KNOWN_EXTENSIONS)}\n"
    plain = conf_of(project.write({"conf.py": conf}))
    asked = conf_of(project.write({"conf.py": conf + SETUP}))
    assert plain.is_complete and asked.is_complete
    assert asked.directives and not plain.directives
    assert plain.myst == asked.myst
    ours, real = extensions_of(plain), extensions_of(asked)
    for one, other in ((ours.directives, real.directives), (ours.roles, real.roles)):
        assert [name for name in other if not look_up(name, one, "py")] == []
    assert [name for name in ours.directives if not look_up(name, real.directives, "py")] == []
    assert [name for name in ours.roles - KNOWN_ROLES if name not in real.roles] == []


@pytest.mark.parametrize("conf", ["", SETUP])
def test_names_are_looked_up_as_sphinx_does(project, conf):
    text = """\
:cpp:func:`a` :py:ref:`b` :std:doc:`index` :red:`c` :PEP:`8`

.. std:option:: -v

.. default-domain:: c

.. macro:: KILN

:macro:`KILN` :c:fnuc:`fire`

.. c:fnuction:: void fire()
"""
    project.write({"conf.py": conf, "index.rst": rst("Home", text)})
    project.write({"a.rst": rst("A", ".. role:: red")})
    messages = [finding.message for finding in project.lint("Structure.Markup")]
    assert [message.rpartition(" ")[2] for message in messages] == ["'c:func'?", "'c:function'?"]


def test_an_extension_that_conf_py_does_without_may_add_anything(project):
    conf = "try:\n    import kiln_spelling\nexcept ImportError:\n    pass\n"
    assert checks(project.write({"conf.py": conf, "index.rst": UNKNOWN})) == []


@pytest.mark.parametrize("command", ["init", "lint"])
def test_a_module_that_conf_py_does_without_is_named(project, command):
    conf = "try:\n    import kiln_spelling\nexcept ImportError:\n    pass\n"
    project.write({"conf.py": conf, "index.rst": UNKNOWN})
    if command == "lint":
        project.write({"docweir.toml": "styles = []"})
    assert "kiln_spelling" in str(project.run(command))


def test_what_pythons_own_modules_do_without_is_not_missing(project):
    project.write({"conf.py": "import mimetypes, uuid, zoneinfo\n", "index.rst": UNKNOWN})
    assert checks(project) != []


def test_the_named_environment_too_may_lack_an_optional_extension(project):
    python = project.root / "own-python"
    python.write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    conf = "import importlib\ntry:\n    importlib.import_module('kiln')\nexcept ImportError: pass\n"
    project.write({"docweir.toml": 'python = "./own-python"', "index.rst": UNKNOWN})
    assert checks(project.write({"conf.py": conf})) == []
    assert checks(project.write({"conf.py": ""})) != []


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("raise ValueError('cracked')", "conf.py failed (ValueError: cracked)"),
        ("app.connect('builder-inited', lambda app: 1 / 0)", "conf.py failed (ZeroDivisionError"),
        ("app.connect('source-read', lambda *_: 1 / 0)", "conf.py failed (ZeroDivisionError"),
        ("import os; os._exit(3)", "Sphinx failed (it ended its process, with status 3)"),
    ],
)
def test_lint_goes_on_where_an_extension_fails(project, body, cause):
    project.write({"conf.py": f"def setup(app):\n    {body}\n", "index.rst": UNKNOWN})
    run = project.run("lint")
    assert run.returncode == 0
    assert run.stderr.count(cause) == 1


def test_a_conf_py_that_hangs_is_stopped(project, monkeypatch):
    monkeypatch.setattr(limits, "SPHINX_SECONDS", 1)
    with pytest.raises(DocweirError, match=r"conf\.py: did not finish within 1 seconds"):
        project.write({"conf.py": "import time\ntime.sleep(600)"}).lint()


@pytest.mark.parametrize(
    ("made", "found"),
    [
        (".. _cones:\n\nCones\n=====\n\nNot pyro-glazes.\n", ["References.BrokenXref"]),
        (".. _cones:\n\nCones\n=====\n\n.. include:: more.inc\n", []),
    ],
)
def test_a_generated_page_defines_only_what_it_names_or_brings_in(project, made, found):
    page = rst("Home", ":ref:`cones` :ref:`glazes`\n\n.. toctree::\n\n   made")
    assert checks(project.write({"conf.py": GENERATOR.format(made), "index.rst": page})) == found
    assert not (project.root / "made.rst").exists()


def test_a_preview_keeps_the_generated_pages_that_its_builds_may_be_reading(project):
    opened = project.write({"conf.py": GENERATOR.format("Text.")}).open()
    opened.is_previewed = True
    assert opened.confs
    assert project.read("made.rst") == "Text."


def test_a_directive_that_makes_up_text_may_define_any_label(project):
    conf = """\
from docutils.parsers.rst import Directive
class Cones(Directive):
    def run(self):
        self.state_machine.insert_input([".. _cone-6:", "", "Hot."], "cones")
        return []
def setup(app):
    app.add_directive("cones", Cones)
"""
    page = rst("Home", ".. cones::\n\n:ref:`six <cone-6>`")
    assert checks(project.write({"conf.py": conf, "index.rst": page})) == []


def test_an_extension_that_resolves_references_may_know_any(project):
    conf = "def setup(app): app.connect('missing-reference', lambda *_: None)"
    assert checks(project.write({"conf.py": conf, "index.rst": rst("A", ":ref:`glazes`")})) == []


@pytest.mark.posix
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gone/bin/python", "there is no such program"),
        ("index.rst", "there is no such program"),
        ("script", "it is no Python 3"),
        ("binary", "it cannot be run"),
        ("bare", "it has no Sphinx"),
    ],
)
def test_a_bad_python_is_one_message(project, name, cause):
    project.write({"docweir.toml": f"python = '{name}'", "conf.py": "", "index.rst": UNKNOWN})
    project.write({"script": "#!/bin/sh\necho 1\n", "binary": b"\0"})
    for program in ("script", "binary"):
        (project.root / program).chmod(0o755)
    venv.create(project.root / "bare", symlinks=True)
    with pytest.raises(DocweirError, match=f"docweir.toml: 'python' names '{name}', but {cause}"):
        project.lint()


def test_the_variable_wins_over_the_setting(project, monkeypatch):
    project.write({"docweir.toml": "python = 'gone'", "conf.py": "", "index.rst": UNKNOWN})
    monkeypatch.setenv("DOCWEIR_PYTHON", sys.executable)
    assert checks(project) == ["UnknownDirective"]
    monkeypatch.setenv("DOCWEIR_PYTHON", "also/gone")
    with pytest.raises(DocweirError, match="DOCWEIR_PYTHON names 'also/gone'"):
        project.lint()


@pytest.mark.posix
def test_a_base_commit_uses_the_environment_of_the_working_tree(tmp_path):
    project = Repository(tmp_path)
    project.write({"docweir.toml": "python = 'gone'", ".gitignore": ".env\n"})
    project.write({".env/python": f'#!/bin/sh\nexec "{sys.executable}" "$@"\n'})
    (project.root / ".env/python").chmod(0o755)
    project.branch({"conf.py": "", "index.rst": UNKNOWN})
    project.write({"docweir.toml": "python = '.env/python'"})
    project.write({"index.rst": UNKNOWN + "\n.. firing:: slow\n"})
    assert [finding["line"] for finding in project.findings("--since", "main")] == [6]
