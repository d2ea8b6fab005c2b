"""The build runs in a copy, and each way to start a converter reaches its recorder."""

import os
import shlex
import signal
import subprocess
import sys
import time
import venv

import psutil
import pytest

from docweir.adopt.recording.run import record_calls
from docweir.errors import DocweirError
from repositories import Repository

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the commands are for a POSIX shell")

PYTHON = shlex.quote(sys.executable)
BOOKS = {"src/a.adoc": "= A\n", "src/deep/b.adoc": "= B\n"}
SPHINX = {"docs/conf.py": "project = 'Loom'\n", "docs/index.rst": "Home\n====\n"}
PLAYBOOK = {"site.yml": "content:\n  sources:\n  - url: .\noutput:\n  dir: ./public\n"}
QUIET_NPM = "update-notifier=false\nlogs-max=0\n"


def calls(project, *commands, limit=60):
    return record_calls(project.root, commands, limit)


def snapshot(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in paths}


def script(project, name, text):
    project.write({name: text})
    (project.root / name).chmod(0o755)


def is_running(pid):
    for _ in range(100):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return False
        except psutil.NoSuchProcess:
            return False
        time.sleep(0.05)
    return True


@pytest.mark.needs("asciidoctor")
@pytest.mark.parametrize(
    "options",
    [
        "src/a.adoc",
        "-o out/x.html src/a.adoc",
        "src/a.adoc -Dout --out-file=in/x.html",
        "-R src -D out '**/*.adoc'",
        "-qn -B src --dest out 'src/{a,deep/b}.adoc' -o x.html",
        "-B src -o x.html src/deep/b.adoc",
        "-b docbook5 -D out src/a.adoc",
        "-a outfilesuffix=.htm -a linkcss -a stylesdir=css -D out src/a.adoc",
        "-o - src/a.adoc",
        "-o x.html - < src/a.adoc",
    ],
)
def test_the_recorder_makes_the_files_that_asciidoctor_does(project, tmp_path_factory, options):
    listing = tmp_path_factory.mktemp("listing") / "files"
    command = f"asciidoctor {options} && find . -type f | sort > {listing}"
    calls(project.write(BOOKS), command)
    recorded = listing.read_text()
    subprocess.run(command, shell=True, cwd=project.root, check=True, capture_output=True)
    assert recorded == listing.read_text()


@pytest.mark.needs("make")
def test_make_builds_again_in_parallel_and_in_other_folders(project):
    makefile = "all: a.html deep/b.html\n%.html: %.adoc\n\tasciidoctor -a x=$* $<\n"
    project.write({**BOOKS, "src/Makefile": makefile}).write({"src/a.html": "Up to date."})
    found = calls(project, "asciidoctor -V && asciidoctor-pdf --version && make -j2 -C src")
    assert sorted(call.attributes["x"] for call in found) == ["a", "deep/b"]
    assert {call.source for call in found} == {str(project.root / name) for name in BOOKS}


@pytest.mark.parametrize(
    "command",
    [
        "bundle exec asciidoctor src/a.adoc",
        "npx --yes -p @antora/cli@3 -p @antora/site-generator antora site && cp -r public/_ x",
        "npx antora@3.1 generate --fetch --to-dir out site.yml && cp out/index.html x",
        "sphinx-build -M latexpdf docs out -W && cp out/latex/loom.pdf x",
        "sphinx-build -j auto -b dirhtml --keep-going docs out && cp -r out/_static x",
        f"{PYTHON} -m sphinx -M html docs out && cp out/html/index.html x",
        f'{PYTHON} -c \'from sphinx.cmd.build import main; main(["docs", "out"])\'',
        pytest.param("npm run --offline build", marks=pytest.mark.needs("npm")),
        pytest.param("node_modules/.bin/antora site.yml", marks=pytest.mark.needs("node")),
        pytest.param("bin/asciidoctor src/a.adoc", marks=pytest.mark.needs("ruby")),
    ],
)
def test_each_way_to_start_a_converter(project, command):
    package = '{"scripts": {"build": "antora site.yml"}}'
    project.write({**BOOKS, **SPHINX, **PLAYBOOK, "package.json": package, ".npmrc": QUIET_NPM})
    script(project, "node_modules/.bin/antora", "#!/usr/bin/env node\nprocess.exit(9)\n")
    script(project, "bin/asciidoctor", "#!/usr/bin/env ruby\nexit 9\n")
    assert len(calls(project, command)) == 1


def test_a_wrapper_that_clears_the_environment_as_tox_does(project):
    wrapper = "import subprocess, sys\n"
    wrapper += "subprocess.run([sys.executable, '-m', 'sphinx', '-tpro', 'docs', 'o'], env={})\n"
    project.write({**SPHINX, "tasks.py": wrapper})
    assert [call.attributes for call in calls(project, f"{PYTHON} tasks.py")] == [{"pro": ""}]


@pytest.mark.parametrize(
    "command",
    [
        "PYTHONPATH=src .venv/bin/sphinx-build docs out",
        ".venv/bin/python -m sphinx docs out",
        ". .venv/bin/activate && touch $VIRTUAL_ENV/new && sphinx-build docs out",
    ],
)
def test_an_environment_in_the_project_is_used_in_the_copy(project, command):
    venv.create(project.write(SPHINX).root / ".venv", symlinks=True)
    script(project, ".venv/bin/sphinx-build", f"#!{project.root}/.venv/bin/python\nexit(9)\n")
    before = snapshot(project.root)
    [call] = calls(project, command)
    assert call.python == str(project.root / ".venv/bin/python")
    assert snapshot(project.root) == before


def test_nothing_leads_back_to_the_real_tree(tmp_path, monkeypatch):
    main = Repository(tmp_path / "main").commit(BOOKS)
    main.git("tag", "v2.5")
    main.git("worktree", "add", "-b", "work", tmp_path / "work")
    project = Repository(tmp_path / "work")
    Repository(tmp_path / "www").write({"a.html": "Published."})
    links = {"full": project.root / "src", "round": "../work/src", "up": "..", "dist": "../www"}
    for name, target in links.items():
        (project.root / name).symlink_to(target)
    script(project, "clean.sh", f"#!/bin/sh\nrm {project.root}/src/deep/b.adoc\n")
    monkeypatch.setenv("GIT_DIR", str(main.root / ".git"))
    monkeypatch.setenv("SOURCES", str(project.root / "src"))
    before = snapshot(tmp_path / "main"), snapshot(tmp_path / "www"), project.read("src/a.adoc")
    [call, *_] = calls(
        project,
        f"set -e; {project.root}/clean.sh; mkdir -p up/work; touch up/work/new; git tag new;"
        "for f in full round $SOURCES; do echo x >> $f/a.adoc; done; git add -A;"
        "asciidoctor -a v=$(git tag -l 'v*') -a b=$(git branch --show-current) -D dist src/a.adoc;"
        f"asciidoctor -D {tmp_path}/www src/a.adoc; asciidoctor -D {tmp_path}/new/in src/a.adoc",
    )
    assert call.attributes == {"v": "v2.5", "b": "work"}
    after = snapshot(tmp_path / "main"), snapshot(tmp_path / "www"), project.read("src/a.adoc")
    assert after == before
    assert (project.root / "src/deep/b.adoc").exists()
    assert not (project.root / "new").exists()
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("asciidoctor src/a.adoc; seq 100; exit 3", ["exit status 3", "ends:\n  86\n", "100"]),
        ("asciidoctor nope.adoc", ["input file nope.adoc is missing"]),
        ("sphinx-build --version; sphinx-build -M help a b", ["built nothing with", "make html"]),
        ("read answer", ["exit status 1", "It printed nothing."]),
    ],
)
def test_a_command_that_records_nothing_is_an_error(project, command, words):
    with pytest.raises(DocweirError, match="Nothing was written") as error:
        calls(project.write(BOOKS), "asciidoctor src/a.adoc", command)
    assert all(word in str(error.value) for word in words), error.value


def daemon(pid_file):
    """A command that leaves a process behind, in a session of its own."""
    code = "import subprocess as s; print(s.Popen(['sleep', '99'], start_new_session=True).pid)"
    return f"{PYTHON} -c {shlex.quote(code)} > {pid_file}.new; mv {pid_file}.new {pid_file}"


def test_what_the_build_leaves_running_is_ended(project, tmp_path_factory):
    pid = tmp_path_factory.mktemp("pid") / "pid"
    calls(project.write(BOOKS), f"{daemon(pid)}; asciidoctor src/a.adoc")
    assert not is_running(int(pid.read_text()))


def test_the_time_limit_ends_every_process(project):
    with pytest.raises(DocweirError, match="did not end within 1 s") as error:
        calls(project, "sleep 99 & echo $!; wait", limit=1)
    assert not is_running(int(str(error.value).split()[-1]))


def test_ending_docweir_ends_the_build(project, tmp_path_factory):
    pid = tmp_path_factory.mktemp("pid") / "pid"
    command = [*project.COMMAND, "init", "--from", f"{daemon(pid)}; sleep 99"]
    with subprocess.Popen(command, cwd=project.write(BOOKS).root) as process:
        while not pid.exists() and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGTERM)
    assert not is_running(int(pid.read_text()))
    assert not (project.root / "docweir.toml").exists()
