"""Random markup, read by docweir and by docutils alone."""

import random

import pytest
from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser, states

from docweir.formats.rst.inline.tokens import tokens
from rst import invariants

SETTINGS = frontend.get_default_settings(Parser)
SETTINGS.report_level = SETTINGS.halt_level = 5
INLINE = [
    *("*", "**", "`", "``", "|", "_", "__", "_`", "`_", ":sub:", ":sub:`", "[1]_", "[*]_", "[#a]"),
    *("\\", "\\ ", " ", " ", " ", " ", "\n", "a", "word", "x-y", "é", ":", "-", "(", ")", "'"),
    *(".", ",", "«", "»", "—", "=", "<", ">"),
]
KINDS = {
    nodes.strong: "strong",
    nodes.emphasis: "emphasis",
    nodes.literal: "literal",
    nodes.target: "target",
    nodes.substitution_reference: "substitution",
    nodes.title_reference: "interpreted",
    nodes.subscript: "interpreted",
    nodes.footnote_reference: "note",
    nodes.citation_reference: "note",
}
LINES = [
    *("", "", "", "", "", "", "Plain words here", "more of them", "one", "Ends so::", "::"),
    *("* bullet", "- dash", "*", "1. first", "2. second", "#. auto", "a) alpha", "(i) roman"),
    *(":field: value", "-a  option", "--long=x  option", "| a line", "|", ">>> 1 + 1", "-- Author"),
    *("=====", "-----", "~~~~~~~~~~~~~~~~~~~", "==", "Title", "Wide 日本語", "\ttabbed\twords"),
    *(
        ".. note::",
        ".. note:: inline text",
        ".. topic:: Heading",
        ".. comment",
        "..",
        ".. [1] foot",
    ),
    *(".. compound::", ":class: big", ".. parsed-literal::", "__ https://example.org"),
    "+-----+----+\n| a b | 日 |\n+=====+====+\n| e\u0301   | ef |\n+-----+----+",
    "===  ===\none  two\n===  ===\n日   e\u0301e long text\n===  ===",
]
SPHINX_LINES = [
    *(".. only:: on", ".. only:: off", ".. only: on", ".. include:: part.inc", ".. glossary::"),
    *(".. csv-table::", '"a ""b""", c', ".. list-table::", "* - row", ".. toctree::", ":glob:"),
    *(".. code-block:: c", ":substitutions:", "Use |ver| and |tool| |dash| **|empty|**", "name_"),
    *(".. |x| replace:: |x| |ver|", "|x|", ".. _label:", ".. docweir: next", ":start-after: mark"),
    *(
        ":ref:`text <label>` \\*x\\ y",
        ".. odd:: thing",
        ".. literalinclude:: part.inc",
        ":lines: 2-",
    ),
]


def random_page(chance, lines):
    chosen, indent = [], 0
    for _ in range(chance.randint(1, 9)):
        indent = chance.choice((0, 0, indent, indent, indent + 2, indent + 3))
        chosen += [" " * indent + line for line in chance.choice(lines).split("\n")]
        chosen += [""] * chance.randint(0, 1)
    return "\n".join(chosen) + "\n"


def docutils_kind(node):
    if isinstance(node, nodes.problematic):
        return "problem"
    if isinstance(node, nodes.reference):
        return "substitution" if node.rawsource.startswith("|") else "reference"
    return KINDS[type(node)]


@pytest.mark.parametrize("seed", range(3))
def test_inline_markup_is_recognized_as_docutils_does(seed, rounds=1500):
    chance, inliner = random.Random(seed), states.Inliner()
    inliner.init_customizations(SETTINGS)
    inliner.implicit_dispatch.clear()
    names = {
        "phrase": "reference",
        "name": "reference",
        "unclosed": "problem",
        "mismatch": "problem",
    }
    for _ in range(rounds):
        text = "".join(chance.choices(INLINE, k=chance.randint(1, 12)))
        document, warnings = utils.new_document("test", SETTINGS), []
        document.reporter.attach_observer(warnings.append)
        memo = states.Struct(document=document, language=None)
        made, _ = inliner.parse(text, 1, memo, document)
        if any("Unknown interpreted" in message.astext() for message in warnings):
            continue
        expected = [
            (docutils_kind(node), node.rawsource)
            for node in made
            if (isinstance(node, nodes.Element) and node.children)
            or isinstance(node, nodes.footnote_reference)
        ]
        found = [(names.get(t.kind, t.kind), text[t.start : t.end]) for t in tokens(text)]
        assert found == expected, text


@pytest.mark.parametrize("seed", range(3))
def test_blocks_are_recognized_as_docutils_does(read, seed, rounds=150):
    chance = random.Random(seed)
    for _ in range(rounds):
        text = "Start.\n\n" + random_page(chance, LINES)
        document, warnings = utils.new_document("test", SETTINGS), []
        document.reporter.attach_observer(warnings.append)
        Parser().parse(text, document)
        result = read(text)
        problems = [p.message for p in result.problems if p.rule.startswith("Structure.")]
        if any(w["level"] > 1 and "Duplicate" not in w.astext() for w in warnings):
            assert problems, text
        elif not problems:
            assert " ".join(result.texts).split() == docutils_words(document), text
        else:  # Only for what docutils misreads in silence.
            assert all(any(sign in p for sign in SILENT) for p in problems), (text, problems)


SILENT = (
    "runs into the paragraph",
    "too short to make",
    "after '::'",
    "is not read as",
    "in a quotation",
    "dividing",
    "to this footnote",
)


def docutils_words(document):
    kinds = nodes.paragraph | nodes.title | nodes.term | nodes.field_name | nodes.line
    for message in list(document.findall(nodes.system_message)):
        message.parent.remove(message)
    found = document.findall(lambda node: isinstance(node, kinds | nodes.attribution))
    return " ".join(node.astext() for node in found).split()


@pytest.mark.parametrize("seed", range(3))
def test_any_page_is_read_with_exact_positions(tmp_path, seed, rounds=150):
    chance = random.Random(seed)
    invariants.prepare(tmp_path)
    for _ in range(rounds):
        words = "".join(chance.choices(INLINE, k=8))
        invariants.check(tmp_path, random_page(chance, [*LINES, *SPHINX_LINES * 2, words, words]))
