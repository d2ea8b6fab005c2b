import pytest

CONFLICT = "<<<<<<< HEAD\n[#disks]\nUse two, e.g. a.\n=======\n[#disks]\nUse six.\n>>>>>>> topic\n"
SAMPLE = f"----\n{CONFLICT}----\n"


def found(project, files):
    return [
        (f.path, f.line, f.rule.removeprefix("Structure.")) for f in project.write(files).lint()
    ]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (f"{CONFLICT}\n== Two\n\n{CONFLICT.replace('disks', 'cards')}", [3, 13]),
        ("<<<<<<<\nOne.\n||||||| base\nTwo.\n=======\nThree.\n>>>>>>>\n", [3]),
        ("One.\n>>>>>>> 1a2b3c4 (Add two)\n\n<<<<<<< HEAD\nTwo.\n", [4, 6]),
        (SAMPLE, [4]),
        (f"A conflict looks like this.\n\n{SAMPLE}", []),
        (f"Ports can conflict.\n\n{CONFLICT}", [5]),
        ("One.\n\n<<<<<<<\n\n=======\nAn example.\n=======\n", []),
    ],
    ids=["two", "diff3", "half resolved", "in code", "illustration", "in prose", "page break"],
)
def test_each_conflict_is_one_finding(project, text, lines):
    expected = [("a.adoc", line, "ConflictMarker") for line in lines]
    assert found(project, {"a.adoc": f"= A\n\n{text}"}) == expected


def test_titles_and_samples_of_rst_are_no_conflict(project):
    text = "Merging\n<<<<<<<\n\nEditing\n>>>>>>>\n\nSee::\n\n   <<<<<<< HEAD\n   >>>>>>> topic\n"
    assert found(project, {"index.rst": text}) == []


def test_included_files_count_and_others_are_still_checked(project):
    book = "= A\n\ninclude::_m.adoc[]\n\n[#b]\n== B\n\nSee <<b>>, {gone}.\n\n"
    files = {
        "a.adoc": f"{book}----\ninclude::c.ini[]\n----\n",
        "_m.adoc": CONFLICT,
        "c.ini": CONFLICT,
    }
    assert found(project, files) == [
        ("_m.adoc", 1, "ConflictMarker"),
        ("a.adoc", 8, "Attributes.Undefined"),
        ("c.ini", 1, "ConflictMarker"),
    ]
