"""A project's own pins, installed over the libraries that docweir needs."""

import os
import tomllib
from importlib.metadata import version
from pathlib import Path

import pytest

from docweir import libraries


@pytest.mark.parametrize("command", ["lint", "build"])
def test_older_libraries_get_one_line(project, tmp_path, command):
    for module, number in (("sphinx", "7.4.7"), ("docutils", "0.21.2")):
        (tmp_path / module).mkdir()
        (tmp_path / module / "__init__.py").write_text(f'"""Old."""\n__version__ = "{number}"\n')
    paths = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    project.write({"index.rst": "Home\n====\n"})

    run = project.run(command, env={**os.environ, "PYTHONPATH": paths})

    (line,) = run.stderr.splitlines()
    assert (run.returncode, run.stdout) == (2, "")
    assert "has Sphinx 7.4.7 and docutils 0.21.2, but docweir needs Sphinx>=9.0" in line
    assert "Install docweir apart" in line and "'python'" in line


@pytest.mark.parametrize("name", libraries.BOUNDS)
def test_the_bounds_are_those_of_the_package_and_the_version_is_found(name):
    package = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    module, lowest, limit = libraries.BOUNDS[name]
    assert f"{name}>={lowest},<{limit}" in package["project"]["dependencies"]
    found = libraries._version(module)
    assert found and version(name).startswith(found)
