"""Which Sphinx project init takes, from which root, and in which environment."""

import sys
import tomllib

import pytest

from docweir.adopt import as_toml, propose
from repositories import Repository

HOME = "Home\n====\n"


def sphinx(folder, text=HOME):
    return {f"{folder}/conf.py": "project = 'P'\n", f"{folder}/index.rst": text}


def proposed(project, files):
    proposal = propose(project.write(files).root)
    return tomllib.loads(as_toml(proposal)), " ".join(proposal.notes)


def test_other_projects_are_named_with_the_command_for_them(project):
    files = {**sphinx("docs"), **sphinx("sdk/docs"), **sphinx("cli/doc"), **sphinx("tests/root")}
    _, notes = proposed(project, files | {"docs/more.rst": HOME, "app/conf.py": "PORT = 1\n"})
    assert "are for 'docs'. There are other Sphinx projects: cli/doc, sdk/docs." in notes
    assert "`docweir init --source cli/doc --config docweir-cli.toml`" in notes
    run = project.run("init", "--source", "cli/doc", "--config", "docweir-cli.toml")
    assert "docweir lint --config docweir-cli.toml" in run.stdout
    assert tomllib.loads(project.read("docweir-cli.toml"))["source"] == "cli/doc"


@pytest.mark.parametrize(
    ("files", "source"),
    [
        ({**sphinx("."), **sphinx("examples/demo")}, "."),
        (
            {
                **sphinx("a"),
                **sphinx("b"),
                ".readthedocs.yml": "sphinx: {configuration: b/conf.py}",
            },
            "b",
        ),
        ({**sphinx("a"), ".readthedocs.yml": "sphinx: ["}, "a"),
        (
            {"doc/conf.py": "source_suffix = '.txt'", "doc/index.txt": HOME, "README.rst": HOME},
            "doc",
        ),
        ({"conf.py": "extensions = []", "src/index.rst": HOME}, "src"),
    ],
)
def test_the_main_project_is_chosen(project, files, source):
    table, _ = proposed(project, files)
    assert table.get("source", ".") == source
    project.write({"docweir.toml": as_toml(propose(project.root))})
    assert [page.name for page in project.open().all_pages][-1] == "index"


def test_a_sphinx_project_beside_books_is_left_to_settings_of_its_own(project):
    books = {f"guides/{name}.adoc": "= Guide\n" for name in "ab"}
    table, notes = proposed(project, books | sphinx("sdk", f"{HOME}\n|set-by-conf|\n"))
    assert (table["exclude"], "--source sdk" in notes) == (["sdk/**"], True)
    assert project.write({"docweir.toml": as_toml(propose(project.root))}).lint() == []


def test_a_source_without_documents_or_outside_the_root_is_refused(project):
    project.write({**sphinx("docs"), "src/a.py": ""})
    for source, cause in (("src", "no .adoc"), ("..", "outside the project root")):
        run = project.run("init", "--source", source)
        assert (run.returncode, cause in run.stderr) == (2, True)
    assert not (project.root / "docweir.toml").exists()


def test_includes_from_above_make_the_repository_the_root(tmp_path, monkeypatch):
    from click.testing import CliRunner

    from docweir.cli.init import command

    files = sphinx("lib/docs", f"{HOME}\n.. include:: ../../NEWS.rst\n")
    repo = Repository(tmp_path).commit({**files, "NEWS.rst": "News.\n"})
    monkeypatch.chdir(repo.root / "lib/docs")
    assert "run `docweir init --source lib/docs`" in " ".join(
        CliRunner().invoke(command, ["--config", "own.toml"]).output.split()
    )
    assert "Wrote ../../docweir.toml" in CliRunner().invoke(command).output.replace("\\", "/")
    assert tomllib.loads(repo.read("docweir.toml"))["source"] == "lib/docs"
    assert repo.lint() == []


def environment(project, folder, version):
    record = f"{folder}/lib/python3/site-packages/sphinx-{version}.dist-info/METADATA"
    script = f'#!/bin/sh\nexec "{sys.executable}" "$@"\n'
    project.write({f"{folder}/pyvenv.cfg": "", record: "", f"{folder}/bin/python": script})
    (project.root / folder / "bin/python").chmod(0o755)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell script")
def test_the_projects_environment_is_proposed_if_it_has_sphinx(project):
    project.write({"venv/pyvenv.cfg": "", "venv/bin/python": "", **sphinx("docs")})
    environment(project, "old", "5.3.0")
    table, notes = proposed(project, {})
    assert ("python" in table, "old has Sphinx 5.3" in notes) == (False, True)
    environment(project, ".venv", "8.1.3")
    assert proposed(project, {})[0]["python"] == ".venv/bin/python"
    environment(project, ".tox/docs", "8.1.3")
    assert proposed(project, {})[0]["python"] == ".tox/docs/bin/python"


HOSTED = "python: {install: [{requirements: r.txt}, {path: ., extra_requirements: [doc]}]}"


@pytest.mark.parametrize(
    ("files", "advice"),
    [
        ({"docs/requirements.txt": "x", "requirements.txt": "sphinx"}, "-r docs/requirements.txt`"),
        ({"requirements.txt": "x", "requirements-dev.txt": "Sphinx"}, "-r requirements-dev.txt`"),
        ({".readthedocs.yaml": HOSTED}, "pip install -r r.txt '.[doc]'`"),
        ({"pyproject.toml": "[project.optional-dependencies]\ndocs = []"}, "install '.[docs]'`"),
        ({"pyproject.toml": "[dependency-groups]\ndocs = ['furo>1']"}, "install 'furo>1'`"),
        ({"pyproject.toml": "[dependency-groups]\ndoc = [{include-group = 'a'}]"}, "--group doc`"),
        ({"pyproject.toml": "project = 1"}, "Set 'python' to the environment"),
    ],
)
def test_it_tells_how_to_install_what_conf_py_lacks(project, files, advice):
    _, notes = proposed(project, {**sphinx("docs"), "docs/conf.py": "import absent", **files})
    assert advice in notes


def test_so_it_does_for_a_missing_extension(project):
    files = {"docs/conf.py": "extensions = ['absent']", "docs/requirements.txt": "absent\n"}
    _, notes = proposed(project, sphinx("docs") | files)
    assert "lacks these modules or themes: absent. Make the project's environment" in notes
    assert "pip install -r docs/requirements.txt`, and set python =" in notes


def test_the_advice_does_not_lead_back_to_a_sphinx_that_is_too_old(project):
    files = {"docs/conf.py": "extensions = ['absent']", "docs/requirements.txt": "sphinx<6\n"}
    environment(project, ".venv", "5.3.0")
    _, notes = proposed(project, sphinx("docs") | files)
    assert "First raise any pin that keeps Sphinx below 7.1." in notes
