import os

import pytest

from repositories import Repository

LATIN = "House.Latinisms"
OLD = "Bring some fruit, e.g. apples or pears, to the meeting."
GUIDE = f"= Guide\n\nFirst words.\n\n{OLD}\n\nMiddle words.\n\nLast words.\n"


@pytest.fixture
def repo(tmp_path):
    return Repository(tmp_path / "repo")


@pytest.fixture
def guide(repo):
    return repo.with_variants().branch({"guide.adoc": GUIDE})


def test_only_new_findings_count_whether_committed_edited_or_untracked(guide):
    assert guide.run("lint", "--since", "main").returncode == 0
    guide.commit({"a.adoc": "= A\n\nCars, i.e. vehicles.\n"})
    guide.replace("guide.adoc", "Last words.", "Tools, e.g. hammers.")
    guide.write({"b.rst": "B\n=\n\nBoats, e.g. canoes.\n"})
    assert guide.new() == [("a.adoc", 3, LATIN), ("b.rst", 4, LATIN), ("guide.adoc", 9, LATIN)]
    assert guide.run("lint", "--since", "main").returncode == 1


@pytest.mark.parametrize(
    "text",
    [
        GUIDE.replace("First words.", "One.\n\nTwo.\n\nThree."),
        GUIDE.replace(f"{OLD}\n\n", "") + f"\n{OLD}\n",
        GUIDE.replace("Bring some fruit", "Please pack a little food"),
        GUIDE.replace("fruit, e.g. apples or", "fruit,\ne.g. apples\nor"),
        GUIDE.replace(f"{OLD}\n\n", "") + f"\n* {OLD.replace('meeting', 'party')}\n",
        "\ufeff" + GUIDE.replace("\n", "  \r\n"),
    ],
    ids=["shifted", "moved", "line edited", "rewrapped", "moved and edited", "saved otherwise"],
)
def test_an_old_finding_stays_old(guide, text):
    assert guide.write({"guide.adoc": text}).new() == []


@pytest.mark.parametrize(
    ("old", "new", "line", "column"),
    [
        ("Last words.", OLD, 9, 19),
        ("= Guide\n", f"= Guide\n\n{OLD}\n", 3, 19),
        ("Bring", "Sit down, e.g. here. Bring", 5, 11),
        (OLD, "Sing a song, e.g. one from school.", 5, 14),
        ("e.g.", "i.e.", 5, 19),
    ],
    ids=["copy below", "copy above", "same line", "one for another", "other mistake"],
)
def test_a_second_or_different_finding_is_new(guide, old, new, line, column):
    found = guide.replace("guide.adoc", old, new).findings("--since", "main")
    assert [(f["line"], f["column"]) for f in found] == [(line, column)]


def test_mending_one_does_not_excuse_another(guide):
    guide.replace("guide.adoc", "e.g.", "for example,")
    assert guide.replace("guide.adoc", "Last words.", "Pets, e.g. cats.").new() == [
        ("guide.adoc", 9, LATIN)
    ]


def test_renames_need_no_staging_and_copies_are_new(guide):
    (guide.root / "guide.adoc").unlink()
    guide.write({"sub/the manual é.adoc": GUIDE.replace("First", "Opening")})
    assert guide.new() == [("sub/the manual é.adoc", 1, "References.LostAnchor")]
    assert [new[2] for new in guide.write({"copy.adoc": GUIDE}).new()].count(LATIN) == 1


def test_text_that_moves_into_a_module_is_not_new(guide):
    guide.replace("guide.adoc", OLD, "include::_part.adoc[]")
    assert guide.write({"_part.adoc": f"{OLD}\n"}).new() == []


def test_an_unused_file_stays_old_when_its_first_line_changes(repo):
    repo.with_variants('books = ["guide.adoc"]').branch({"guide.adoc": GUIDE, "old.adoc": "Old.\n"})
    assert repo.write({"old.adoc": "Entirely other.\n\nOld.\n", "new.adoc": "New.\n"}).new() == [
        ("new.adoc", 1, "References.UnusedFile")
    ]


def test_a_change_causes_findings_in_files_that_it_did_not_touch(repo):
    repo.branch(
        {
            "guide.adoc": "= Guide\n:tool: saw\n\n[#start]\n== Start\n\ninclude::_part.adoc[]\n",
            "_part.adoc": "See <<start>>.\n\nUse the {tool}.\n",
        }
    )
    repo.replace("guide.adoc", "[#start]", "[#begin]").replace("guide.adoc", ":tool: saw\n", "")
    assert repo.new() == [
        ("_part.adoc", 1, "References.BrokenXref"),
        ("_part.adoc", 3, "Attributes.Undefined"),
        ("guide.adoc", 3, "References.LostAnchor"),
    ]


def test_an_old_finding_in_more_variants_is_new_and_in_fewer_is_not(repo):
    text = f"= Guide\n\nifdef::upstream[]\n{OLD}\nendif::[]\n\nCars, i.e. vehicles.\n"
    repo.with_variants().branch({"guide.adoc": text})
    text = f"= Guide\n\n{OLD}\n\nifdef::upstream[]\nCars, i.e. vehicles.\nendif::[]\n"
    assert repo.write({"guide.adoc": text}).new() == [("guide.adoc", 3, LATIN)]
    assert repo.new("--variant", "upstream") == []


def test_it_compares_with_the_merge_base_and_not_with_the_tip(guide):
    guide.git("switch", "main")
    guide.replace("guide.adoc", "e.g.", "for example,").commit()
    guide.git("switch", "topic")
    assert guide.new() == []


def test_what_an_unfinished_merge_brings_in_is_not_new(guide):
    guide.commit({"mine.adoc": "= Mine\n"})
    guide.git("switch", "main")
    guide.commit({"theirs.adoc": "= Theirs\n\nCars, i.e. vehicles.\n"})
    guide.git("switch", "topic")
    guide.git("merge", "--no-commit", "main")
    assert guide.new() == []


def test_the_adopting_change_passes(repo):
    repo.branch({"docs/guide.adoc": f"{GUIDE}\nifdef::upstream[]\nWe utilize it.\nendif::[]\n"})
    repo.with_variants(
        'source = "docs"\nstyles-path = "styles"\nstyles = ["House", "Own"]\n'
        'attribute-files = ["docs/_new.adoc"]'
    )
    rule = "extends: existence\nmessage: No.\nlevel: error\ntokens: [utilize]\n"
    repo.write({"styles/Own/Words.yml": rule, "docs/_new.adoc": ":a: b\n"})
    assert len(repo.findings()) == 2
    assert repo.new() == []


def test_stricter_checks_and_more_variants_blame_nothing(repo):
    loose = 'exclude = ["old/**"]\n[rules]\n"House.Latinisms" = "off"\n'
    repo.branch({"docweir.toml": loose, "guide.adoc": GUIDE, "old/a.adoc": GUIDE})
    repo.write({"docweir.toml": '[variants.one]\nforbid = ["Middle"]\n[variants.two]\n'})
    assert len(repo.findings()) == 4
    assert repo.new() == []


def test_removing_an_attribute_from_the_settings_is_a_change(repo):
    repo.with_variants('[attributes]\ntool = "saw"').branch({"a.adoc": "= A\n\nA {tool}.\n"})
    assert repo.with_variants().new() == [("a.adoc", 3, "Attributes.Undefined")]


def test_a_project_in_a_subfolder_with_links_and_neighbours(repo):
    repo.write(
        {
            "VERSION": "one",
            "docs/docweir.toml": "",
            "docs/conf.py": "release = open('../VERSION').read()\n",
            "docs/_common/part.adoc": f"{OLD}\n",
            "docs/book/guide.adoc": "= Guide\n\ninclude::common/part.adoc[]\n\n{missing}\n",
        }
    )
    (repo.root / "docs/book/common").symlink_to("../_common")
    repo.branch().replace("docs/_common/part.adoc", OLD, f"Pets, i.e. cats.\n\n{OLD}")
    run = repo.run("lint", "--since", "main", "--format", "github", cwd=repo.root / "docs/book")
    assert [line.split(",col")[0] for line in run.stdout.splitlines()] == [
        "::error file=docs/_common/part.adoc,line=1"
    ]
    assert "warning" not in run.stderr


def test_a_project_that_moves_as_a_whole(repo):
    repo.branch({"docs/docweir.toml": "", "docs/guide.adoc": GUIDE})
    (repo.root / "docs").rename(repo.root / "manual")
    assert repo.new("--config", "manual/docweir.toml") == []


def test_a_project_that_is_new_as_a_whole(repo):
    repo.branch({"code.py": ""}).write({"docs/docweir.toml": "", "docs/guide.adoc": GUIDE})
    assert repo.new("--config", "docs/docweir.toml") == [("docs/guide.adoc", 5, LATIN)]


def test_generated_files_and_fetched_styles_serve_both_sides(repo):
    repo.with_variants('styles-path = "styles"\n[attributes]\ntool = "saw"').branch(
        {
            ".gitignore": "generated/\nstyles/\n",
            ".gitattributes": "*.adoc export-ignore\n",
            "styles/keep": "",
            "generated/part.adoc": f"{OLD}\n",
            "guide.adoc": "= Guide\n\ninclude::generated/part.adoc[]\n\nA {tool}.\n",
        }
    )
    repo.with_variants('styles-path = "styles"')
    assert repo.new() == [("guide.adoc", 5, "Attributes.Undefined")]


def test_submodules_are_read_at_the_commit_that_the_base_records(repo, tmp_path):
    shared = Repository(tmp_path / "shared").commit({"_part.adoc": f"{OLD}\n"})
    repo.commit({"guide.adoc": "= Guide\n\ninclude::shared/_part.adoc[]\n"})
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", shared.root, "shared")
    repo.branch()
    Repository(repo.root / "shared").commit({"_part.adoc": f"{OLD}\n\nPets, i.e. cats.\n"})
    assert repo.new() == [("shared/_part.adoc", 3, LATIN)]


@pytest.mark.parametrize(
    ("name", "broken", "mended"),
    [
        ("docweir.toml", "no = such = thing", ""),
        ("conf.py", "import a_module_that_is_gone", ""),
        ("a.adoc", f"= A\n\nCafé.\n\n{OLD}\n".encode("latin-1"), f"= A\n\nCafé.\n\n{OLD}\n"),
        ("a.adoc", "x" * 6_000_000, "= A\n"),
    ],
    ids=["settings", "conf.py", "encoding", "size"],
)
def test_a_change_that_mends_an_unreadable_base_passes(repo, name, broken, mended):
    repo.branch({"guide.adoc": GUIDE, name: broken})
    assert repo.write({name: mended}).new() == []


def test_a_base_that_cannot_be_linted_makes_everything_new(repo):
    repo.branch({"guide.adoc": GUIDE, "docweir.toml": 'books = ["gone.adoc"]'})
    run = repo.write({"docweir.toml": ""}).run("lint", "--since", "main")
    assert (run.returncode, LATIN in run.stdout) == (1, True)
    assert "the merge base cannot be linted" in run.stderr


def test_nothing_in_the_repository_is_touched(guide, tmp_path):
    guide.replace("guide.adoc", "First", "Staged").git("add", "guide.adoc")
    guide.replace("guide.adoc", "Last", "Unstaged")
    (tmp_path / "tmp").mkdir()

    def state():
        return {p: (p.stat().st_mtime_ns, p.stat().st_size) for p in guide.root.rglob("*")}

    before = state()
    outside = {"DOCWEIR_CACHE_DIR": str(tmp_path / "cache"), "TMPDIR": str(tmp_path / "tmp")}
    for command in ("lint", "diff"):
        assert guide.run(command, "--since", "main", env={**os.environ, **outside}).returncode == 0
    assert state() == before
    assert list((tmp_path / "tmp").iterdir()) == []


def refusal(folder, ref):
    run = folder.run("lint", f"--since={ref}")
    assert (run.returncode, run.stdout) == (2, "")
    return run.stderr


def test_the_advice_for_a_shallow_clone_works(guide, tmp_path):
    guide.commit()
    clone = guide.clone(tmp_path / "clone", "--depth=1")
    advice = refusal(clone, "origin/main")
    assert "shallow" in advice
    clone.git(*advice.split("`")[1].split()[1:])
    assert clone.findings("--since", "origin/main") == []


def test_a_shallow_clone_with_both_tips_lacks_the_merge_base(guide, tmp_path):
    guide.commit()
    clone = guide.clone(tmp_path / "clone", "--depth=1", "--no-single-branch")
    assert "git fetch --unshallow" in refusal(clone, "origin/main")
    assert "git fetch --unshallow" in refusal(clone, "HEAD~1")
    assert "Did you mean 'origin/main'?" in refusal(clone, "main")


@pytest.mark.parametrize("ref", ["nonsense", "--output=x", "", "HEAD:guide.adoc"])
def test_an_unknown_ref_is_refused_even_without_findings(repo, ref):
    assert "git does not know" in refusal(repo.branch({"guide.adoc": "= Guide\n"}), ref)


def test_outside_a_repository_and_before_the_first_commit(repo):
    repo.write({"guide.adoc": GUIDE})
    assert "needs a git repository" in refusal(repo, "main")
    repo.git("init")
    assert "no commit yet" in refusal(repo, "main")
    assert len(repo.findings("--since", "HEAD")) == 1


def test_renaming_a_name_attribute_makes_no_finding_new(repo):
    repo.with_variants('name-attributes = ["product"]')
    repo.branch({"guide.adoc": "= Guide\n:product: Acme\n\nGet {product}, since Acme is good.\n"})
    assert repo.run("rename", "attribute", "product", "brand").returncode == 0
    assert repo.places("Attributes") == ["guide.adoc:4:20 Attributes.HardcodedName"]
    assert repo.new() == []
    repo.replace("guide.adoc", "good.", "good.\n\nBuy Acme now.")
    assert repo.new() == [("guide.adoc", 6, "Attributes.HardcodedName")]
