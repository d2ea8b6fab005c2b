import json
import os
import re
import subprocess
import sys
from pathlib import Path

import yaml

from repositories import Repository

MANUAL = (Path(__file__).parents[2] / "docs/ci.md").read_text()


def test_the_manuals_job_writes_its_report_and_its_diff_when_lint_fails(tmp_path):
    (example,) = re.findall(r"```yaml\n(# \.gitlab-ci.*?)```", MANUAL, re.S)
    job = yaml.safe_load(example)["docweir"]
    repo = Repository(tmp_path).branch({"guide.adoc": "= Guide\n\nOld, e.g. this.\n"})
    repo.commit({"new.adoc": "= New\n\nPets, i.e. cats.\n"})
    environment = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "CI_MERGE_REQUEST_DIFF_BASE_SHA": repo.git("rev-parse", "main"),
    }
    command = ["bash", "-ec", "\n".join(job["script"])]
    assert subprocess.run(command, cwd=tmp_path, env=environment, check=False).returncode == 1
    (entry,) = json.loads(repo.read(job["artifacts"]["reports"]["codequality"]))
    assert entry["location"]["path"] == "new.adoc"
    assert "Pets" in repo.read(job["artifacts"]["paths"][0])
