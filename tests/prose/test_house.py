"""The House style: what each rule reports, passes by, and fixes."""

from pathlib import Path

import pytest

from docweir.model import Prose
from docweir.prose import load_styles
from docweir.settings import Settings
from docweir.source import Joined, Typed
from prose.prose_tools import block, fixed, matched

HOUSE = load_styles(Settings(Path(), {}))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A card (e.g., MI210).", "A card (for example, MI210)."),
        ("Stop. E.g. run it.", "Stop. For example, run it."),
        ("One node, i.e. the first.", "One node, that is, the first."),
        ("Cards e.g. MI210", "Cards, for example, MI210"),
        ("Cards\ne.g. MI210", "Cards,\nfor example, MI210"),
        ("(see e.g. the FAQ)", "(see, for example, the FAQ)"),
        ("Run it, e.g.:", "Run it, for example:"),
        ("Run it; e.g.,", "Run it; for example,"),
        ("A card, eg. this", "A card, for example, this"),
        ("A card, e.g this", "A card, for example, this"),
        ("A card (eg, this)", "A card (for example, this)"),
        ("A card (e. g. this)", "A card (for example, this)"),
        ("A card (e.g.MI210)", "A card (for example, MI210)"),
        ("A card -- ie. this", "A card -- that is, this"),
        ("A card—i.e., this", "A card—that is, this"),
        ("I.E., this", "That is, this"),
        ("A flag, e.g. <code>-v</code>", "A flag, for example, -v"),
        ("Use the first, e.g.", "Use the first, for example."),
    ],
)
def test_latinisms_are_fixed_with_case_and_commas(text, expected):
    prose = block(text)
    [problem] = HOUSE.check([prose])
    assert problem.rule == "House.Latinisms"
    assert fixed(prose.text.string, [problem]) == expected


def test_the_comma_goes_to_the_end_of_the_line_before():
    source = "* Cards\n  e.g. MI210"
    lines = Joined([Typed("Cards", "a.rst", 2), Typed("e.g. MI210", "a.rst", 10)], "\n")
    assert fixed(source, HOUSE.check([Prose(lines, "item")])) == "* Cards,\n  for example, MI210"


@pytest.mark.parametrize(
    ("text", "kind", "before", "expected"),
    [
        ("Check it (here). Example output:", "item", "sample", "Example output:"),
        ("<strong>Example</strong>:", "paragraph", "sample", "Example:"),
        ("First, you must:", "paragraph", "list", "you must:"),
        ("You need to:", "paragraph", "list", "need to:"),
        ("The options are:", "paragraph", "list", "are:"),
        ("Typical uses include:", "item", "list", "include:"),
        ("It is useful for:", "paragraph", "list", "for:"),
        ("Ensure that you have:", "paragraph", "list", "Ensure that you have:"),
        ("A job can fail when", "paragraph", "list", "when"),
        ("Why GPUs?", "heading", None, "Why GPUs?"),
        ("What is <code>ucx</code>? (FAQ)", "heading", None, "What is ucx?"),
        ("How do I build it", "heading", None, "How do I build it"),
        ("<strong>Why GPUs?</strong> They are fast.", "item", None, "Why GPUs?"),
        ("<strong>Why GPUs</strong>? They are fast.", "item", None, "Why GPUs?"),
    ],
)
def test_lead_ins_and_questions(text, kind, before, expected):
    prose = block(text, kind, before=before)
    assert matched(prose, HOUSE.check([prose])) == [expected]


@pytest.mark.parametrize(
    ("text", "kind", "before"),
    [
        ("Beg. A pie. See e.g.html, a.ie. or --ie, in IE. E.G. Smith", "paragraph", None),
        ("<code>e.g.</code> stays", "paragraph", None),
        ("For example:", "paragraph", "sample"),
        ("See the following example:", "paragraph", "sample"),
        ("Example output", "caption", "sample"),
        ("Example:", "paragraph", None),
        ("First, you must:", "paragraph", "sample"),
        ("You must complete these tasks:", "paragraph", "list"),
        ("The options are as follows:", "paragraph", "list"),
        ("These are the options that you can use:", "paragraph", "list"),
        ("Delete the versions that you no longer require:", "item", "list"),
        ("It depends on your needs:", "paragraph", "list"),
        ("Set traces, metrics, or both:", "paragraph", "list"),
        ("There are two, as this table shows:", "paragraph", "list"),
        ("Who to write to", "heading", "list"),
        ("The Delete run? dialog", "heading", None),
        ("Using <code>$?</code>", "heading", None),
        ("How GPUs work", "heading", None),
        ("Is the node ready?", "item", None),
        ("Click <strong>Delete?</strong>", "item", None),
        ("<strong>Delete run?</strong> opens.", "item", None),
        ("<strong>Why GPUs?</strong>", "paragraph", None),
    ],
)
def test_lookalikes_are_quiet(text, kind, before):
    assert HOUSE.check([block(text, kind, before=before)]) == []
