import pytest

from docweir.errors import LimitError
from docweir.formats.asciidoc.outline import outline, repairs_of
from docweir.source import SourceFile


def problems(text):
    file = SourceFile("a.adoc", text)
    return [
        (
            p.rule.removeprefix("Conditionals."),
            *file.position(p.span.start),
            p.fix and p.fix[0].text,
        )
        for p in outline(file).problems
    ]


@pytest.mark.parametrize(
    "typed",
    [
        "endif:[]", "Endif::[]", "ENDIF::[]", "endif::[].", "endif::", "endif", "endif[]",
        "endif::[", "endif::]", "endif:::[]", "endif;;[]", "endif:: []", "endif::[ ]", "endif::[]]",
        "endif::[a]", "endf::[]", "enidf::[]", "endifdef::[]", "ndif::[]",
    ],
)  # fmt: skip
def test_a_near_miss_of_endif_is_one_finding_with_a_fix(typed):
    assert problems(f"ifdef::a[]\nText.\n{typed}\n") == [("Malformed", 3, 1, "endif::[]")]


@pytest.mark.parametrize(
    "typed",
    [
        "ifdef:a,b[]", "Ifdef::a,b[]", "ifdef::a,b", "ifdef::a,b[[]", "ifdef::a, b[]",
        "ifdef:: a,b[]", "ifdef::a,b []", "ifdef::[a,b]", "ifdeff::a,b[]", "idef::a,b[]",
        "ifdef:::a,b[]", "ifdef::a,b[].", "ifdef::a,b,[]", "ifdef::a,b]",
    ],
)  # fmt: skip
def test_a_near_miss_of_ifdef_is_one_finding_with_a_fix(typed):
    assert problems(f"{typed}\nText.\nendif::[]\n") == [("Malformed", 1, 1, "ifdef::a,b[]")]


@pytest.mark.parametrize(
    ("text", "line", "column"),
    [
        ("ifdef::a[]\nText.endif::[]\n", 2, 6),
        ("ifdef::a[]\nText.\nendif::[] More text.\n", 3, 1),
        ("* ifdef::a[]\nText.\nendif::[]\n", 1, 3),
        ("ifdef::a[] Text.\nendif::[]\n", 1, 1),
        ("ifdef::a[]\nClick Save.f::[]\nendif::[]\n", 2, 12),
        ("ifdef::a[]\nA.\nendif::[]ifdef::b[]\nB.\nendif::[]\n", 3, 1),
        ("ifdef::a[]\nA.\nelse::[]\nB.\nendif::[]\n", 3, 1),
        ("ifdef::[]\nText.\nendif::[]\n", 1, 1),
        ("ifeval::[{a} = 1]\nText.\nendif::[]\n", 1, 1),
        ("Text.\nendif:[]\n", 2, 1),
        ("See include::a.adoc[]\n", 1, 5),
    ],
)
def test_an_unclear_near_miss_is_one_finding_without_a_fix(text, line, column):
    assert problems(text) == [("Malformed", line, column, ())]


@pytest.mark.parametrize(
    "typed", ["include:a.adoc[]", " include::a.adoc[]", "include::a.adoc", "inlcude::a.adoc[]"]
)
def test_a_near_miss_of_include(typed):
    assert [(rule, fix) for rule, _, _, fix in problems(typed)] == [
        ("Malformed", "include::a.adoc[]")
    ]


@pytest.mark.parametrize(
    "text",
    [
        "\\ifdef::a[]\n",
        "Write `ifdef::a[]` or +endif::[]+ or \\endif::[].\n",
        "// ifdef::a[]\n",
        "////\nifdef::a[]\n////\n",
        "[comment]\n--\nendif::[]\n--\n",
        "ifdef::a[One line.]\n",
        "ifdef::a[include::b.adoc[]]\n",
        "ifdef:: Starts a branch.\nendif:: Ends it again.\n",
        "Include: the log file\ninclude:: Adds a file\nIncludes::\n",
        "toc::[]\nimage::a.png[]\n# end::part[]\n",
        "----\nifdef DEBUG\nendif\nendif()\ninclude: [a.yml]\nhost = '[::]'\nx = A::[]\n----\n",
        "[source,asciidoc]\n----\n ifdef::a[]\n endif::[]\n----\n",
        "|===\na|include::a.adoc[]\n|===\n",
        "ifdef::a[]\n----\nendif::[]\nifndef::a[]\n----\nendif::[]\nsee endif::[] here\n----\n",
        "ifdef::A[]\nText.\nendif::a[]\n",
    ],
)
def test_lookalikes_are_quiet(text):
    assert problems(text) == []
    assert not repairs_of(SourceFile("a.adoc", text))


@pytest.mark.parametrize(
    ("lines", "blamed"),
    [
        ("ifdef::a[] A", [1]),
        ("ifdef::a[] A ifndef::a[] B endif::[]", [1]),
        ("ifndef::a[] ifdef::b[] B ifdef::c[] C endif::[] endif::[]", [2]),
        ("ifndef::a[] ifdef::b[] B endif::[] ifdef::a[] A endif::[]", [1]),
        ("ifdef::a[] ifndef::b[] B endif::a[]", [2]),
        ("ifdef::a[] A endif::b[]", [3]),
        ("ifdef::a[] A endif::[] endif::[]", [4]),
        ("ifdef::a[] A ifndef::a[] B ifdef::a[] C endif::[]", [1, 3]),
        ("ifdef::a[] //// ifdef::b[] //// endif::[]", [3]),
    ],
)
def test_the_cause_of_an_imbalance_is_blamed(lines, blamed):
    found = sorted(problems(lines.replace(" ", "\n")))
    assert found == [("Unbalanced", line, 1, ()) for line in blamed]


def test_a_missing_endif_is_assumed_before_the_end_of_its_block():
    file = SourceFile("a.adoc", "|===\nifdef::a[]\n|A\n|===\nAfter.\n")
    assert repairs_of(file) == {3: ["endif::[]", "|==="]}


def test_nesting_has_a_limit():
    with pytest.raises(LimitError, match=r"a\.adoc:51: .* nested conditionals"):
        problems("ifdef::a[]\n" * 5000 + "endif::[]\n" * 5000)


def test_the_surplus_endif_is_the_one_that_would_cut_a_block():
    text = "ifdef::a[]\n====\nText.\nendif::[]\nMore.\n====\nendif::[]\n"
    assert problems(text) == [("Unbalanced", 4, 1, ())]
