"""Output is replaced whole, for all variants or for none."""

import os
import resource
import signal
import subprocess
import sys
import time

import pytest

from docweir.build import publish
from sites import build, differing, files_in, rst


@pytest.fixture
def published(project):
    project.with_variants().write({"index.rst": rst("Manual", "First edition.")})
    for name in ("upstream", "downstream"):
        project.write({f"_build/html/{name}/{file}": "old" for file in (".docweir-output", "o")})
    return project


def output(project):
    return files_in(project.root / "_build")


def folders(project):
    return {path.name for path in (project.root / "_build/html").iterdir()}


def start_build_that_hangs(project):
    started = project.root / "started"
    hang = f"lambda *_: (open({str(started)!r}, 'w').close(), __import__('time').sleep(100))"
    project.write({"conf.py": f"def setup(app):\n    app.connect('build-finished', {hang})\n"})
    command = [sys.executable, "-m", "docweir", "build", "--no-lint"]
    process = subprocess.Popen(command, cwd=project.root, stderr=subprocess.PIPE, text=True)
    while not started.exists():
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.05)
    return process


def test_a_build_replaces_the_whole_folder(published):
    run = build(published)

    assert "upstream: 1 page in _build/html/upstream" in run.stdout
    assert folders(published) == {"downstream", "upstream"}
    assert "html/upstream/o" not in output(published)
    assert "First edition." in published.read("_build/html/upstream/index.html")


def test_one_variant_leaves_the_others(published):
    build(published, "--variant", "downstream")

    assert published.read("_build/html/upstream/o") == "old"
    assert "html/downstream/index.html" in output(published)


def test_a_lint_error_publishes_nothing(published):
    before = output(published)
    published.write({"index.rst": rst("Manual", "Use a tool, e.g. this one.")})

    run = build(published, status=1)

    assert "House.Latinisms" in run.stdout
    assert output(published) == before


def test_a_warning_in_one_variant_publishes_none(published):
    before = output(published)
    body = "Text.\n\n.. only:: downstream\n\n   .. no-such-thing-anywhere::\n"
    published.write({"index.rst": ".. docweir: off\n\n" + rst("Manual", body)})

    run = build(published, status=1)

    assert 'index.rst:10: error: Unknown directive type "no-such-thing-anywhere"' in run.stderr
    assert "[downstream]" in run.stderr
    assert output(published) == before


def test_a_crash_in_an_extension_names_the_page(published):
    before = output(published)
    crash = "def setup(app):\n    app.connect('doctree-read', lambda *_: 1 / 0)\n"

    run = build(published.write({"conf.py": crash}), "--no-lint", status=1)

    assert "the page 'index': ZeroDivisionError: division by zero (at conf.py:2)" in run.stderr
    assert output(published) == before


def test_a_failed_first_build_leaves_no_folder(project):
    build(project.write({"a.rst": b"caf\xe9"}), "--no-lint", status=2)

    assert not (project.root / "_build").exists()


@pytest.mark.parametrize("file", ["default/notes.txt", "default", "default/.git/HEAD"])
def test_a_folder_that_docweir_did_not_write_stays(project, file):
    project.write({"index.rst": rst("Manual"), f"site/{file}": "mine"})

    run = build(project, "--out", "site", status=2)

    assert "will not replace it" in run.stderr
    assert files_in(project.root / "site") == {file: b"mine"}


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupted_build_leaves_the_earlier_output(published, number):
    before = output(published)
    process = start_build_that_hangs(published)

    process.send_signal(number)
    _, errors = process.communicate(timeout=60)

    assert (process.returncode, errors) == (130, "docweir: interrupted\n")
    assert output(published) == before


def test_a_build_leaves_the_work_of_another_alone(published):
    other = start_build_that_hangs(published)
    try:
        (staged,) = folders(published) - {"downstream", "upstream"}

        build(published.write({"conf.py": ""}), "--no-lint")

        assert folders(published) == {"downstream", "upstream", staged}
    finally:
        other.terminate()
        other.communicate(timeout=60)
    assert folders(published) == {"downstream", "upstream"}
    assert "First edition." in published.read("_build/html/upstream/index.html")


def test_the_next_build_clears_up_after_a_killed_one(published):
    published.write({"_build/html/.docweir-staging-abc/upstream/index.html": "half"})

    build(published, "--no-lint")

    assert folders(published) == {"downstream", "upstream"}


def test_a_page_that_cannot_be_written_stops_even_no_lint(published):
    before = output(published)
    published.write({"index.rst": rst("Manual", ".. code:: c\n\n" + "   a=b+c*d;\n" * 3000)})

    def limit_file_size():  # As on a full disk, the write fails with an OSError.
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    run = build(published, "--no-lint", status=2, preexec_fn=limit_file_size)

    assert "cannot be written" in run.stderr
    assert output(published) == before


def test_a_closed_pipe_leaves_whole_output(published):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "docweir", "build", "--no-lint"]

    subprocess.run(command, cwd=published.root, stdout=writer, stderr=writer, check=False)
    os.close(writer)

    after = output(published)
    build(published, "--no-lint")
    assert differing(after, output(published)) == []


@pytest.mark.parametrize("can_exchange", [True, False])
def test_a_failed_swap_undoes_the_earlier_ones(published, monkeypatch, can_exchange):
    before = output(published)
    swap = publish._swap

    def fail_for_downstream(one, other):
        if other.name == "downstream":
            raise PermissionError
        swap(one, other)

    monkeypatch.setattr(publish, "_swap", fail_for_downstream)
    if not can_exchange:
        monkeypatch.setattr(publish, "_exchange", lambda one, other: False)
    names = ["upstream", "new", "downstream"]
    with (
        pytest.raises(PermissionError),
        publish.staging(published.root / "_build/html", names) as stage,
    ):
        publish.publish(stage, names)

    assert output(published) == before


def test_no_pickle_of_the_project_is_loaded(published):
    trap = b"cos\nmkdir\n(S'%s'\ntR." % bytes(published.root / "sprung")
    folders = ("_build/html/upstream/.doctrees", "_build/doctrees", ".docweir-cache")
    published.write({f"{folder}/environment.pickle": trap for folder in folders})

    build(published)

    assert not (published.root / "sprung").exists()
    assert not [name for name in output(published) if name.endswith(".doctree")]
