"""Input that once ended in a traceback, or did not end."""

import os
import sys

import pytest

STYLE = 'styles-path = "s"\nstyles = ["T"]\n'
ALIASES = "extends: spelling\nmessage: x\na: &a [x, x]\nb: &b [*a, *a]\nignore: *b\n"


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"docweir.toml": "a = " + "[" * 5000 + "]" * 5000}, "docweir.toml: over the limit of 50"),
        ({"docweir.toml": STYLE, "s/T/R.yml": ALIASES}, "s/T/R.yml: a value with an anchor"),
        ({"conf.py": "import absent_helper"}, "Install what conf.py imports"),
    ],
)
def test_it_is_refused_with_its_cause(project, files, message):
    run = project.write({"a.adoc": "Text.\n", **files}).run("lint")
    assert run.returncode == 2
    assert message in run.stderr
    assert "Traceback" not in run.stderr


def test_a_pattern_with_many_wildcards_still_matches(project):
    settings = f'exclude = ["{"**a" * 25}b.adoc"]'
    names = ["a" * 100 + ".adoc", "a" * 100 + "b.adoc"]
    project.write({"docweir.toml": settings, **dict.fromkeys(names, "")})
    assert project.open().files == names[:1]


def test_with_stdout_closed_the_exit_status_still_tells(project):
    project.write({"a.adoc": "One, e.g. this.\n"})
    run = project.run("lint", preexec_fn=lambda: os.close(1))
    assert (run.returncode, run.stderr) == (1, "")


@pytest.mark.parametrize(
    ("command", "broken"),
    [
        ("lint", "docweir.lint.pages.PageChecker.summary"),
        ("build --no-lint --format adoc", "docweir.build.exports.show._copy_media"),
    ],
)
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_fault_in_docweir_is_one_line_and_not_the_status_of_findings(
    project, command, broken, jobs
):
    script = (
        "from unittest.mock import patch\nfrom docweir.cli import main\n"
        f"with patch({broken!r}, side_effect=ValueError('one\\ntwo')):\n    main()"
    )
    project.write(dict.fromkeys(("a.adoc", "b.adoc", "c.adoc"), "Text.\n"))
    project.COMMAND = (sys.executable, "-c", script)
    run = project.run(*command.split(), env={**os.environ, "DOCWEIR_JOBS": jobs})
    assert run.returncode == 2
    assert run.stderr.startswith("docweir: error: unexpected ValueError: one two. ")
    assert run.stderr.count("\n") == 1
    shown = project.run(*command.split(), env={**os.environ, "DOCWEIR_TRACEBACK": "1"})
    assert (shown.returncode, "Traceback" in shown.stderr) == (2, True)
