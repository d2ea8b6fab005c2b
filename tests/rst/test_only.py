"""`only`: its conditions, its outline and its near misses."""

import pytest

MALFORMED = "Conditionals.Malformed"


@pytest.mark.parametrize(
    ("condition", "is_shown"),
    [
        ("self-managed", True),
        ("self_managed and not upstream", True),
        ("upstream or (pro and\n   self-managed)", True),
        ("not pro", False),
        ("upstream if pro else self-managed", False),
        ("html", True),
        ("not html", True),
        ("html and upstream", False),
    ],
)
def test_the_variant_decides(read, condition, is_shown):
    result = read(f".. only:: {condition}\n\n   Text.", tags=("self_managed", "pro"))
    assert (result.texts, result.found) == (["Text."] * is_shown, [])
    assert result.reading.shown == ({result.outline.branches[0].directive} if is_shown else set())


def test_a_false_branch_leaves_only_the_pages_that_it_hides(read):
    result = read("""
        .. only:: pro

           .. _prices:

           Prices |undefined|
           ------------------

           .. image:: nowhere.png

           .. toctree::

              billing
        """)
    reading = result.reading
    assert (reading.prose, reading.anchors, reading.references, result.found) == ([], [], [], [])
    assert [reference.page for reference in reading.hidden_references] == ["billing"]


def test_the_outline_has_the_branches_and_no_look_alikes(read):
    result = read("""
        * .. only:: a

             .. only:: b

                Inner.

        ::

           .. only:: in_a_sample

        .. code-block:: rst

           .. only:: in_code

        ..
           .. only:: in_a_comment

        +-------------+
        | .. only:: c |
        |             |
        |    Cell.    |
        +-------------+
        """)
    assert [(result.typed(b.directive), b.parent) for b in result.outline.branches] == [
        (".. only:: a", None),
        (".. only:: b", 0),
        (".. only:: c", None),
    ]


@pytest.mark.parametrize(
    "slip",
    [
        ".. only: a and not b\n",
        "..only:: a and not b\n",
        ".. only::a and not b\n",
        ". only:: a and not b\n",
        "only:: a and not b\n",
        ".. only:: a && !b\n",
        ".. only:: a AND NOT b\n",
        ".. only:: a and not b",
    ],
)
def test_a_near_miss_is_one_finding_with_a_fix(read, slip):
    result = read(f"{slip}\n   Text.\n")
    assert result.found == [(MALFORMED, 1, 1)]
    assert result.changed(result.problems[0].fix) == ".. only:: a and not b\n\n   Text.\n"


@pytest.mark.parametrize(
    "text", [".. only for writers: check this", "Only::\n\n   code", "only: x"]
)
def test_the_word_alone_is_no_near_miss(read, text):
    assert read(text).found == []
