"""A slip has one finding, at its own place, and what Sphinx reads rightly has none."""

import pytest

DOLLARS = "extensions = ['myst_parser']\nmyst_enable_extensions = ['dollarmath']\n"


@pytest.mark.parametrize("body", ["ls -l", "a = 1", "* one\n   * two"])
@pytest.mark.parametrize(
    "start",
    [
        "Run this:\n.. code-block:: sh",
        "Run this:\n.. code-block:: sh\n   :linenos:",
        "Run this:\n\n..code-block:: sh",
        "Mind this:\n.. note:: It is hot.",
    ],
)
def test_the_body_of_a_missed_directive_has_no_finding(project, start, body):
    project.write({"index.rst": f"Guide\n=====\n\n{start}\n\n   {body}\n"})
    assert [finding.rule for finding in project.lint("Structure")] == ["Structure.Markup"]


def test_a_stray_indent_is_described_for_any_theme(project):
    (found,) = project.write({"index.rst": "Guide\n=====\n\nDo:\n\n   * One.\n"}).lint("Structure")
    assert "in a quotation, which is set apart" in found.message


@pytest.mark.parametrize(
    ("setting", "text"),
    [
        ("myst_dmath_allow_digits = False", "Pay $5 for [one](nope.md), or $10."),
        ("myst_dmath_allow_space = False", "Type $ for [one](nope.md), or $ again."),
    ],
)
def test_dollars_are_read_as_myst_is_set_to(project, setting, text):
    project.write({"conf.py": DOLLARS, "index.md": f"# Guide\n\n{text}\n"})
    assert not project.lint("References")
    assert len(project.write({"conf.py": DOLLARS + setting}).lint("References.BrokenXref")) == 1


def test_a_link_to_neither_a_file_nor_a_label_is_a_missing_file(project):
    files = {"conf.py": DOLLARS, "index.md": "# Guide\n\nSee [it](plan.pdf).\n", "plans.pdf": ""}
    (found,) = project.write(files).lint("References")
    assert (found.rule, found.severity) == ("References.MissingFile", "error")
    assert "Did you mean 'plans.pdf'?" in found.message


@pytest.mark.parametrize(
    ("name", "text", "severity"),
    [
        ("index.rst", "A longer title\n-----", "warning"),
        ("index.rst", ".. _label:\nText under it.", "warning"),
        ("index.rst", "* An item that\ngoes on here.", "error"),
        ("index.rst", ".. note: Ask Ann about this.", "warning"),
        ("index.rst", ".. code-block: sh\n\n   ls", "error"),
        ("index.rst", "Write [[page name]] in the template.", "warning"),
        ("index.rst", "See [this](https://example.org/a).", "error"),
        ("index.rst", "It is done.\n- Then it stops.", "warning"),
        ("index.rst", "It has:\n- One\n- Two", "error"),
        ("index.md", "Read the cell [row][column] first.", "warning"),
        ("index.md", "See [this] (https://example.org/a).", "error"),
    ],
)
def test_a_slip_is_an_error_only_if_readers_certainly_get_it(project, name, text, severity):
    title = "Guide\n=====" if name.endswith(".rst") else "# Guide"
    project.write({"docweir.toml": "markdown = true\n", name: f"{title}\n\n{text}\n"})
    assert [finding.severity for finding in project.lint("Structure")] == [severity]
