import json
import os
import re
import subprocess
import sys
from pathlib import Path

import yaml

from repositories import Repository

MANUAL = (Path(__file__).parents[2] / "docs/ci.md").read_text()
JOB = yaml.safe_load(re.findall(r"```yaml\n(# \.gitlab-ci.*?)```", MANUAL, re.S)[0])["docweir"]


def run_job(repo, **variables):
    """The exit status of the manual's job, and its report."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, **variables}
    command = ["bash", "-ec", "\n".join(JOB["script"])]
    status = subprocess.run(command, cwd=repo.root, env=environment, check=False).returncode
    return status, json.loads(repo.read(JOB["artifacts"]["reports"]["codequality"]))


def test_a_merge_request_differs_from_the_default_branch_by_its_new_finding(tmp_path):
    assert {"if": "$CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH"} in JOB["rules"]
    repo = Repository(tmp_path).branch({"guide.adoc": "= Guide\n\nOld, e.g. this.\n"})
    status, (old,) = run_job(repo)
    assert status == 0

    repo.commit({"new.adoc": "= New\n\nPets, i.e. cats.\n"})
    status, report = run_job(repo, CI_MERGE_REQUEST_DIFF_BASE_SHA=repo.git("rev-parse", "main"))
    assert status == 1
    paths = {entry["fingerprint"]: entry["location"]["path"] for entry in report}
    assert paths.pop(old["fingerprint"]) == "guide.adoc"
    assert list(paths.values()) == ["new.adoc"]
    assert "Pets" in repo.read(JOB["artifacts"]["paths"][0])
