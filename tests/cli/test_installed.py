"""docweir as users install it: away from the checkout, with nothing else on PATH."""

import os
import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


def source_copy(folder):
    for name in ("tooling", "lint_rules"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    return folder


def wheel(folder):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder / "dist", folder)
    return next((folder / "dist").glob("*.whl"))


def git_url(folder):
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    for command in (("init",), ("add", "."), (*identity, "commit", "-m", "Import")):
        run("git", *command, cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_it_lints_and_builds_a_folder_without_settings(project, tmp_path, package):
    environment = tmp_path / "environment"
    venv.create(environment)
    # Lend it the libraries of this environment, so that the test needs no network.
    [packages] = environment.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text("\n".join(site.getsitepackages()))
    pip = (environment / "bin/python", "-m", "pip", "install", "--ignore-installed")
    source = source_copy(tmp_path / "source")
    run(*pip, "--no-deps", "--no-build-isolation", "--no-index", package(source))
    shutil.rmtree(source)

    def docweir(command):
        options = {"cwd": project.root, "env": {"PATH": os.fspath(environment / "bin")}}
        return subprocess.run(["docweir", command], capture_output=True, text=True, **options)

    project.write({"a.adoc": "= Cards\n\nOne, e.g. this.\n", "b.rst": "Nodes\n=====\n"})
    assert "a.adoc:3:6: error House.Latinisms" in docweir("lint").stdout
    project.write({"a.adoc": "= Cards\n\nOne.\n"})
    assert docweir("build").returncode == 0
    index = project.read("_build/html/default/index.html")
    assert 'href="a.html"' in index
    assert 'href="b.html"' in index
    assert (packages / "docweir/bundled_styles/House/Latinisms.yml").is_file()
