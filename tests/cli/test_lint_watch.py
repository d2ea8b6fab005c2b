"""`lint --watch`, as a writer uses it."""

import json
import os
import queue
import signal
import subprocess
import sys
import threading

import pytest

from docweir import Workspace
from docweir.cli import watch as watching
from docweir.cli.lint_request import LintRequest

CLEAN, FAULTY = "= A\n\nPears.\n", "= A\n\nFruit, e.g. pears.\n"
NONE, ONE = "No findings.", "1 error in 1 file. 1 can be fixed with --fix."
RULE = "extends: existence\nmessage: No.\nlevel: error\ntokens: [{}]\n"


def git(project, *arguments):
    identity = ("-c", "user.name=t", "-c", "user.email=t@example.org")
    subprocess.run(
        ["git", *identity, *arguments], cwd=project.root, check=True, capture_output=True
    )


def commit(project):
    git(project, "add", "--all")
    git(project, "commit", "--message=Step")


def save(project, name, text):
    """As most editors do: into another file, which then takes its place."""
    project.write({f"{name}~": text})
    (project.root / f"{name}~").replace(project.root / name)


class Watching:
    def __init__(self, project, arguments):
        self.process = subprocess.Popen(
            [*project.COMMAND, "lint", "--watch", *arguments],
            cwd=project.root,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            env={name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"},
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.lines = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with self.process.stdout as stream:
            for line in stream:
                self.lines.put(line)
        self.lines.put("")

    def until(self, start):
        """The output up to the next line that starts so."""
        lines = [self.lines.get(timeout=60)]
        while not lines[-1].startswith(start):
            assert lines[-1], "".join(lines)
            lines.append(self.lines.get(timeout=60))
        return "".join(lines)


@pytest.fixture
def start(project):
    started = []
    yield lambda *arguments: started.append(Watching(project, arguments)) or started[-1]
    for each in started:
        each.process.kill()
        each.process.wait()


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C is no signal there")
def test_it_reports_after_each_change_until_ctrl_c(project, start):
    project.write({"a.adoc": FAULTY})
    session = start()
    assert session.until(ONE) == project.run("lint").stdout
    save(project, "a.adoc", CLEAN)
    assert session.until(NONE) == f"{NONE}\n"
    save(project, "new/b.adoc", FAULTY)
    assert session.until(ONE).startswith("new/b.adoc:3:8: error")
    (project.root / "new").rename(project.root / "old")
    assert session.until(ONE).startswith("old/b.adoc:3:8: error")
    (project.root / "old/b.adoc").unlink()
    assert session.until(NONE) == f"{NONE}\n"
    session.process.send_signal(signal.SIGINT)
    assert (session.process.wait(60), session.lines.get(timeout=60)) == (0, "")


def test_it_takes_the_options_of_a_lint(project, start):
    only = "= A\n\nifdef::extra[]\nifdef::{}[]\nFruit, e.g. pears.\nendif::[]\nendif::[]\n"
    project.with_variants().write({"a.adoc": CLEAN, "b.adoc": FAULTY})
    session = start("a.adoc", "--variant", "upstream", "-a", "extra", "--format", "json")
    assert session.until(NONE) == "[]\nNo findings. Checked upstream.\n"
    save(project, "a.adoc", only.format("downstream"))
    session.until(NONE)
    save(project, "a.adoc", only.format("upstream"))
    [finding] = json.loads(session.until("1 error").rpartition("1 error")[0])
    assert (finding["line"], finding["variants"], bool(finding["fix"])) == (5, ["upstream"], True)


def test_it_follows_commits_and_branches(project, start):
    git(project.write({"a.adoc": FAULTY, "b.adoc": CLEAN}), "init", "--initial-branch=main")
    commit(project)
    git(project, "switch", "--create", "topic")
    session = start("--since", "HEAD")
    session.until("No new findings since HEAD.")
    save(project, "b.adoc", FAULTY)
    assert session.until("1 new error").startswith("b.adoc:3:8")
    commit(project)
    session.until("No new findings since HEAD.")
    session = start()
    session.until("2 errors")
    git(project, "switch", "main")
    session.until(ONE)


@pytest.mark.parametrize(
    ("option", "message"),
    [
        *((option, "--watch reports on") for option in ("--fix", "--diff", "--staged")),
        ("--format=sarif", "--watch reports on"),
        ("--variant=nope", "there is no variant 'nope'"),
        ("nope.adoc", "no such file or folder"),
    ],
)
def test_wrong_usage_ends_it_at_once(project, option, message):
    run = project.write({"a.adoc": CLEAN}).run("lint", "--watch", option, timeout=60)
    assert (run.returncode, message in run.stderr) == (2, True), run.stderr


@pytest.fixture
def outputs(project, monkeypatch, capsys):
    """What it prints at the start, and after each batch of saves. None is a batch without any."""

    def run(*batches):
        printed = []

        def saves(root, poll_seconds):
            for files in (None, *batches):
                yield set((project.write(files or {}) and files) or ())
                printed.append("".join(reversed(capsys.readouterr())).strip())

        monkeypatch.setattr(watching, "watch", saves)
        monkeypatch.chdir(project.root)
        watching.lint_after_each_save(LintRequest(), Workspace.open, None)
        return printed

    return run


def last_lines(printed):
    return [text.rpartition("\n")[2] for text in printed]


def test_only_a_file_that_matters_brings_a_report(project, outputs):
    project.write({"a.adoc": f"{CLEAN}\nimage::p.svg[A pear]\n"})
    saves = {"notes.txt": "A"}, None, {"p.svg": "<svg/>"}, {"b.adoc": CLEAN}, {"b.adoc": "= B\n"}
    assert last_lines(outputs(*saves)) == ["1 error in 1 file.", "", "", NONE, NONE, NONE]


def test_a_file_that_only_a_fork_has_read_brings_a_report(project, outputs, in_forks):
    project.write({"docweir.toml": '[variants.default]\nforbid = ["Acme"]\n', "p.svg": "<svg/>"})
    project.write({"a.adoc": "= A\n\nimage::p.svg[A pear]\n"})
    in_forks()
    assert outputs({"p.svg": "<svg><text>Pear</text></svg>"}) == [NONE, NONE]


def test_it_follows_the_settings_the_rules_and_conf(project, outputs):
    project.write({"a.rst": "A\n=\n\nGet |name| pears.\n", "s/Own/Fruit.yml": RULE.format("figs")})
    printed = outputs(
        {"conf.py": "rst_prolog = '.. |name| replace:: ripe'"},
        {"docweir.toml": 'styles-path = "s"\nstyles = ["Own"]\n'},
        {"s/Own/Fruit.yml": RULE.format("pears")},
    )
    assert last_lines(printed) == ["1 error in 1 file.", NONE, NONE, "1 error in 1 file."]
    assert "Own.Fruit" in printed[-1]


@pytest.mark.parametrize(
    ("name", "broken", "message"),
    [
        ("docweir.toml", "styles = [", "docweir: error: docweir.toml"),
        ("conf.py", "1 / 0", "docweir: error: conf.py:1: ZeroDivisionError"),
        ("a.rst", b"Caf\xe9.", "a.rst:1"),
    ],
)
def test_a_fault_is_told_once_and_can_be_mended(project, outputs, name, broken, message):
    project.write({"a.rst": "", name: broken})
    printed = outputs(None, {name: ""}, {name: broken}, None, {"notes.txt": "A"}, {name: ""})
    told = ["fault" if message in text else text for text in printed]
    assert told == ["fault", "", NONE, "fault", "", "", NONE]


def test_a_save_during_a_lint_brings_another_report(project, outputs, monkeypatch):
    lint, saves = Workspace.lint, [{}, {"a.adoc": FAULTY}]

    def lint_and_save(*arguments, **options):
        result = lint(*arguments, **options)
        project.write(saves.pop())
        return result

    monkeypatch.setattr(Workspace, "lint", lint_and_save)
    project.write({"a.adoc": CLEAN})
    assert last_lines(outputs(None, None)) == [NONE, ONE, ""]


def test_git_refreshing_its_index_brings_no_report(project, outputs, monkeypatch):
    project.write({".gitignore": "a.adoc\n", "a.adoc": CLEAN})
    git(project, "init")
    git(project, "add", "--force", "a.adoc")
    index = (project.root / ".git/index").read_bytes()
    assert outputs({".git/index": index}) == [NONE, ""]


def test_a_terminal_is_cleared_before_each_report(project, outputs, monkeypatch):
    project.write({"a.adoc": CLEAN})
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert [text[:4] for text in outputs({"a.adoc": FAULTY})] == ["\x1b[2J"] * 2
