"""Input that once ended in a traceback, or did not end."""

import os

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
