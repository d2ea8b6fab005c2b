"""Markup that docutils publishes in silence, and the valid text that looks like it."""

import pytest

MARKUP, INDENT = "Structure.Markup", "Structure.StrayIndent"

# Each has one slip, on the line that ends in "  <".
SLIPS = {
    "a Markdown link": "See [the guide](https://example.org/a).  <",
    "a target without its underscore": ".. the FAQ: https://example.org  <\n\n.. See `the FAQ`_.",
    "stars behind an invisible space": "It takes \u200b**one person** a day.  <",
    "stars glued to a word": "**Note:**\\ x and then re**start the node** now.  <",
    "a closing pair alone": "The size:** eight bytes.  <",
    "bold and italic at once": "It is ***very*** slow.  <",
    "bold that runs on": "**First **Then do this**.  <",
    "emphasis in a link": "See `the *Fast* guide <https://example.org>`_.  <",
    "underscores as emphasis": "It marks the _end_ of input.  <",
    "a path with one backslash": "Run :file:`Tools\\build.bat`.  <",
    "a class with one backslash": "Extend :phpclass:`App\\Kernel`.  <",
    "a role with two backticks": "Set :setting:``TIMEOUT`` first.  <",
    "a role without backticks": "See :ref:install for more.  <",
    "half a target": "See :doc:`the guide <guide` for more.  <",
    "a link without its role": "See `the guide <../guide>` for more.  <",
    "a label without its role": ".. _set-up-nodes:\n\nSee `set-up-nodes`.  <",
    "a link without its underscore": "See `the FAQ`.  <\n\n.. _the FAQ: https://example.org",
    "an underscore inside": "See `faq_`.  <\n\n.. _faq: https://example.org",
    "a name as an address": "Ask `us <forum>`_.  <\n\n.. _forum: https://example.org",
    "a title as an address": "See `this <Install more packages>`_.  <",
    "no space before the address": "See `this<https://example.org>`_.  <",
    "a space inside the brackets": "See `this < https://example.org>`__.  <",
    "a relative Markdown link": "See [the guide](guide.md).  <",
    "a wiki link": "See [[Getting Started]].  <",
    "HTML": "Press <b>Enter</b>.  <",
    "an entity": "Wait 5&nbsp;s.  <",
    "a glued footnote": "Count the slots[*]_ first.  <",
    "a directive in a line": "Type this: .. code-block:: sh  <",
    "bullets after a line": "* Edge\n  * Lead  <\n  * Members",
    "steps out of order": "1. Fetch it.\n3. Build it.  <",
    "a step with a flush line": "#. Fetch the sources  <\nfrom the server.",
    "a title after a paragraph": "Some text.\nTitle\n-----  <",
    "an underline of two kinds": "A title\n=====--  <",
    "a Markdown heading": "## Install  <",
    "a Markdown table": "| A | B |  <\n|---|---|\n| 1 | 2 |",
    "a table after a paragraph": "Sizes:\n+---+  <\n| a |\n+---+",
    "code as a quotation": 'Add:\n\n   {  <\n     "a": 1\n   }',
    "code as a definition": 'Add it.\n\n{  <\n    "a": 1\n}',
    "a command as a paragraph": "Run this:\n\n$ make install  <",
    "an empty code-block": ".. code-block:: sh  <\n\nmake",
    "a directive as a sample": "Like this::  <\n\n.. image:: https://example.org/a.png",
    "a list as a sample": "Rules::\n\n   - Do **not** use the list_.  <\n   - Use the forum_.",
    "prose inside a sample": ".. code:: sh\n\n    make\n\n   Then run ``make test`` on it.  <",
    "a note as a sample": "Note::\n\n   This step takes a while.  <",
    "a directive without colons": ".. code-block python  <\n\n   pass",
    "a label without its underscore": ".. set-up:  <\n\nSet up\n------",
    "a target without its dots": "_`the FAQ`: https://example.org  <",
    "an option after a blank line": ".. figure:: https://example.org/a.png\n\n   :alt: A map  <",
    "inside an extension's box": ".. box::\n\n   .. code-block:: xml  <\n      <a b='c'/>",
}
INDENTS = {
    "a command of any program": "Start it:\n\n   tool launch --model=a.urdf  <",
    "settings": "Set:\n\n   # .env  <\n   app_debug: 0",
    "a list": "It needs:\n\n  * A compiler  <\n  * A linker",
    "a sample in a step": "#. Fetch it.\n\n    .. code-block:: sh  <\n\n       make",
    "text that falls short of its item": "#. Fetch it.\n\n  Then wait.  <",
    "one stray space": "Fetch it.\n\n Then wait.  <",
    "a command": "Upgrade with:\n\n    pip install -U tool  <",
    "a wrapped sentence": (
        "* The pool is now supervised, so if one of its workers crashes,\n    it is replaced.  <"
    ),
}
VALID = [
    ".. invisible-code-block: python\n\n   import os",
    "Find it at:\n\n   https://example.org/a_b/c.html",
    'Read `The "Old" Guide`, and open :file:`{name}.rst`.',
    ".. parsed-literal::\n\n   rm *name* \\*.o",
    "Pass ``**kwargs``, or \\*\\*options, and match src** or 2**10.",
    'Type "**" or (**) for bold.',
    "Several ``list``\\s, C:\\\\Tools, and :math:`\\alpha`.",
    "\\A. Einstein wrote it, at \\https://example.org.",
    "Use a[0](x), [optional] parts and <name> placeholders; see [RFC-1234].",
    "The & sign, a < b, and the `vector<int>` type.",
    "It ends here, and\n- as one may say - goes on to step\n2. Nothing more.",
    "He wrote:\n\n   Measure twice, and cut once.",
    "Try it:\n\n   >>> 1 + 1\n   2",
    "timeout = 5\n   The number of seconds to wait.",
    "``f(x)``\n   calls the function.",
    'Code::\n\n   def f():\n       """Return ``x``.\n\n   .. note:: Slow.\n   """',
    "In reST, write::\n\n   .. note:: Text.",
    "Output::\n\n   An entity was found through\n   ``Task#tags`` that is not new.",
    ".. image of the rack goes here\n\n.. todo: ask the vendor",
    "Press ``Ctrl+``` now, for __init__ and _private names.",
    "| A line\n| ---- and another",
]


def placed(text):
    lines = text.split("\n")
    return text.replace("  <\n", "\n").removesuffix("  <"), 1 + next(
        number for number, line in enumerate(lines) if line.endswith("  <")
    )


@pytest.mark.parametrize(
    ("text", "rule"),
    [*((text, MARKUP) for text in SLIPS.values()), *((text, INDENT) for text in INDENTS.values())],
    ids=[*SLIPS, *INDENTS],
)
def test_a_slip_is_reported_once_at_its_cause(read, text, rule):
    page, line = placed(text)
    assert [found[:2] for found in read(page).found] == [(rule, line)]


@pytest.mark.parametrize("text", VALID)
def test_valid_text_is_quiet(read, text):
    assert read(text).found == []


@pytest.mark.parametrize(
    "name",
    [
        "a label without its role",
        "bullets after a line",
        "a table after a paragraph",
        "a Markdown link",
        "a link without its underscore",
        "an underscore inside",
        "a name as an address",
        "a directive as a sample",
        "a label without its underscore",
    ],
)
def test_a_fix_mends_the_slip(read, name):
    result = read(placed(SLIPS[name])[0])
    (problem,) = result.problems
    assert problem.fix
    assert read(result.changed(problem.fix)).found == []


@pytest.mark.parametrize(
    ("header", "mended"), [('"Name", "Use"', '"Name"; "Use"'), ("Name, Use", "Name; Use")]
)
def test_a_header_takes_its_tables_delimiter(read, header, mended):
    result = read(f".. csv-table::\n   :delim: ;\n   :header: {header}\n\n   a;b\n")
    (problem,) = result.problems
    assert "':delim:' is ';'" in problem.message
    assert [change.text for change in problem.fix] == [mended]


@pytest.mark.parametrize(("lines", "cause"), [("2-9", "past the end"), ("2..3", "cannot be read")])
def test_lines_that_do_not_fit_name_the_cause(read, lines, cause):
    result = read(f".. literalinclude:: a.c\n   :lines: {lines}\n", {"a.c": "a\nb\nc\n"})
    assert [cause in problem.message for problem in result.problems] == [True]


@pytest.mark.parametrize(
    "text",
    ['Set `name="x"`.', "Open :file:`${HOME}/a`.", ".. parsed-literal::\n\n   cp *.c src/* out"],
)
def test_code_that_its_markup_changes_is_reported(read, text):
    assert [found[0] for found in read(text).found] == ["Content.GarbledCode"]


def test_quotes_stay_straight_without_smartquotes(read):
    assert read('Set `name="x"`.', smartquotes=False).found == []


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("index.rst", "Home\n====\n\n#. Stop it.\n\n.. code:: sh\n\n   stop\n\n#. Wait.\n", 6),
        ("index.rst", "Home\n====\n\n#. Stop it.\n\n.. note:: Slow.\n\n#. Wait.\n", 6),
        ("index.rst", "Home\n====\n\n1. Stop it.\n\n.. note:: Slow.\n\n2. Wait.\n", None),
        ("index.rst", "Home\n====\n\n1. Stop it.\n\n1. Wait.\n\n1. Start it.\n", 6),
        ("index.md", "# Home\n\n1. Stop it.\n\nIt stops.\n\n1. Wait.\n", 5),
        ("index.md", "# Home\n\n1. Stop it.\n\nIt stops.\n\nIt can move.\n\n1. Lift it.\n", None),
        ("index.md", "# Home\n\n1. its size\n2. its age\n\nIt is set up.\n\n1. Lift it.\n", None),
        ("index.md", "# Home\n\n1. Stop it.\n\n```sh\nstop\n```\n\n1. Wait.\n", 5),
        ("index.md", "# Home\n\n1. Stop it.\n\n```sh\nstop\n```\n\n2. Wait.\n", None),
    ],
)
def test_steps_that_restart_are_reported_at_what_ends_the_list(project, name, text, line):
    project.write({"docweir.toml": "markdown = true", name: text})
    expected = [("Structure.ListRestart", line)] if line else []
    assert [(finding.rule, finding.line) for finding in project.lint()] == expected


@pytest.mark.parametrize("text", [r"Type \``a``.", r"Type \:doc:\`a \<b>`.", r"Put \`` around it."])
def test_markup_whose_opening_is_escaped_is_shown_on_purpose(read, text):
    assert read(text).found == []


def test_an_escaped_opening_that_nothing_closes_is_a_slip(read):
    assert [found[0] for found in read(r"The \``usual'' order.").found] == [MARKUP]


def test_an_escape_that_lacks_its_space_is_a_slip(read):
    assert [found[0] for found in read(r"It is re\``made`` now.").found] == [MARKUP]


@pytest.mark.parametrize(("first", "count"), [("setup-start", 0), ("other-start", 1)])
def test_comments_around_an_excerpt_are_no_labels(read, first, count):
    assert len(read(f".. {first}:\n\nText.\n\n.. setup-end:\n\nNext\n----\n").found) == count


def test_a_disguised_address_is_no_emphasis(read):
    assert read("Write to help _at_ example _dot_ org.").found == []


@pytest.mark.parametrize("name", ["card", "grid-item-card"])
@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_card_has_a_header_and_a_footer(read, name, gap):
    card = f".. {name}::\n\n   Top\n{gap}   ^^^^^\n{gap}   Body\n{gap}   +++++\n{gap}   End"
    assert read(card).found == []
    for part in ("Top", "Body", "End"):
        assert [found[0] for found in read(card.replace(part, "An **open")).found] == [MARKUP]


def test_a_title_in_the_body_of_a_card_is_lost(read):
    card = ".. card::\n\n   Top\n   ^^^\n\n   Title\n   ^^^^^\n\n   Text."
    assert [found[0] for found in read(card).found] == [MARKUP]
