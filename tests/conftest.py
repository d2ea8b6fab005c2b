"""Fixtures that every test can use."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from docweir import parallel
from docweir.lint import lint
from docweir.project import Project
from docweir.settings import load_settings

HOW_TO_GET = {
    "antora": "npm install antora @asciidoctor/tabs, and put node_modules/.bin on PATH",
    "node": "micromamba install -c conda-forge nodejs",
    "chromium": "install Chromium with your system's package manager",
    "dot": "install Graphviz with your system's package manager",
    "epubcheck": "install EPUBCheck with your system's package manager",
    "mpicc": "micromamba install -c conda-forge openmpi",
    "ucx_info": "micromamba install -c conda-forge ucx",
}
TWO_VARIANTS = """\
[variants.upstream]
attributes = { upstream = "" }

[variants.downstream]
attributes = { downstream = "", edition = "pro" }
"""


def pytest_runtest_setup(item):
    for marker in item.iter_markers("needs"):
        for program in marker.args:
            if not shutil.which(program):
                how = HOW_TO_GET.get(program, f"micromamba install -c conda-forge {program}")
                pytest.skip(f"needs {program} on PATH: {how}")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and os.environ.get("DOCWEIR_NO_SKIPS") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"skipped, although DOCWEIR_NO_SKIPS is set: {report.longrepr}"
    return report


class Folder:
    """A documentation project on disk, and docweir run in it as a user runs it."""

    COMMAND = (sys.executable, "-m", "docweir")

    def __init__(self, root):
        self.root = root
        root.mkdir(parents=True, exist_ok=True)

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def with_variants(self, settings=""):
        """Write settings with the variants upstream and downstream, after these top-level keys."""
        return self.write({"docweir.toml": f"{settings}\n{TWO_VARIANTS}"})

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def run(self, *arguments, **options):
        options = {"cwd": self.root, "timeout": 300, **options}
        command = [*self.COMMAND, *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, check=False, **options)

    def open(self):
        return Project(load_settings(start=self.root))

    def lint(self, *rules, **options):
        """Lint in this process. With rule names or their beginnings, only those findings."""
        findings = lint(self.open(), **{"use_cache": False, **options})
        return [f for f in findings if not rules or f.rule.startswith(rules)]

    def places(self, *rules):
        return [f"{f.path}:{f.line}:{f.column} {f.rule}" for f in self.lint(*rules)]

    def findings(self, *arguments):
        run = self.run("lint", "--format", "json", *arguments)
        assert run.returncode in (0, 1), run.stderr
        assert "Traceback" not in run.stderr, run.stderr
        return json.loads(run.stdout)


@pytest.fixture
def in_forks(monkeypatch):
    """Call it to have forks do all the work that can be shared out, however little there is."""
    share_out = parallel.share_out

    def in_another_process(count, work, jobs):
        def own_share(numbers, is_parent):
            return work(iter(()) if is_parent else (n for n in numbers if n < count), is_parent)

        return share_out(max(count, 2), own_share, 2)

    def start():
        monkeypatch.setattr(parallel, "share_out", in_another_process)

    return start


@pytest.fixture
def project(tmp_path):
    return Folder(tmp_path / "project")
