"""A request to stop, while many files are written, leaves all of them as they were."""

import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.posix

# The command, which sends itself the signal while its third file is still a temporary one.
STOPPED = """
import os, signal, sys
from docweir.cli import main

number, fsync, calls = int(sys.argv.pop(1)), os.fsync, []
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_IGN if "NOHUP" in os.environ else signal.SIG_DFL)

def stopping(descriptor):
    calls.append(descriptor)
    if len(calls) in (3, 5):  # The second comes while the first is being undone.
        os.kill(os.getpid(), number)
    fsync(descriptor)

os.fsync = stopping
main()
"""
FILES = {
    "docweir.toml": 'styles = ["House"]\n[attributes]\nproduct = "Acme"\n',
    "tip.adoc": ":_mod-docs-content-type: SNIPPET\n\nA tip.\n",
    **{
        f"book{n}.adoc": "= Book\n\nGet {product}, e.g. the the tool.\n\ninclude::tip.adoc[]\n"
        for n in range(6)
    },
}


def stopped(project, number, *command):
    arguments = [sys.executable, "-c", STOPPED, str(int(number)), *command]
    run = subprocess.run(arguments, cwd=project.root, capture_output=True, text=True, timeout=120)
    assert "Traceback" not in run.stderr
    files = (path for path in project.root.iterdir() if path.name != ".docweir-cache")
    return run.returncode, {path.name: path.read_text() for path in files}


@pytest.mark.parametrize(
    ("name", "command", "status"),
    [
        ("SIGINT", ("rename", "attribute", "product", "name"), 130),
        ("SIGTERM", ("rename", "attribute", "product", "name"), 130),
        ("SIGHUP", ("move", "tip.adoc", "tips/tip.adoc"), 130),
        ("SIGTERM", ("lint", "--fix"), -signal.SIGTERM),
    ],
)
def test_no_file_changes_and_no_temporary_file_stays(project, name, command, status):
    assert stopped(project.write(FILES), signal.Signals[name], *command) == (status, FILES)


def test_under_nohup_the_work_is_finished(project, monkeypatch):
    monkeypatch.setenv("NOHUP", "1")
    command = "rename", "attribute", "product", "name"
    renamed = {path: text.replace("product", "name") for path, text in FILES.items()}
    assert stopped(project.write(FILES), signal.SIGHUP, *command) == (0, renamed)
