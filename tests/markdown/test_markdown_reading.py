"""Markdown as lint reads it: its text, the places of that text, and its references."""

import pytest

SETTINGS = """
markdown = true
styles = ["House"]
rules = { "Structure.UnlistedPage" = "off" }

[variants.free]
attributes = { free = "", product = "Lark*spur", site = "https://example.org/docs", tier = "a" }
forbid = ["Acme Cloud"]

[variants.paid]
attributes = { paid = "", product = "Acme Cloud", site = "https://example.org/docs", tier = "b" }
"""
MYST = """
extensions = ["myst_parser"]
myst_enable_extensions = ["attrs_inline", "colon_fence", "deflist", "fieldlist", "substitution"]
myst_heading_anchors = 2
myst_substitutions = {"vendor": "**Acme Cloud**", "box": "```{note}\\nAsk Acme Cloud.\\n```"}
"""


@pytest.fixture
def lint(project):
    def run(text, files=None, conf=MYST):
        project.write(
            {"docweir.toml": SETTINGS, "index.md": f"# Home\n\n{text}\n", **(files or {})}
        )
        if conf:
            project.write({"conf.py": conf})
        return project.lint()

    return run


PLACES = {
    "a paragraph": "One\n   and e.g. two",
    "emphasis and escapes": "A \\* &amp; `x` **b _e.g. c_**",
    "a link's text": "See [`a`](https://example.org 'e.g') and [e.g. this](https://example.org)",
    "a role's title": "See {doc}`e.g. this <index>`",
    "after attributes": "A [b]{.c #d} `e`{l=c} e.g. f",
    "a heading": "## Use e.g. this ##",
    "an underlined heading": "Use e.g. this\n---",
    "a list in a quotation": "> 1. One\n>    - two\nand e.g. three",
    "a tab": "-\tOne\n\n\tand e.g. two",
    "a cell": "| a | b |\n|---|---|\n| `x \\| y` | \\| and e.g. z |",
    "a cell without outer bars": "- a | b\n  --|--\n  x | e.g. x",
    "nested directives": "::::{note}\n:class: a\n\n- b\n  ```{tip} c\n  d e.g. f\n  ```\n::::",
    "a directive's first line": "```{note} Use e.g. this\n```",
    "a directive's title": "```{admonition} Use e.g. this\nText.\n```",
    "an option": "```{code-block} c\n---\ncaption: 'Use e.g. this'\n---\nx\n```",
    "a list-table": "```{list-table}\n* - a\n  - e.g. b\n```",
    "a csv-table": '```{csv-table}\na, "**b** e.g. c"\n```',
    "a glossary": "```{glossary}\nNode\n  A host, e.g. a laptop.\n```",
    "a definition": "Term\n: Use e.g. this",
    "a field": ":Name: Use e.g. this",
    "a footnote": "A[^1]\n\n[^1]: Use e.g. this",
    "alternative text": "![A map, e.g. of nodes](https://example.org/a.png)",
    "HTML": "<details>\n<summary>A &amp; e.g. b</summary>\n</details>",
    "rST": "```{eval-rst}\n.. note:: Use ``a``, e.g. this\n```",
    "after a value": "{{ product }} and e.g. é",
}


@pytest.mark.parametrize("text", PLACES.values(), ids=PLACES)
def test_a_word_is_found_at_its_column(lint, text):
    before = f"# Home\n\n{text[: text.rindex('e.g. ')]}".split("\n")
    (finding,) = lint(text)
    assert finding.rule == "House.Latinisms"
    assert (finding.line, finding.column) == (len(before), len(before[-1]) + 1)
    assert finding.end_column == finding.column + len("e.g.")


@pytest.mark.parametrize(
    "text",
    [
        "Run `a e.g. b` or <code>a e.g. b</code>, at <https://example.org/e.g.> or {file}`e.g. a`.",
        "```\ne.g. this\n```\n\n    e.g. that",
        "% e.g. this\n\n<!-- e.g. that -->",
        "```{math}\na --> e.g. b\n```",
        "<!-- docweir: off -->\n\nUse e.g. this.",
        "% docweir: off House.Latinisms\nUse e.g. this.",
    ],
)
def test_code_comments_and_suppressed_text_are_no_prose(lint, text):
    assert lint(text) == []


@pytest.mark.parametrize(
    "saved",
    [lambda t: "\ufeff" + t.replace("\n", "\r\n"), lambda t: t.replace("\n", " \n").rstrip()],
    ids=["byte order mark and CRLF", "trailing spaces and no last newline"],
)
def test_the_way_a_file_is_saved_changes_no_finding(project, lint, saved):
    # MyST-Parser itself rejects a space after a quoted cell.
    clean = lint("\n\n".join(text for name, text in PLACES.items() if name != "a csv-table"))
    project.write({"index.md": saved(project.read("index.md"))})
    assert len(clean) >= len(PLACES) - 1
    assert [(f.rule, f.line, f.column) for f in project.lint()] == [
        (f.rule, f.line, f.column) for f in clean
    ]


def test_a_fix_changes_only_its_words(project, lint):
    lint("| a |\n|---|\n| \\| a node, e.g. a laptop |\n\n> A node, e.g. a *laptop*.")
    before = project.read("index.md")
    project.run("lint", "--fix")
    after = project.read("index.md")
    assert "e.g." not in after
    assert after.replace("for example,", "e.g.").replace("for example", "e.g.") == before


LEAKS = {
    "prose": "Ask Acme\nCloud.",
    "code": "```sh\necho Acme Cloud\n```",
    "a substitution": "Ask {{ vendor }}.",
    "a substitution with blocks": "{{ box }}",
    "an expression": "Ask {{ vendor | trim }}.",
    "HTML": '<div>\n<img alt="Acme Cloud" src="https://example.org/a.png">\n</div>',
    "a link's title": '[a](https://example.org "Acme Cloud")',
    "an include": "```{include} part.txt\n```",
    "rST": "```{eval-rst}\nAsk Acme Cloud.\n```",
}


@pytest.mark.parametrize("text", LEAKS.values(), ids=LEAKS)
def test_a_leak_is_found_unless_a_condition_hides_it(lint, text):
    files = {"part.txt": "Ask *Acme Cloud*.\n"}
    assert [(f.rule, f.variants) for f in lint(text, files)] == [("Variants.Leak", ("free",))]
    assert lint(f"````{{only}} paid\n{text}\n````", files) == []


def test_front_matter_has_settings_substitutions_and_metadata(project, lint):
    lint("")
    matter = (
        "myst:\n  html_meta:\n    description: For Acme Cloud\n  substitutions:\n    x: a, e.g. b"
    )
    project.write({"index.md": f"---\n{matter}\n---\n# Home\n\n{{{{ x }}}}\n"})
    assert project.places() == ["index.md:4:22 Variants.Leak", "index.md:6:11 House.Latinisms"]


OTHERS = {
    "a.md": "(setup)=\n# A\n\n## Set `up` 2\n\n<a name='raw'></a>\n",
    "b.rst": ".. _in-rst:\n\nB\n=\n\nThe part\n--------\n",
    "c.adoc": "= C\n\n[#in_adoc]\n== Part\n",
    "data.csv": "",
}


@pytest.mark.parametrize(
    "link",
    [
        *("[](a.md)", "[x](a)", "[x](./a.md#set-up-2)", "[x](/a.md#setup)", "[x](a.md#raw)"),
        *("[](#setup)", "[x](setup)", "[x](#home)", "<project:a.md>", "[x](a.html#setup)"),
        *("[x](b.rst#the-part)", "[](#in-rst)", "[x](c.adoc#in_adoc)", "[](#in_adoc)"),
        *("{ref}`in_adoc`", "{doc}`b`", "[x](data.csv)", "[x][r]\n\n[r]: a.md", "[x](#)"),
        "[x]({{ site }}/a.html) and <{{site}}/b.html>",
        "[x]({{ tier }}.md)\n\n```{toctree}\n{{ tier }}\n```",
    ],
)
def test_a_link_that_leads_somewhere_is_quiet(lint, link):
    assert lint(link.replace("{{ tier }}.md", "a.md"), OTHERS) == []


@pytest.mark.parametrize(
    ("link", "rule"),
    [
        ("[x](d.md)", "References.BrokenXref"),
        ("[x](a.md#set-up)", "References.BrokenXref"),
        ("[x](#nowhere)", "References.BrokenXref"),
        ("[x](c.adoc#in-adoc)", "References.BrokenXref"),
        ("[x](../README.md)", "References.BrokenXref"),
        ("[x]()", "References.BrokenXref"),
        ("{ref}`nowhere`", "References.BrokenXref"),
        ("A[^1]", "References.BrokenXref"),
        ("[x](other.csv)", "References.MissingFile"),
        ("![x](map.png)", "References.MissingFile"),
        ("```{include} ../../etc/passwd\n```", "References.MissingFile"),
        ("```{toctree}\nd\n```", "References.MissingFile"),
        ("(setup)=\n## Again", "References.DuplicateId"),
        ("{{ prodcut }}", "Attributes.Undefined"),
        ("`{{ product }}`", "Attributes.NotExpanded"),
        ("```sh\n{{ product }}\n```", "Attributes.NotExpanded"),
        ("[x](https://example.org/{{ vendor }})", "Attributes.NotExpanded"),
        ("```{only} piad\nText.\n```", "Conditionals.UnknownName"),
        ("```{only} free && paid\nText.\n```", "Conditionals.Malformed"),
        ("``` {only}free\nText.\n```", "Conditionals.Malformed"),
        (":::{only} free and paid\nText.\n:::", "Conditionals.DeadBranch"),
        ("### Deep", "Structure.SectionLevel"),
    ],
)
def test_each_fault_has_its_rule(lint, link, rule):
    assert {finding.rule for finding in lint(link, OTHERS)} == {rule}


def test_the_other_formats_link_to_markdown(lint):
    files = {
        "b.rst": "B\n=\n\n:ref:`setup`, :doc:`a` and :ref:`setup2`\n",
        "c.adoc": "= C\n\n<<setup>>, xref:a.md#set-up-2[] and xref:a.md#gone[]\n",
    }
    assert [(f.path, f.column) for f in lint("", OTHERS | files)] == [("b.rst", 28), ("c.adoc", 37)]


def test_an_include_may_keep_its_own_paths_and_levels(lint):
    files = {"part/p.txt": "# Part\n\n[x](sub/a.md) ![x](a.png)\n", "part/a.png": ""}
    files["part/sub/a.md"] = "# A\n"
    options = ":relative-docs: sub\n:relative-images:\n:heading-offset: 1\n"
    assert lint(f"```{{include}} part/p.txt\n{options}```\n\n### Deep", files) == []
    assert len(lint("```{include} part/p.txt\n```\n\n### Deep", files)) == 3


def test_without_the_extension_only_attributes_are_substituted(lint):
    found = lint("{{ product }}, {{ item }} and {{ prodcut }}.", conf=None)
    assert [(f.rule, f.column) for f in found] == [("Attributes.Undefined", 31)]


@pytest.mark.parametrize(
    ("settings", "conf", "is_read"),
    [
        ("", None, False),
        ("markdown = true", None, True),
        ("", "extensions = ['myst_parser']", True),
        ("markdown = false", "extensions = ['myst_parser']", False),
        ("", "extensions = ['recommonmark']", False),
        ("", "extensions = ['rocm_docs']", True),
        ("", "extensions = ['not_here']\nmyst_heading_anchors = 2", True),
        ("", "def setup(app):\n    app.setup_extension('myst_parser')", True),
        ("", "import sys\nsys.path.append('.')\nextensions = ['house']", True),
    ],
)
def test_markdown_is_read_where_myst_publishes_it(project, settings, conf, is_read):
    house = "def setup(app):\n    for name in ['myst_parser']:\n        app.setup_extension(name)\n"
    project.write({"docweir.toml": settings, "a.md": "# A\n\nA node, e.g. a laptop.\n"})
    project.write(
        {"index.rst": "Home\n====\n", "house.py": house} | ({"conf.py": conf} if conf else {})
    )
    assert bool(project.lint()) == is_read


def test_show_resolves_conditions_includes_and_attributes(project, lint):
    lint(
        "```{only} paid\nPay.\n```\n\n- :::{only} free\n  Use {{ product }}.\n  :::\n"
        "- ```{include} part.txt\n  ```\n\n`{{ other }}`",
        {"part.txt": "[A]({{ site }}/a)\nand more.\n"},
    )
    opened = project.open()
    shown = opened.show("index.md", opened.settings.variant("free"))
    assert [line.rstrip() for line in shown.split("\n") if line.strip()] == [
        *("# Home", "-", "  Use Lark\\*spur.", "- [A](https://example.org/docs/a)", "  and more."),
        "`{{ other }}`",
    ]


@pytest.mark.parametrize("directive", ["{replace}\nx", "{unicode} 0xA9", "{date}"])
def test_a_directive_for_rst_substitutions_is_reported(lint, directive):
    assert [f.check for f in lint(f"```{directive}\n```", conf="")] == ["MalformedSubstitution"]
