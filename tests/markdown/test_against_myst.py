"""On any input the reader has exact positions, and the words that MyST-Parser publishes."""

import io
import random
import re

import pytest
from docutils import nodes
from docutils.core import publish_doctree
from myst_parser.parsers.docutils_ import Parser

from docweir.errors import DocweirError
from docweir.formats import FORMATS
from docweir.formats.markdown import show
from docweir.formats.markdown.reading import read
from docweir.formats.rst_myst.options import Options
from docweir.layout import Layout
from docweir.model import SphinxConf
from docweir.model.myst import MystConf
from docweir.source import Sources, StandIn

SYNTAX = frozenset({"alert", "attrs_inline", "colon_fence", "deflist", "fieldlist", "tasklist"})
PROSE = nodes.paragraph | nodes.title | nodes.rubric | nodes.term | nodes.field_name
LEADS = ("", "", "", "> ", "- ", "1. ", "  ", "   ", "\t", "- [ ] ", ": ", "## ", ":a: ", "> - ")
INLINE = (
    *("one", "two", "é日", " ", " ", " ", "*", "**", "_", "`", "\\", "\\|", "&amp;", "[", "]", "|"),
    *("](https://example.org)", "{.a}", "{strong}`three`", "<https://example.org/a>", "  ", "#"),
)
LINES = ("", "", "", "```", "```{note}", ":::{tip} one", ":::", "|-|-|", "---", "===", "% one")
WILD = (
    *("{{ ver }}", "{{ own }}", "{{", "<b>", "<!--", "<div>", "[^1]", "[^1]: ", "![a](b)", "\0"),
    *("```{only} on", "```{include} index.md", "```{eval-rst}", ".. only:: on", "(a)=", "$$"),
    *("```{csv-table}", "```{glossary}", "```{toctree}", ":name: '", "[a]: b", "\x0c", "\u2028"),
    *("> [!NOTE]", "```{figure} a", "```{list-table}", "* - ", "% docweir: off", "{ref}`a <b>`"),
)


def random_page(chance, inline, lines):
    def line():
        text = "".join(chance.choices(inline, k=chance.randint(1, 7)))
        return chance.choice(LEADS) + (chance.choice(lines) if chance.random() < 0.45 else text)

    return "Start.\n\n" + "\n".join(line() for _ in range(chance.randint(1, 9))) + "\n"


def options_for(root, text, syntax=SYNTAX):
    (root / "index.md").write_bytes(text.encode())
    myst = MystConf(enable_extensions=syntax, substitutions=(("own", "*a* {{ ver }}"),))
    attributes = {"ver": StandIn("4.2 *")}
    sources = Sources(root)
    return Options(sources, Layout(sources), attributes, frozenset({"on"}), SphinxConf(myst=myst))


@pytest.mark.parametrize("seed", range(2))
def test_the_words_are_those_that_myst_publishes(tmp_path, seed, rounds=120):
    chance, compared = random.Random(seed), 0
    settings = {"myst_enable_extensions": set(SYNTAX), "doctitle_xform": False}
    settings |= {"docinfo_xform": False, "report_level": 1, "halt_level": 5}
    for _ in range(rounds):
        text = random_page(chance, INLINE, LINES)
        reading = read("index.md", options_for(tmp_path, text)).reading
        log = io.StringIO()
        document = publish_doctree(
            text, parser=Parser(), settings_overrides=settings | {"warning_stream": log}
        )
        if reading.problems or log.getvalue():
            continue
        for node in list(document.findall(lambda n: isinstance(n, nodes.raw | nodes.comment))):
            node.parent.replace(node, nodes.Text("\n" if "<br" in node.astext() else ""))
        theirs = " ".join(n.astext() for n in document.findall(lambda n: isinstance(n, PROSE)))
        ours = " ".join(prose.text.string for prose in reading.prose)
        assert ours.split() == theirs.split(), (text, ours, theirs)
        compared += 1
    assert compared > rounds / 10


@pytest.mark.parametrize("seed", range(2))
def test_any_page_is_read_with_exact_positions(tmp_path, seed, rounds=200):
    chance = random.Random(seed)
    for _ in range(rounds):
        text = random_page(chance, INLINE + WILD, LINES + WILD)
        options = options_for(tmp_path, text, SYNTAX | {"substitution", "dollarmath"})
        try:
            outline = FORMATS["markdown"].outline(options.sources.read("index.md"))
            reading = read("index.md", options).reading
            show.resolved("index.md", options)
        except DocweirError:
            continue
        for found in (*outline.problems, *reading.problems, *reading.anchors, *reading.references):
            assert 0 <= found.span.start <= found.span.end <= len(text), text
        for shown in (*(prose.text for prose in reading.prose), *reading.code):
            for word in re.finditer(r"one|two|three|é日", shown.string):
                pieces = shown.pieces(*word.span())
                if spans := [piece.span for piece in pieces if piece.verbatim]:
                    assert "".join(text[s.start : s.end] for s in spans) == word[0], text


@pytest.mark.parametrize(
    "text",
    [
        "> " * 30 + "a",
        "".join("`" * (80 - depth) + "{note}\n" for depth in range(60)) + "a",
        "---\nmyst:\n  substitutions:\n"
        + "".join(f"    a{n}: '{f'{{{{ a{n + 1} }}}}' * 9}'\n" for n in range(12))
        + "---\nx {{ a0 }}",
    ],
    ids=["quotations", "directives", "substitutions"],
)
def test_a_page_past_a_limit_is_refused(tmp_path, text):
    with pytest.raises(DocweirError, match="over the limit"):
        read("index.md", options_for(tmp_path, text, frozenset({"substitution"})))
