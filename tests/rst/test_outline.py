"""The outline has a branch wherever the parser decides one, however blocks are nested."""

from textwrap import indent

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st


def under(head, width):
    return lambda text: head + indent(text, " " * width)


def beside(marker):
    return lambda text: marker + indent(text, " " * len(marker))[len(marker) :]


def simple_table(text):
    border = "====  " + "=" * max(map(len, text.split("\n")))
    return f"{border}\n{beside('Cell  ')(text)}\n{border}"


def grid_table(text):
    lines = text.split("\n")
    width = max(map(len, lines))
    border = f"+---+{'-' * (width + 2)}+"
    return "\n".join([border, *(f"| x | {line:{width}} |" for line in lines), border])


def csv_table(text):
    return under(".. csv-table::\n\n", 3)('"{}", b'.format(text.replace('"', '""')))


HOLDERS = [
    *map(beside, ("* ", "#. ", ":Field: ", ".. [1] ", "-v  ")),
    *(under(head, 3) for head in (".. only:: on\n\n", ".. note::\n\n", "Term\n", "Quote:\n\n")),
    *(under(head, 3) for head in (".. glossary::\n\n   Term\n   ", ".. house-box::\n\n")),
    # These hold no markup.
    *(under(head, 3) for head in ("Type::\n\n", ".. code-block:: rst\n\n", ".. A comment\n\n")),
    simple_table,
    grid_table,
    csv_table,
]


@settings(max_examples=150, derandomize=True, deadline=None, suppress_health_check=[*HealthCheck])
@given(st.lists(st.lists(st.sampled_from(HOLDERS), max_size=4), min_size=1, max_size=3))
def test_the_outline_and_the_reading_agree(read, nestings):
    blocks = []
    for holders in nestings:
        text = ".. only:: on\n\n   Text."
        for holder in holders:
            text = holder(text)
        blocks.append(text)
    result = read("\n\nThen.\n\n".join(["Start.", *blocks]), tags=("on",))
    branches = result.outline.branches
    assert {branch.directive for branch in branches} == result.reading.shown
    assert all(result.typed(branch.directive) == ".. only:: on" for branch in branches)


def test_a_file_without_conditions_gives_its_includes(read):
    result = read("* .. include:: a b.rst\n", {"a b.rst": "Text.\n"})
    assert (result.outline.includes, result.texts) == (("a b.rst",), ["Text."])
