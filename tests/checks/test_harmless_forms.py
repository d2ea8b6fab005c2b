"""Forms that break nothing, each beside the like form that does."""

import pytest

TRACKED = 'styles = []\n[options."Attributes.HardcodedVersion"]\nscope = "tracked"\n'
HOME = "Home\n====\n\n"
SESSION = ".. code-block:: console\n\n   [me@host work]$ "


def found(project, files, conf=""):
    project.write({"docweir.toml": TRACKED, "conf.py": conf, **files})
    return project.findings()


@pytest.mark.parametrize(
    ("part", "link", "is_reported"),
    [
        (".. _box:\n\nText.\n", "", False),
        (".. _box:\n\nText.\n", "See :ref:`it <Box>`.\n", True),
        (".. _box:\n\nBox\n---\n\nText.\n", "", True),
    ],
)
def test_an_untitled_label_may_repeat_until_it_is_linked(project, part, link, is_reported):
    page = "Page\n====\n\n.. include:: part.inc\n"
    home = f"{HOME}.. toctree::\n\n   a\n   b\n\n{link}"
    findings = found(project, {"index.rst": home, "a.rst": page, "b.rst": page, "part.inc": part})
    assert [f["rule"] for f in findings] == ["References.DuplicateId"] * is_reported


def test_neither_page_is_said_to_win_a_label(project):
    page = ".. _box:\n\nPage\n====\n"
    home = f"{HOME}.. toctree::\n\n   a\n   b\n"
    [finding] = found(project, {"index.rst": home, "a.rst": page, "b.rst": page})
    assert "links reach only one of the two" in finding["message"]


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (" A core runs one task.\n", []),
        (" A core runs one task.\n\nBus\n---\n\n A bus joins them.\n", []),
        (" A core runs one task.\n\nA bus joins them.\n", ["Structure.StrayIndent"]),
        (f"{SESSION}fetch it\n   Saving to: ‘it.rpm’\n", []),
        (f"{SESSION}fetch -o ‘it.rpm’\n", ["Content.GarbledCode"]),
        (f"{SESSION}fetch \\\n     --to=‘it.rpm’\n", ["Content.GarbledCode"]),
        (".. |now| replace:: 3.20.1\n\nVersion 3.20.1\n--------------\n\nIt was built here.\n", []),
        (".. |now| replace:: 3.20.1\n\nInstall version 3.20.1.\n", ["Attributes.HardcodedVersion"]),
    ],
)
def test_only_the_harmful_form_is_reported(project, text, rules):
    assert [f["rule"] for f in found(project, {"index.rst": HOME + text})] == rules


@pytest.mark.parametrize(
    ("link", "conf", "is_dead"),
    [
        ("[it](setup:linux)", "", False),
        ("[it](setup:gone)", "", True),
        ("<setup:gone>", "", False),
        ("[it](mailto:docs@example.org)", "", False),
        ("[it](tel:123)", "myst_url_schemes = ['tel']", False),
    ],
)
def test_a_markdown_label_may_have_a_colon(project, link, conf, is_dead):
    page = f"(setup:linux)=\n# Home\n\nSee {link}.\n"
    findings = found(project, {"index.md": page}, f"extensions = ['myst_parser']\n{conf}")
    assert [f["rule"] for f in findings] == ["References.BrokenXref"] * is_dead


def levels(project, text, **pages):
    files = {"index.rst": HOME + text, **{f"{name}.rst": page for name, page in pages.items()}}
    return [(f["rule"], f["severity"]) for f in found(project, files)]


@pytest.mark.parametrize(("link", "level"), [("", "warning"), ("See :ref:`box`.\n", "error")])
def test_a_label_of_two_pages_is_an_error_once_it_is_linked(project, link, level):
    page = ".. _box:\n\nPage\n====\n"
    text = f".. toctree::\n\n   a\n   b\n\n{link}"
    assert levels(project, text, a=page, b=page) == [("References.DuplicateId", level)]


@pytest.mark.parametrize("indent", ["  ", "    ", "     "])
def test_a_substitution_may_have_its_directive_below_its_name(project, indent):
    project.write({"logo.svg": "<svg/>"})
    text = f"See |logo|.\n\n.. |logo|\n  image:: logo.svg\n{indent}:alt: The logo.\n"
    assert levels(project, text) == []


@pytest.mark.parametrize(
    ("item", "below", "is_reported"),
    [
        ("USER", "Default: ``admin``", False),
        ("Open the file.", "Then save it.", True),
        ("Open the file and", "then save it.", True),
    ],
)
def test_a_description_may_be_indented_under_its_caption(project, item, below, is_reported):
    expected = [("Structure.StrayIndent", "warning")] * is_reported
    assert levels(project, f"* {item}\n\n    {below}\n") == expected


@pytest.mark.parametrize(("below", "level"), [("- ready", "warning"), ("ready or done", "error")])
def test_an_indented_list_right_under_its_lead_in_is_a_warning(project, below, level):
    text = f"A job has a state.\nIt is one of these:\n    {below}\n"
    assert ("Structure.Markup", level) in levels(project, text)
