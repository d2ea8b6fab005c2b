"""The workflows under actionlint, and the action's scripts run as a runner runs them."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from repositories import Repository

ROOT = Path(__file__).parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
STEPS = {step.get("id"): step for step in ACTION["runs"]["steps"]}


def actionlint(folder):
    workflows = sorted((folder / ".github/workflows").glob("*.yml"))
    assert workflows
    command = ["actionlint", *workflows]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.needs("actionlint")
def test_the_workflows_pass_actionlint():
    actionlint(ROOT)


@pytest.mark.needs("actionlint")
def test_the_action_and_the_manuals_workflows_pass_actionlint(tmp_path):
    """actionlint reads only workflows, so the action's steps are given to it as one."""
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    examples = re.findall(r"```yaml\n(# \.github.*?)```", (ROOT / "docs/ci.md").read_text(), re.S)
    assert examples
    workflows = [
        yaml.safe_dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"job": job}}),
        *(re.sub(r"uses: OWNER/docweir@\S+", "uses: ./", example) for example in examples),
    ]
    repo = Repository(tmp_path)
    shutil.copy(ROOT / "action.yml", tmp_path)
    repo.commit({f".github/workflows/{n}.yml": text for n, text in enumerate(workflows)})
    actionlint(tmp_path)


def test_no_script_has_an_expression_in_its_text():
    steps = list(ACTION["runs"]["steps"])
    for workflow in (ROOT / ".github/workflows").glob("*.yml"):
        for job in yaml.safe_load(workflow.read_text())["jobs"].values():
            steps += job.get("steps", [])
    assert [step["run"] for step in steps if "${{" in step.get("run", "")] == []


class Runner:
    def __init__(self, checkout, temporary, context, **variables):
        self.checkout, self.temporary, self.variables = checkout, temporary, variables
        self.context = {
            **{f"inputs.{name}": spec["default"] for name, spec in ACTION["inputs"].items()},
            "steps.install.outputs.docweir": str(Path(sys.executable).with_name("docweir")),
            "steps.install.outputs.results": str(temporary),
            "github.event.repository.default_branch": "main",
            **context,
        }

    def _value(self, expression):
        names = expression.strip("${} ").split(" || ")
        return next(filter(None, map(self.context.get, names)), "")

    def step(self, name):
        output = self.temporary / f"{name}.output"
        output.touch()
        environment = {
            **os.environ,
            "GITHUB_BASE_REF": "",
            "GITHUB_OUTPUT": str(output),
            "GITHUB_STEP_SUMMARY": str(self.temporary / "summary.md"),
            **self.variables,
            **{key: self._value(value) for key, value in STEPS[name]["env"].items()},
        }
        command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", STEPS[name]["run"]]
        done = subprocess.run(
            command, cwd=self.checkout.root, env=environment, capture_output=True, text=True
        )
        for key, _, value in (line.partition("=") for line in output.read_text().splitlines()):
            self.context[f"steps.{name}.outputs.{key}"] = value
        return done


@pytest.fixture
def origin(tmp_path):
    origin = Repository(tmp_path / "origin").with_variants()
    return origin.branch({"guide.adoc": "= Guide\n\nOld, e.g. this.\n"})


def test_a_pull_request_in_a_shallow_checkout(origin, tmp_path):
    origin.commit({"new.adoc": "= New\n\nPets, i.e. cats.\n"})
    checkout = origin.clone(tmp_path / "checkout", "--depth=1")
    runner = Runner(checkout, tmp_path, {}, GITHUB_BASE_REF="main")
    assert runner.step("base").returncode == 0
    lint = runner.step("lint")
    assert lint.returncode == 1
    assert re.fullmatch(r"::error file=new\.adoc,line=3,.*\n", lint.stdout)
    assert runner.step("diff").returncode == 0
    assert "- upstream: 1 page added" in (tmp_path / "summary.md").read_text()
    assert "Pets, i.e. cats." in (tmp_path / "diff.html").read_text()


def test_old_findings_do_not_stop_the_build(origin, tmp_path):
    before = origin.git("rev-parse", "HEAD")
    checkout = origin.commit({"new.adoc": "= New\n"}).clone(tmp_path / "checkout")
    runner = Runner(checkout, tmp_path, {"github.event.before": before})
    assert [runner.step(name).returncode for name in ("base", "lint", "build")] == [0, 0, 0]
    assert runner.context["steps.base.outputs.ref"] == before
    assert (tmp_path / "html/downstream/new.html").is_file()


@pytest.mark.parametrize(
    ("context", "ref"),
    [
        ({"github.event.before": "0" * 40}, "origin/main"),
        ({}, "origin/main"),
        ({"inputs.since": "a name; with $HOME"}, "a name; with $HOME"),
    ],
)
def test_the_base_outside_a_pull_request(origin, tmp_path, context, ref):
    runner = Runner(origin.clone(tmp_path / "checkout"), tmp_path, context)
    assert runner.step("base").returncode == 0
    assert runner.context["steps.base.outputs.ref"] == ref


def test_without_a_base_every_finding_counts(origin, tmp_path):
    lint = Runner(origin, tmp_path, {"inputs.since": ""}).step("lint")
    assert (lint.returncode, lint.stdout.count("::error ")) == (1, 1)


@pytest.mark.parametrize("programs", ["bin", "Scripts"])
def test_docweir_is_found_where_each_system_installs_it(origin, tmp_path, programs):
    python = tmp_path / "python"
    folder = f'"$3/{programs}"'
    python.write_text(f"#!/bin/sh\nmkdir -p {folder}; cp {shutil.which('true')} {folder}/python\n")
    python.chmod(0o755)
    context = {"steps.python.outputs.python-path": str(python)}
    runner = Runner(origin, tmp_path, context, RUNNER_TEMP=str(tmp_path))
    assert runner.step("install").returncode == 0
    assert runner.context["steps.install.outputs.docweir"].endswith(f"/venv/{programs}/docweir")


@pytest.mark.parametrize(("sphinx", "status"), [("false", 0), ("true", 1)])
def test_the_action_can_ask_sphinx(project, tmp_path, sphinx, status):
    project.write({"conf.py": "", "index.rst": "Guide\n=====\n\nSee :any:`nothing`.\n"})
    assert Runner(project, tmp_path, {"inputs.sphinx": sphinx}).step("lint").returncode == status
