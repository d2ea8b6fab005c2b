"""The commands from end to end, with what Windows lacks taken away. CI also runs this there."""

import ntpath
import os
import subprocess
import sys

from docweir.source.paths import relative

# No fork and no links, and standard output as Windows sets it up.
AS_ON_WINDOWS = """
import os, sys
for name in ("fork", "symlink"):
    vars(os).pop(name, None)
sys.stdout.reconfigure(encoding="cp1252", newline="\\r\\n")
from docweir.cli import main
main()
"""
FILES = {
    "conf.py": 'project = "Café"\n',
    "index.rst": "Home\r\n====\r\n\r\n.. toctree::\r\n\r\n   guide\r\n",
    "guide.adoc": "= Guide\r\n\r\nFruit, e.g. apples.\r\n\r\ninclude::parts/_a.adoc[]\r\n",
    "parts/_a.adoc": "Pets → cats, i.e. these.\n\nimage::parts/a.svg[Cat]\n",
    "parts/a.svg": "<svg/>",
}


def run(project, *arguments):
    command = [sys.executable, "-c", AS_ON_WINDOWS, *arguments]
    return subprocess.run(command, cwd=project.root, capture_output=True, check=False)


def test_a_patch_has_each_files_own_line_ends(project):
    patch = run(project.write(FILES), "lint", "--diff").stdout.decode()
    assert "+++ b/guide.adoc\n" in patch
    assert "\n+Fruit, for example, apples.\r\n \r\n" in patch
    assert "+++ b/parts/_a.adoc\n" in patch
    assert "\n+Pets → cats, that is, these.\n \n" in patch


def test_fix_and_then_lint_and_build(project):
    assert run(project.write(FILES), "lint", "--fix").returncode == 0
    assert "Fruit, for example, apples.\r\n" in project.read("guide.adoc")
    build = run(project, "build")
    assert build.returncode == 0, build.stderr
    assert "Pets → cats" in project.read("_build/html/default/guide.html")
    assert project.read("_build/html/default/_images/a.svg") == "<svg/>"


def test_a_path_on_another_drive_stays_absolute(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(os, "path", ntpath)
        windows.setattr(os, "sep", "\\")
        paths = [relative(path, "D:\\docs") for path in ("D:\\docs\\a\\b.adoc", "C:\\out\\a")]
    assert paths == ["a/b.adoc", "C:/out/a"]
