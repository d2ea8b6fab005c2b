"""A cold build of Antora components, by docweir and by Antora with a layout that is bare."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from bench.comparisons import Comparisons
from bench.timing import Row, median, run

_LAYOUT = "<h1>{{{page.title}}}</h1>{{{page.contents}}}"


def antora_build(compare: Comparisons) -> Iterator[Row]:
    program = shutil.which("antora")
    if program is None:
        raise SystemExit("antora is not on PATH; npm install antora @asciidoctor/tabs")
    modules = next(p for p in Path(program).resolve().parents if p.name == "node_modules")
    folder, scratch, variant = compare.folder, compare.scratch, compare.variant
    # Antora reads a working tree only if it is a repository's, with a commit.
    identity = ("-c", "user.name=bench", "-c", "user.email=bench@example.org")
    for command in (("init",), (*identity, "commit", "--allow-empty", "--message=Start")):
        subprocess.run(["git", *command, "--quiet"], cwd=folder, check=True)
    (scratch / "ui/layouts").mkdir(parents=True)
    (scratch / "ui/layouts/default.hbs").write_text(_LAYOUT)
    start_paths = ["" if path == "." else path for path in compare.project.settings.antora]
    attributes = {name: value and value.string for name, value in variant.attributes.items()}
    playbook = {
        "content": {
            "sources": [{"url": str(folder), "branches": "HEAD", "start_paths": start_paths}]
        },
        "ui": {"bundle": {"url": "./ui"}},
        "asciidoc": {"extensions": [str(modules / "@asciidoctor/tabs")], "attributes": attributes},
        "output": {"dir": "./antora", "clean": True},
    }
    (scratch / "playbook.json").write_text(json.dumps(playbook))
    theirs = median(lambda: run(scratch, program, "--silent", "playbook.json"), compare.runs)
    options = ("--no-lint", "--variant", variant.name, "--out", scratch / "site")
    ours = median(lambda: run(folder, "docweir", "build", *options), compare.runs)
    yield Row("Cold build of one variant", "Antora, a bare layout", ours, theirs)
