"""The hooks, installed and run by the real pre-commit."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from repositories import GIT_ENVIRONMENT, Repository

ROOT = Path(__file__).parents[2]
LICENCES = [path.name for path in ROOT.glob("LICENSE*")]


def test_try_repo_runs_every_hook(tmp_path):
    hooks = Repository(tmp_path / "hooks")
    for name in ("tooling", "lint_rules"):
        shutil.copytree(
            ROOT / name, hooks.root / name, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md", ".pre-commit-hooks.yaml", *LICENCES):
        shutil.copy(ROOT / name, hooks.root)
    hooks.commit()

    repo = Repository(tmp_path / "docs").commit(
        {
            "guide.adoc": "= Guide\n\n[#start]\n== Start\n\ninclude::_a part.adoc[]\n",
            "_a part.adoc": "Fruit, e.g. apples.\n\nAn {old} mistake.\n",
            "other.adoc": "= Other\n\nSee xref:guide.adoc#start[].\n",
        }
    )
    repo.replace("guide.adoc", "#start", "#begin").replace("_a part.adoc", "apples", "ripe apples")
    repo.git("add", "--all")
    environment = {**os.environ, **GIT_ENVIRONMENT, "PRE_COMMIT_HOME": str(tmp_path / "home")}
    command = [sys.executable, "-m", "pre_commit", "try-repo", "--color=never", str(hooks.root)]
    done = subprocess.run(
        command, cwd=repo.root, env=environment, capture_output=True, text=True, timeout=900
    )

    assert done.stdout.count("- hook id: ") == 3, done.stdout + done.stderr
    _, fixed, staged, new = done.stdout.split("- hook id: ")
    assert "_a part.adoc:3:4: error Attributes.Undefined" in staged
    assert "other.adoc" not in staged
    assert "other.adoc:3:5: error References.BrokenXref" in new
    assert "Attributes.Undefined" not in new
    assert "files were modified by this hook" in fixed
    assert repo.read("_a part.adoc").startswith("Fruit, for example, ripe apples.\n")
