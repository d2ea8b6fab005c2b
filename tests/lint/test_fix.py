import random
import subprocess
from collections import Counter

import pytest

from docweir.errors import DocweirError
from docweir.lint.fix import fix_all, write
from docweir.workspace import Workspace

GRID = "+-----------------+\n| One, e.g. this. |\n+-----------------+\n"


def in_memory(project, unsafe=False):
    result = Workspace.open(project.root, use_cache=False).lint()
    return fix_all(result, result.findings, unsafe=unsafe)


def fix(project, unsafe=False):
    fixed = in_memory(project, unsafe)
    write(fixed)
    return fixed


def swaps(project, pairs, settings=""):
    rule = f"extends: substitution\nmessage: \"Use '%s', not '%s'.\"\nlevel: error\nswap:\n{pairs}"
    project.with_variants(f'styles-path = "styles"\nstyles = ["Team"]\n{settings}')
    return project.write({"styles/Team/Words.yml": rule})


def test_a_fix_keeps_mixed_line_ends_the_mode_and_a_link(project):
    project.write({"real/a.adoc": "\ufeff= A\r\n\nOne, e.g. é.  \r\nTwo, i.e. both."})
    (project.root / "real/a.adoc").chmod(0o750)
    (project.root / "b.adoc").symlink_to("real/a.adoc")
    fix(project)
    assert project.read("b.adoc") == "\ufeff= A\r\n\nOne, for example, é.  \r\nTwo, that is, both."
    assert (project.root / "b.adoc").is_symlink()
    assert (project.root / "real/a.adoc").stat().st_mode & 0o777 == 0o750


def test_two_fixes_in_one_title_repair_both_its_lines(project):
    fix(project.write({"index.rst": "=" * 17 + "\nA, e.g. B, i.e. C\n" + "=" * 17 + "\n"}))
    title = "A, for example, B, that is, C"
    assert project.read("index.rst").split("\n") == ["=" * len(title), title, "=" * len(title), ""]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("index.rst", f"A\n=\n\n{GRID}"),
        ("index.rst", "A\n=\n\n.. csv-table::\n\n   One e.g. this, two\n"),
        ("a.adoc", "= A\n\n,===\nOne e.g. this,two\n,===\n"),
    ],
)
def test_a_fix_that_would_break_a_table_is_not_applied(project, name, text):
    assert [f.rule for f in fix(project.write({name: text})).remaining] == ["House.Latinisms"]
    assert project.read(name) == text


def test_a_fix_that_suits_one_variant_only_is_not_applied(project):
    text = "= A\nifdef::upstream[:p: Lark]\nifdef::downstream[:p: Acme]\n\nGet a {p} key.\n"
    [finding] = swaps(project, "  a(?= Acme): an").write({"a.adoc": text}).lint()
    assert (finding.variants, finding.fix) == (("downstream",), None)


def test_fixes_that_undo_each_other_change_nothing(project):
    swaps(project, "  node: host\n  host: node").write({"a.adoc": "= A\n\nOne node.\n"})
    with pytest.raises(DocweirError, match=r"a\.adoc:3: the fixes of Team\.Words never settle"):
        fix(project)
    assert project.read("a.adoc") == "= A\n\nOne node.\n"


def test_a_file_saved_meanwhile_is_not_overwritten(project):
    project.write({"a.adoc": "= A\n\nOne, e.g. this.\n"})
    fixed = in_memory(project)
    project.write({"a.adoc": "Newer work.\n"})
    with pytest.raises(DocweirError, match="changed while"):
        write(fixed)
    assert project.read("a.adoc") == "Newer work.\n"


def test_diff_changes_nothing_and_is_a_patch_that_does_what_fix_does(project):
    text = "= A\r\n\r\nOne, e.g. this."
    project.write({"a.adoc": text})
    with (project.root.parent / "patch").open("wb") as patch:
        run = subprocess.run([*project.COMMAND, "lint", "--diff"], cwd=project.root, stdout=patch)
    assert (run.returncode, project.read("a.adoc")) == (1, text)
    subprocess.run(["git", "apply", "../patch"], cwd=project.root, check=True)
    assert project.read("a.adoc") == "= A\r\n\r\nOne, for example, this."


def test_with_fix_the_status_covers_what_remains_and_paths_limit_it(project):
    project.write({"a.adoc": "= A\n\nOne, e.g. this.\n", "b.adoc": "= B\n\nOne, e.g. that.\n"})
    assert project.run("lint", "--fix", "a.adoc").returncode == 0
    assert project.places() == ["b.adoc:3:6 House.Latinisms"]


WORDS = ["e.g.", "(i.e.", "E.g.,", "eg.", "node", "é", "Larkspur", "and", "cards)", "Example:"]
ASCIIDOC = ["== {}", "* {}", "{}", ".{}\nText.", "|===\n|{} |b\n|===", "NOTE: {}", "*{}*", "{}:: x"]
ASCIIDOC += ["ifdef::upstream[]\n{}\nendif:[]", "ifdef::upstream[{}]", "{}\n\n----\ncode\n----"]
RST = [
    "{}",
    "* {}",
    "**{}**",
    ".. note:: {}",
    "{0}\n{1}",
    ".. list-table::\n\n   * - {}",
    "{}::\n\n   x",
]


@pytest.mark.parametrize("seed", range(25))
def test_fixes_in_any_construct_converge_and_add_no_finding(project, seed):
    rng = random.Random(seed)

    def blocks(templates):
        for _ in range(8):
            text = " ".join(["Use", *rng.choices(WORDS, k=4)])
            yield rng.choice(templates).format(text, "-" * len(text))

    project.with_variants('name-attributes = ["p"]\nattributes = { p = "Larkspur" }')
    project.write({"a.adoc": "\n\n".join(["= A", *blocks(ASCIIDOC)])})
    project.write({"index.rst": "\n\n".join(["A\n=", *blocks(RST)])})
    before = project.lint()
    assert fix(project).count
    after = project.lint()
    assert not any(finding.fix for finding in after)
    assert Counter(f.rule for f in after) <= Counter(f.rule for f in before if not f.fix)
