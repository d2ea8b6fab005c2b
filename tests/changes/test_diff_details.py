"""`diff` shows what readers get besides words: icons, ticks, spans, downloads, HTML and options."""

import io
import re

import pytest

from docweir.changes.difference import difference_since
from docweir.changes.views import write_difference
from repositories import Repository

_EDIT = re.compile("«(.*?)¦(.*?)»", re.DOTALL)
TITLES = {"adoc": "= Page\n\n", "rst": "Page\n====\n\n", "md": "# Page\n\n"}
FILES = {
    "docweir.toml": '[attributes]\nexperimental = ""\n',
    "conf.py": 'extensions = ["myst_parser"]\nmyst_enable_extensions = ["tasklist"]\n',
    **{name: name for name in ("yes.png", "no.png", "a.zip", "b.zip")},
}
GRID = """\
+-------+-------+
| Card  | Linux |
+=======+=======+
| MI210 | yes   |
+-------+«-------+¦       |»
| MI300 | «yes¦   »   |
+-------+-------+
"""
SUBSTITUTIONS = ".. |y| image:: yes.png\n.. |n| image:: no.png\n\n"
# By the page's file: its text, with «the old¦the new», and the lines that `diff` then shows.
CASES = {
    "icon.adoc": (
        "|===\n|Card |Linux\n\n|MI210 |icon:«check¦times»[]\n|===",
        "- row: Card: MI210 | Linux: [check]",
        "+ row: Card: MI210 | Linux: [times]",
    ),
    "substitution.rst": (
        SUBSTITUTIONS + ".. csv-table::\n   :header: Card, Linux\n\n   MI210, |«y¦n»|",
        "- row: Card: MI210 | Linux: [yes.png]",
        "+ row: Card: MI210 | Linux: [no.png]",
        "- image: yes.png",
        "+ image: no.png",
    ),
    "picture-in-a-cell.md": (
        "| Card | Linux |\n|-|-|\n| MI210 | ![](«yes¦no».png) |",
        "- row: Card: MI210 | Linux: [yes.png]",
        "+ row: Card: MI210 | Linux: [no.png]",
        "- image: yes.png",
        "+ image: no.png",
    ),
    "tick.adoc": ("* [« ¦x»] Signed off", "- [ ] Signed off", "+ [x] Signed off"),
    "ticks.md": ("- [«x¦ »] Signed off", "- [x] Signed off", "+ [ ] Signed off"),
    "callouts.adoc": (
        "----\nstop <«1¦2»>\nstart <«2¦1»>\n----\n<1> First.\n<2> Second.",
        *("-     stop (1)", "-     start (2)", "+     stop (2)", "+     start (1)"),
    ),
    "download.rst": (
        "Get :download:`the kit <«a¦b».zip>`.",
        '- link: "the kit" to a.zip',
        '+ link: "the kit" to b.zip',
    ),
    "downloads.md": (
        "Get [the kit](«a¦b».zip).",
        '- link: "the kit" to a.zip',
        '+ link: "the kit" to b.zip',
    ),
    "mail.md": (
        "Write to [us](mailto:«sales¦help»@example.org).",
        '- link: "us" to mailto:sales@example.org',
        '+ link: "us" to mailto:help@example.org',
    ),
    "named-link.rst": (
        "Read `this <«a¦b»_>`__.\n\n.. _a: https://example.org/a\n.. _b: https://example.org/b",
        '- link: "this" to https://example.org/a',
        '+ link: "this" to https://example.org/b',
    ),
    "img.md": (
        '<img src="https://example.org/«a¦b».png">',
        "- image: https://example.org/a.png",
        "+ image: https://example.org/b.png",
    ),
    "html.md": ("<details«¦ open»>\n\nText.", "- markup: <details>", "+ markup: <details open>"),
    "rows.adoc": (
        "|===\n|Card |Linux\n\n|MI210 «¦.2+»|yes\n|MI300 «|yes¦»\n|===",
        "- row: Card: MI210 | Linux: yes",
        "+ row: Card: MI210 | Linux: yes [spans 2 rows in column 2]",
    ),
    "grid.rst": (
        GRID,
        "- row: Card: MI210 | Linux: yes",
        "+ row: Card: MI210 | Linux: yes [spans 2 rows in column 2]",
    ),
    "another-value.adoc": (
        "|===\n|Card |Linux |BSD\n\n|MI210 «|yes |no¦2+|yes»\n|===",
        "- row: Card: MI210 | Linux: yes | BSD: no",
        "+ row: Card: MI210 | Linux: yes | BSD: yes",
    ),
    "power.adoc": (
        "Take 10«^3^¦~3~».",
        "- Take 103. [superscript '3']",
        "+ Take 103. [subscript '3']",
    ),
    "role.rst": (
        "See :pep:`the rule <«8¦9»>`.",
        "- See the rule. [:pep: 8 'the rule']",
        "+ See the rule. [:pep: 9 'the rule']",
    ),
    "start.md": ("«1¦4». Wait.", "- Wait. [in numbers]", "+ Wait. [in numbers from 4]"),
    "size.rst": (
        ".. image:: yes.png\n   :width: «20¦30»",
        "- image: yes.png [width 20]",
        "+ image: yes.png [width 30]",
    ),
    "footnote.adoc": (
        "One«footnote:[Really.]¦» two«¦footnote:[Really.]»",
        "- One two [footnote after 'One']",
        "+ One two [footnote after 'two']",
    ),
    "highlight.rst": (
        ".. highlight:: «c¦go»",
        "- markup: highlight: argument c",
        "+ markup: highlight: argument go",
    ),
    "language.md": (
        "```«sh¦bash»\nstop\nstart\n```",
        "-     stop ... [sh code]",
        "+     stop ... [bash code]",
    ),
    "quotes.adoc": (
        'Say «"so"¦"`so`"».',
        '- Say "so".',
        """+ Say "so". [curly '"'; curly '"']""",
    ),
    "lost-sample.rst": (
        ".. code-block:: c\n   :linenos:«¦\n   :linenos:»\n\n   int a;",
        "+ markup: a mistake that Structure.Markup reports",
    ),
    "renumbered.adoc": (
        ":sectnums:\n\n«¦== Added\n\n»== Kept\n\n== Also kept",
        "+ == Added",
    ),
    "numbered-anew.adoc": (
        ":table-number: «1¦2»\n\n.Sizes\n|===\n|a\n|===",
        "- detail: form of Sizes [numbered Table 2.]",
        "+ detail: form of Sizes [numbered Table 3.]",
    ),
    "same-readers.rst": (".. |«a¦b»| image:: yes.png\n\nSee |«a¦b»| here.",),
}


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    """The lines of one run of `diff`, by page."""
    old, new = (
        {
            name: TITLES[name.partition(".")[2]] + _EDIT.sub(side, text) + "\n"
            for name, (text, *_) in CASES.items()
        }
        for side in (r"\1", r"\2")
    )
    repo = Repository(tmp_path_factory.mktemp("details")).branch(FILES | old).write(new)
    out = io.StringIO()
    difference = difference_since(repo.open(), "main", (), lambda *_: None)
    write_difference("text", difference, out, details=True)
    parts = (part.splitlines() for part in out.getvalue().split("\n\n"))
    return {
        title.split()[0]: [line[2:] for line in lines if line[2] in "-+"] for title, *lines in parts
    }


@pytest.mark.parametrize("name", CASES)
def test_a_detail_is_shown_as_readers_get_it(shown, name):
    assert shown.get(name.partition(".")[0], []) == list(CASES[name][1:])


def test_antora_shows_a_link_to_a_section_of_another_page_as_typed(tmp_path):
    pages = {"a": "= A\n\nSee xref:b.adoc#far[].\n", "b": "= B\n\n[#far]\n== Far\n"}
    files = {f"modules/ROOT/pages/{name}.adoc": text for name, text in pages.items()}
    files |= {"antora.yml": "name: shop\nversion: ~\n", "docweir.toml": 'antora = ["."]\n'}
    repo = Repository(tmp_path).branch(files)
    refusal = repo.run("move", "modules/ROOT/pages/b.adoc", "modules/ROOT/pages/c.adoc").stderr
    assert "'See c.adoc#far.' instead of 'See b.adoc#far.'" in refusal
    repo.replace("modules/ROOT/pages/a.adoc", "b.adoc", "ROOT:b.adoc")
    assert "+ See ROOT:b.adoc#far." in repo.run("diff", "--since", "main").stdout


def test_a_file_that_a_directive_draws_or_compares_counts(tmp_path):
    page = ".. graphviz:: flow.dot\n\n.. literalinclude:: new.txt\n   :diff: old.txt\n"
    files = dict.fromkeys(("flow.dot", "new.txt", "old.txt"), "one\n")
    conf = 'extensions = ["sphinx.ext.graphviz"]\n'
    repo = Repository(tmp_path).branch({**files, "a.rst": TITLES["rst"] + page, "conf.py": conf})
    repo.write({"docweir.toml": "", **dict.fromkeys(files, "two\n")})
    out = repo.run("diff", "--since", "main").stdout
    assert all(f"{name}, used in a: the file has other content" in out for name in files), out
