"""Each TOML file here is a small project, with its findings, builds and fixed files."""

import tomllib
import zlib
from collections import Counter
from pathlib import Path

import pytest
from msgspec.structs import replace

from docweir.lint import lint
from docweir.project import Project

CASES = {
    path.stem: tomllib.loads(path.read_text(encoding="utf-8"))
    for path in sorted(Path(__file__).parent.glob("*.toml"))
}
SAVED_AS = {
    "clean": lambda text: text,
    "bom-crlf": lambda text: (
        "\ufeff" + text.lstrip("\ufeff").replace("\r", "").replace("\n", "\r\n")
    ),
    "no-last-newline": lambda text: text.rstrip("\r\n"),
    "trailing-spaces": lambda text: text.replace("\r", "").replace("\n", "  \n"),
}


def having(key):
    needs_vale = pytest.mark.needs("vale")
    names = (name for name, case in CASES.items() if key in case)
    return pytest.mark.parametrize(
        "name", [pytest.param(n, marks=[needs_vale] * n.startswith("vale-")) for n in names]
    )


# It needs Vale, and has something to say about any prose.
WORDY = "extends: occurrence\nmessage: Letters.\nscope: text\nmax: 1\ntoken: '[a-z]'\n"


@having("files")
@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_findings(project, name, saved_as):
    case = CASES[name]
    project.write({path: SAVED_AS[saved_as](text) for path, text in case["files"].items()})
    expected = case.get("findings", [])
    if expected == "any":
        expected = [
            {"rule": f.rule, "path": f.path, "lines": [f.line]}
            for f in type(project)(project.root.with_name("clean")).write(case["files"]).lint()
        ]
    named = {rule for wanted in expected for rule in wanted["rule"].split("|")}
    left = [f for f in project.lint() if f.severity != "suggestion" or f.rule in named]
    for wanted in expected:
        found = [
            f
            for f in left
            if f.rule in wanted["rule"].split("|")
            and f.path == wanted.get("path", f.path)
            and f.line in wanted["lines"]
            and f.column == wanted.get("column", f.column)
            and f.variants == tuple(wanted.get("variants", f.variants))
        ]
        assert found, f"{wanted} is not among {left}"
        left.remove(found[0])
    assert left == []


@pytest.mark.needs("vale")
@having("files")
def test_two_processes_find_what_one_does(project, name, in_forks, monkeypatch):
    project.write({**CASES[name]["files"], "more-styles/Vale-only/Wordy.yml": WORDY})
    own = project.open().settings
    settings = replace(
        own, styles_paths=(*own.styles_paths, "more-styles"), styles=(*own.styles, "Vale-only")
    )
    monkeypatch.setenv("DOCWEIR_JOBS", "1")
    alone = lint(Project(settings), use_cache=False)
    in_forks()
    assert lint(Project(settings), use_cache=False) == alone
    assert any(finding.rule == "Vale-only.Wordy" for finding in alone)


@having("fixed")
def test_fixes(project, name):
    project.write(CASES[name]["files"]).run("lint", "--fix")
    assert {path: project.read(path) for path in CASES[name]["fixed"]} == CASES[name]["fixed"]


@having("builds")
def test_builds(project, name):
    project.write(CASES[name]["files"])
    if CASES[name].get("fix-first"):
        before = Counter((f.path, f.rule) for f in project.lint())
        project.run("lint", "--fix")
        assert Counter((f.path, f.rule) for f in project.lint()) <= before
    run = project.run("build", "--no-lint")
    assert run.returncode == 0, run.stderr
    for variant, wanted in CASES[name]["builds"].items():
        text = everything_in(project.root / "_build/html" / variant)
        assert [part for part in wanted.get("has", []) if part not in text] == []
        assert [part for part in wanted.get("lacks", []) if part.lower() in text.lower()] == []


def everything_in(site):
    chunks = []
    for path in filter(Path.is_file, site.rglob("*")):
        data = path.read_bytes()
        if path.name == "objects.inv":
            data = zlib.decompress(data.split(b"\n", 4)[-1])
        chunks += [path.relative_to(site).as_posix(), data.decode(errors="replace")]
    return "\n".join(chunks)
