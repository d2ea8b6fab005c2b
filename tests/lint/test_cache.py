import os
import pickle
import random
import shutil
import subprocess
from pathlib import Path

import pytest

import docweir
from docweir.project import Project
from docweir.prose.vale_setup import Setup

ASCIIDOC = [
    "Pick one, e.g. {name}.", "Use Larkspur to utilize it.", ":name: Larkspur", ":name: Acme",
    "[#one]\n== One", "See <<one>> and <<label>>.", "include::_m.adoc[]", "include::sub/_n.adoc[]",
    "include::link.adoc[]", "ifdef::upstream[]", "ifdef::beta[]\nA, i.e. B.\nendif::[]",
    "endif::[]", ":beta:", "----", "image::a.png[]", "// docweir: off House",
]  # fmt: skip
RST = [
    "Pick one, e.g. |name| or |prolog|.", ".. _label:\n\nLabel\n-----", "See :ref:`one`.",
    ".. include:: part.inc", ".. toctree::\n\n   b", ".. image:: a.png", "Use Larkspur.",
    ".. only:: upstream\n\n   .. toctree::\n\n      c\n      a", ".. only:: beta\n\n   A, i.e. B.",
]  # fmt: skip
RULE = "extends: substitution\nmessage: '%s, not %s'\nswap:\n  {}: x\n"
SETTINGS = 'styles-path = "styles"\nstyles = ["House", "Team"]\nattribute-files = ["_a.adoc"]\n'
OTHERS = {
    "conf.py": ["", "rst_prolog = '.. |prolog| replace:: i.e.'", "exclude_patterns = ['b.rst']"],
    "styles/Team/Words.yml": [RULE.format("utilize"), RULE.format("Pick")],
    "_a.adoc": ["", ":name: Larkspur", "ifdef::upstream[:name: Pick]"],
}
SOURCES = ["a.adoc", "z.adoc", "_m.adoc", "_mm.adoc", "sub/_n.adoc", "a.png"]
SOURCES += ["index.rst", "b.rst", "c.rst", "part.inc"]


def change(project, rng):
    name, action = rng.choice(SOURCES), rng.random()
    path = project.root / name
    if action < 0.6:
        title, blocks = ("", ASCIIDOC) if name.endswith(".adoc") else ("Title\n=====\n\n", RST)
        project.write({name: title + "\n\n".join(rng.choices(blocks, k=4)) + "\n"})
    elif action < 0.68:
        path.unlink(missing_ok=True)
    elif action < 0.76 and path.exists():
        path.replace(
            project.root / rng.choice([s for s in SOURCES[:4] + SOURCES[5:] if s[-3:] == name[-3:]])
        )
    elif action < 0.82:
        (project.root / "link.adoc").unlink(missing_ok=True)
        (project.root / "link.adoc").symlink_to(rng.choice(["_m.adoc", "sub/_n.adoc"]))
    elif action < 0.94:
        name = rng.choice(list(OTHERS))
        project.write({name: rng.choice(OTHERS[name])})
    else:
        project.with_variants(
            SETTINGS + rng.choice(['name-attributes = ["name"]', 'books = ["a*"]'])
        )


@pytest.mark.parametrize("seed", range(8))
def test_a_cached_run_equals_a_cold_one_after_any_changes(project, monkeypatch, seed):
    monkeypatch.setenv("DOCWEIR_JOBS", "1")
    rng = random.Random(seed)
    project.with_variants(SETTINGS + 'name-attributes = ["name"]')
    project.write({name: texts[0] for name, texts in OTHERS.items()})
    for _ in range(15):
        change(project, rng)
    for _ in range(50):
        change(project, rng)
        assert project.lint(use_cache=True) == project.lint(use_cache=False)


@pytest.fixture
def cached(project):
    project.write({"a.adoc": "= A\n\nOne, e.g. this.\n", "b.adoc": "= B\n"})
    assert len(project.lint(use_cache=True)) == 1
    return project


def test_only_changed_pages_are_read_again(cached, monkeypatch):
    read, original = [], Project.read
    monkeypatch.setattr(
        Project,
        "read",
        lambda self, page, *a, **k: read.append(page.name) or original(self, page, *a, **k),
    )
    assert len(cached.write({"b.adoc": "= B\n\nNew.\n"}).lint(use_cache=True)) == 1
    assert read == ["b"]


@pytest.mark.needs("vale")
def test_vale_gets_only_the_blocks_that_changed(project, monkeypatch):
    rule = "extends: repetition\nmessage: '%s twice'\ntokens: ['\\w+']\n"
    settings = 'styles-path = "s"\nstyles = ["T"]\n'
    project.write({"docweir.toml": settings, "s/T/R.yml": rule, "a.adoc": "In the the end.\n"})
    project.lint(use_cache=True)
    sent, original = [], Setup.run
    monkeypatch.setattr(Setup, "run", lambda self, jobs: sent.extend(jobs) or original(self, jobs))
    found = project.write({"a.adoc": "So so new new.\n\nIn the the end.\n"}).lint(use_cache=True)
    assert [job.text for job in sent] == ["So so new new."]
    assert [(f.line, f.column) for f in found] == [(1, 7), (3, 4)]
    assert found == project.lint(use_cache=False)


class Trap:
    def __reduce__(self):
        return os.mkdir, ("sprung",)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-9],
        lambda data: data.replace(b"Latinisms", b"Latinismz"),
        lambda data: pickle.dumps(Trap()),
    ],
)
def test_a_damaged_or_hostile_cache_changes_nothing(cached, damage):
    file = cached.root / ".docweir-cache/lint"
    file.write_bytes(damage(file.read_bytes()))
    assert [finding["rule"] for finding in cached.findings()] == ["House.Latinisms"]
    assert not (cached.root / "sprung").exists()


def test_a_cache_that_cannot_be_written_changes_nothing(cached, monkeypatch):
    monkeypatch.setenv("DOCWEIR_CACHE_DIR", str(cached.root / "a.adoc/not-a-folder"))
    assert cached.lint(use_cache=True) == cached.lint()


def test_a_cache_folder_that_is_a_link_is_not_written_through(project, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (project.root / ".docweir-cache").symlink_to(tmp_path / "elsewhere")
    project.write({"a.adoc": "= A\n"}).lint(use_cache=True)
    assert list((tmp_path / "elsewhere").iterdir()) == []


def test_runs_that_share_a_cache_agree(cached):
    cached.write({"b.adoc": "= B\n\nTwo, i.e. both.\n"})
    command = [*cached.COMMAND, "lint"]
    runs = [subprocess.Popen(command, cwd=cached.root, stdout=subprocess.PIPE) for _ in range(4)]
    outputs = {run.communicate()[0].decode() for run in runs}
    assert outputs == {cached.run("lint", "--no-cache").stdout}


def test_a_change_to_docweir_itself_is_noticed(project, tmp_path):
    package = Path(docweir.__file__).parent
    copy = shutil.copytree(package, tmp_path / "copy/tooling/docweir")
    shutil.copytree(package.parents[1] / "lint_rules", tmp_path / "copy/lint_rules")
    project.write({"docweir.toml": '[variants.a]\nforbid = ["Lark"]', "a.adoc": "= Lark\n"})
    environment = {**os.environ, "PYTHONPATH": str(copy.parent), "PYTHONDONTWRITEBYTECODE": "1"}
    assert "Readers would see" in project.run("lint", env=environment).stdout
    leak = copy / "checks/leak.py"
    leak.write_text(leak.read_text().replace("Readers would see", "People see"))
    assert "People see" in project.run("lint", env=environment).stdout
