"""`docweir init` in repositories that have Markdown."""

import tomllib

import pytest

PAGE = "# Home\n\n```{only} free\nAsk the forum.\n```\n\n```{only} paid\nOpen a case.\n```\n"
REPOSITORIES = {
    "with MyST-Parser": (
        {"docs/conf.py": "extensions = ['myst_parser']", "docs/index.md": PAGE},
        {"source": "docs"},
    ),
    "in a folder": (
        {"docs/index.md": PAGE, "src/notes.md": ""},
        {"source": "docs", "markdown": True},
    ),
    "at the top": ({"index.md": PAGE}, {"markdown": True, "exclude": ["README.md"]}),
}


@pytest.mark.parametrize(("files", "expected"), REPOSITORIES.values(), ids=REPOSITORIES)
def test_markdown_pages_and_their_variants_are_found(project, files, expected):
    project.write({"README.md": "# The repository\n", **files}).run("init")
    settings = tomllib.loads(project.read("docweir.toml"))
    assert {k: settings[k] for k in ("source", "markdown", "exclude") if k in settings} == expected
    assert sorted(settings["variants"]) == ["free", "paid"]
    assert [page.name for page in project.open().all_pages] == ["index"]


def test_markdown_that_nothing_publishes_is_named_and_left_out(project):
    project.write({"conf.py": "extensions = []", "index.rst": "Home\n====\n", "notes.md": PAGE})
    run = project.run("init")
    assert "Markdown is not read: notes.md" in run.stdout + run.stderr
    assert "free" not in project.read("docweir.toml")
