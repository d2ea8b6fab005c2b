"""The patches that `--diff` prints."""

import difflib
import random
import subprocess

import pytest

from docweir.source.unified import diff_lines


def test_hunks_are_cut_and_numbered_as_difflib_does():
    old = [f"{n}\n" for n in range(40)]
    new = ["new\n", *old[:6], "six\n", *old[7:14], *old[15:39], "end\n", "more\n"]
    for pair in ((old, new), ([], ["a\n"]), (["a\n"], []), (old, old)):
        contents = ("".join(lines).encode() for lines in pair)
        assert list(diff_lines(*contents, "a", "b")) == list(difflib.unified_diff(*pair, "a", "b"))


@pytest.mark.needs("git")
def test_git_applies_the_patch_of_any_two_texts(project):
    dice = random.Random(7)
    lines = ["\n", "\n", "a\n", "é\r\n", "b"]
    old = {f"{n}.txt": dice.choices(lines, k=dice.randrange(1, 60)) for n in range(60)}
    new = {
        path: "".join(dice.choice(["", "c\n", "\nd"]) if dice.random() < 0.1 else s for s in own)
        for path, own in old.items()
    }
    project.write({path: "".join(own) for path, own in old.items()})
    patch = "".join(
        line
        for path, text in new.items()
        for line in diff_lines(project.read(path).encode(), text.encode(), f"a/{path}", f"b/{path}")
    )
    subprocess.run(["git", "apply"], input=patch.encode(), cwd=project.root, check=True)
    assert {path: project.read(path) for path in new} == new
