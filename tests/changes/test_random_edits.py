"""`diff`, fixes and renamings on random projects, held to what the real build publishes.

Each seed puts many cases in one project, since a build is slow. To try other seeds, set
DOCWEIR_SEEDS to a range, such as 1-20.
"""

import difflib
import os
import random

import pytest

from built_sites import BuiltSite
from docweir.changes.difference import difference_since
from docweir.errors import DocweirError
from docweir.refactor import move, rename_attribute, rename_id
from docweir.workspace import Workspace
from random_sites import AVOIDED, FORMATS, PREFERRED, make_cases, project_files
from repositories import Repository
from sites import build

_FIRST, _, _LAST = os.environ.get("DOCWEIR_SEEDS", "0").partition("-")
SEEDS = range(int(_FIRST), int(_LAST or _FIRST) + 1)
VARIANTS = ("free", "paid")


def committed(folder, cases):
    return Repository(folder / "repo").branch({**project_files(cases), ".gitignore": "*.mo\n"})


def built(repo, name):
    out = repo.root.parent / name
    build(repo, "--no-lint", "--out", out)
    return {variant: BuiltSite(out / variant) for variant in VARIANTS}


def as_patch(old, new):
    pairs = ((path, old[path].split("\n"), new[path].split("\n")) for path in old)
    return "\n".join(
        line for path, a, b in pairs for line in difflib.unified_diff(a, b, path, path, lineterm="")
    )


def as_read(site, case, *, with_markup):
    page = f"{case.address}.html"
    if (content := site.content(page)) and case.format == "antora":
        content["navigation"] = site.navigation(page)
    if content and with_markup:
        content["markup"] = site.markup(page)
    return content or {}


def mentions(change, case):
    """Say whether a change is in a page or a file of this case."""
    if change.state != "other" or "/" in change.name:
        return case.name in change.label
    return any(case.name in row.block.shown for row in change.rows)


@pytest.mark.parametrize("seed", SEEDS)
def test_diff_shows_every_edit_that_readers_get(tmp_path, seed):
    cases = make_cases(seed, 12)
    repo = committed(tmp_path, cases)
    before, texts = built(repo, "before"), [dict(case.texts) for case in cases]
    edits = ["choose_again", "choose_again", "slip"] * len(cases)
    edits[0] = None
    for case, edit in zip(cases, edits, strict=False):
        if edit:
            getattr(case, edit)()
    after = built(repo.write(project_files(cases)), "after")
    difference = difference_since(repo.open(), "main", (), lambda *_: None)

    missed, changed = [], set()
    for comparison in difference.comparisons:
        assert not any(mentions(change, cases[0]) for change in comparison.pages)
        for case, edit, old_texts in zip(cases, edits, texts, strict=False):
            sites = before[comparison.name], after[comparison.name]
            old, new = (as_read(site, case, with_markup=edit != "slip") for site in sites)
            if old == new:
                continue
            changed.add(case)
            if not any(mentions(change, case) for change in comparison.pages):
                parts = [part for part in {**old, **new} if old.get(part) != new.get(part)]
                missed.append(f"{comparison.name} {parts}\n{as_patch(old_texts, case.texts)}")
    assert not missed, "\n\n".join(missed)
    assert len(changed) > len(cases) / 3
    assert {case.format for case in changed} == set(FORMATS)


def refactorings(case, rng):
    """List a renaming of each kind in this case, then renamings of what all cases rest on."""
    name = case.name
    file = case.path(rng.choice(("a.png", "terms.txt", "run.py", "rows.csv")))
    return [
        (rename_attribute, f"{name}_x", f"{name}_z"),
        (rename_id, f"{name}-{rng.choice(('one', 'two'))}", f"{name}-new"),
        (move, case.page, case.page.replace("page.", "page2.")),
        (move, case.part, case.part.replace("_part.", "deep/_part.")),
        (move, file, "/deep/".join(file.rsplit("/", 1))),
    ]


OF_THE_PROJECT = [
    (rename_attribute, "paid", "pro"),
    (rename_attribute, "edition", "plan"),
    (move, "extra/prices.txt", "prices.txt"),
    (move, "index.rst", "home.rst"),
    (move, "other.adoc", "deep/page.adoc"),
]


def without_the_purpose(value):
    """Make the two words of the style's rule one."""
    if isinstance(value, list | tuple):
        return [without_the_purpose(item) for item in value]
    if isinstance(value, str) and "://" not in value.split(" ")[0]:
        return value.replace(AVOIDED, PREFERRED)
    return value


def by_title(site):
    pages = {}
    for name in site.pages():
        content = site.content(name)
        if name.startswith("shop/"):
            content["navigation"] = site.navigation(name)
        pages[site.title(name)] = {
            part: value if part == "code" else without_the_purpose(value)
            for part, value in content.items()
        }
    return pages


@pytest.mark.parametrize("seed", SEEDS)
def test_fixes_and_renamings_change_nothing_else(tmp_path, seed):
    rng, cases = random.Random(seed), make_cases(seed, 3)
    repo = committed(tmp_path, cases)
    before = built(repo, "before")
    fixing = repo.run("lint", "--fix", "--no-cache")
    assert fixing.returncode in (0, 1), fixing.stderr
    assert PREFERRED in repo.git("diff")

    plans = [rng.choice(refactorings(case, rng)) for case in cases] + rng.sample(OF_THE_PROJECT, 2)
    done = []
    for refactoring, old, new in plans:
        try:
            patch = refactoring(Workspace.open(repo.root), old, new)
        except DocweirError as refusal:
            print(f"{refactoring.__name__} {old}: {refusal}")
            continue
        patch.write()
        done.append(f"{refactoring.__name__} {old}")
    assert len(done) > len(plans) / 3

    after = built(repo, "after")
    for variant in VARIANTS:
        old, new = by_title(before[variant]), by_title(after[variant])
        assert old.keys() == new.keys(), done
        for title, parts in old.items():
            for part, value in parts.items():
                assert new[title][part] == value, (variant, title, part, done)
        assert before[variant].other_files() == after[variant].other_files(), (variant, done)
