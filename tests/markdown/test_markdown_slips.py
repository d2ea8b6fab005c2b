"""Markup that MyST-Parser publishes in silence, and the valid text that looks like it."""

import pytest

MARKUP, UNCLOSED = "Structure.Markup", "Structure.UnclosedBlock"
# Each has one slip, on the line that ends in "  <".
SLIPS = {
    "a space inside bold": (MARKUP, "**Note: **it is slow.  <"),
    "unclosed bold": (MARKUP, "It is **very slow now.  <"),
    "unclosed bold in an item": (MARKUP, "- **slow.  <"),
    "uneven asterisks": (MARKUP, "It is **slow* now.  <"),
    "a lone backtick": (MARKUP, "Run `make first.  <"),
    "a name that becomes bold": (MARKUP, "Edit __init__.py now.  <"),
    "a placeholder as a tag": (MARKUP, "Replace <node-name> here.  <"),
    "a space in a link": (MARKUP, "See [this] (https://example.org).  <"),
    "a space in an address": (MARKUP, "See [this](my page.md).  <"),
    "swapped brackets": (MARKUP, "See (this)[https://example.org].  <"),
    "an undefined link label": (MARKUP, "See [the guide][guide].  <"),
    "a role of rST": (MARKUP, "See :doc:`index`.  <"),
    "a link of rST": (MARKUP, "See `this <https://example.org>`_.  <"),
    "a space after a role": (MARKUP, "See {doc} `index`.  <"),
    "a misspelt role": (MARKUP, "See {guilable}`Save`.  <"),
    "a directive of rST": (MARKUP, ".. note:: It is slow.  <"),
    "an admonition of MkDocs": (MARKUP, "!!! note  <\n    It is slow."),
    "a heading without its space": (MARKUP, "##Install  <"),
    "a paragraph as a heading": (MARKUP, "This is all that there is to say.  <\n---"),
    "a table with a short rule": (MARKUP, "| a | b |\n|---|  <\n| 1 | 2 |"),
    "a step after text": (MARKUP, "Do this first.\n2. Then this.  <"),
    "Markdown next to HTML": (MARKUP, "<details>\n**Note** it.  <\n</details>"),
    "a directive without braces": (MARKUP, "```note  <\nIt is slow.\n```"),
    "a misspelt directive": (MARKUP, "```{warnning}  <\nIt is slow.\n```"),
    "an unknown option": (MARKUP, "```{note}\n:clas: a  <\nIt is slow.\n```"),
    "a late option": (MARKUP, "```{toctree}\n\n:hidden:  <\n```"),
    "a template's braces": (MARKUP, "Set it to {{ .Values.name }} here.  <"),
    "a bar in a cell's code": ("Structure.IncompleteRow", "| a |\n|---|\n| b | c |  <"),
    "an indented fence": ("Structure.StrayIndent", "Run:\n\n    ```sh  <\n    make\n    ```"),
    "a sample left open": (UNCLOSED, "```sh\nmake\n\nThen:\n\n```sh  <\nmake test\n```"),
    "a fence glued to code": (UNCLOSED, "```sh  <\nmake```\n\nThen wait."),
    "fences of one length": (UNCLOSED, "```{note}\n```sh  <\nmake\n```\n```\n\nThen wait."),
}
VALID = [
    "Call f(a, **rest) now.",
    "It takes char **names; and no more.",
    "Match src/**/*.py, 2**10, \\*\\*this\\*\\* and **kwargs, in snake_case_names.",
    "Read a[0][1], [1] and [optional] parts, \\<name> and <kbd>Ctrl</kbd><br>too.",
    "A lone ` opens code, and #1 is first.",
    "````md\n```{note}\nText.\n```\n````",
    "- Run:\n\n  ```sh\n  make\n- Then wait.",
    "| a | b |\n|---|---|\n| `x \\| y` |",
    "<details>\n<summary>More</summary>\n\n**Note** it.\n\n</details>",
    "[The guide][guide] and [guide].\n\n[guide]: https://example.org",
    "***\n\nText.\n\n---",
]


@pytest.fixture
def found(project):
    def run(text):
        conf = "extensions = ['myst_parser']\nmyst_enable_extensions = ['substitution']"
        project.write({"docweir.toml": "styles = []", "conf.py": conf})
        project.write({"index.md": f"# Home\n\n{text}\n"})
        return [(finding.rule, finding.line - 2) for finding in project.lint()]

    return run


@pytest.mark.parametrize(("rule", "text"), SLIPS.values(), ids=SLIPS)
def test_a_slip_is_reported_once_at_its_cause(found, rule, text):
    line = text[: text.index("  <\n" if "  <\n" in text else "  <")].count("\n") + 1
    assert found(text.replace("  <\n", "\n").removesuffix("  <")) == [(rule, line)]


@pytest.mark.parametrize("text", [":::{note}\nIt is slow.\n:::", "> [!NOTE]\n> It is slow."])
def test_syntax_that_is_not_enabled_is_a_slip(found, text):
    assert found(text) == [(MARKUP, 1)]


@pytest.mark.parametrize("text", VALID)
def test_valid_text_is_quiet(found, text):
    assert found(text) == []


def test_fixes_mend_the_slips_whose_meaning_is_plain(project, found):
    found(
        "**Note: **it is slow.\n\nSee [this] (https://example.org).\n\n##Install\n\n```note\nA.\n```"
    )
    project.run("lint", "--fix", "--unsafe-fixes")
    assert project.read("index.md").split("\n\n")[1:] == [
        "**Note:** it is slow.",
        "See [this](https://example.org).",
        "## Install",
        "```{note}\nA.\n```\n",
    ]
