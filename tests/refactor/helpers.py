"""Running a refactoring in this process."""

import tomllib
from collections import Counter

import pytest

from docweir import Workspace
from docweir.refactor import Refusal


def do(project, action, *arguments):
    before = Counter(finding.rule for finding in project.lint())
    patch = action(Workspace.open(project.root, use_cache=False), *arguments)
    patch.write()
    assert Counter(finding.rule for finding in project.lint()) <= before
    return patch


def snapshot(project):
    files = (p for p in project.root.rglob("*") if p.is_file() and ".docweir-cache" not in p.parts)
    return {
        p.relative_to(project.root).as_posix(): p.read_bytes()
        for p in files
        if ".git" not in p.parts
    }


def refused(project, action, old, new, reason):
    before = snapshot(project)
    with pytest.raises(Refusal, match=reason):
        do(project, action, old, new)
    assert snapshot(project) == before


def redirects(project):
    return tomllib.loads(project.read("docweir.toml")).get("redirects")
