"""A condition changes nothing around it: lists go on, and text stays in its order."""

import re

import pytest
from lxml import html

from conftest import Folder
from sites import build, rst, sphinx_build

UP, DOWN = ".. only:: upstream\n\n", ".. only:: downstream\n\n"
MD_DOWN = "```{only} downstream\n"
# Each page's text, and its lists in the variants upstream and downstream.
LISTS = {
    "auto.rst": (f"#. a\n\n{DOWN}   #. b\n\n#. c", "ac", "abc"),
    "typed.rst": (f"1. a\n\n{DOWN}   2. b\n\n3. c", "ac", "abc"),
    "repeated.rst": (f"1. a\n\n{DOWN}   2. b\n\n2. c", "ac", "abc"),
    "letters.rst": (f"a. a\n\n{DOWN}   #. b\n\n#. c", "ac", "abc"),
    "either.rst": (f"#. a\n\n{UP}   #. u\n\n{DOWN}   #. d\n\n#. c", "auc", "adc"),
    "first.rst": (f"{DOWN}   #. a\n\n#. b", "b", "ab"),
    "nested.rst": (f"#. a\n\n{DOWN}   #. b\n\n   {UP}      #. x\n\n#. c", "ac", "abc"),
    "inside.rst": (f".. note::\n\n   #. a\n\n   {DOWN}      #. b\n\n   #. c", "ac", "abc"),
    "includes.rst": (f"#. a\n\n{DOWN}   .. include:: step.inc\n\n#. c", "ac", "abc"),
    "included.rst": ("#. a\n\n.. include:: paid-step.inc\n\n#. c", "ac", "abc"),
    "bullets.rst": (f"* a\n\n{DOWN}   * b\n\n* c", "ac", "abc"),
    "columns.rst": (
        f".. hlist::\n   :columns: 1\n\n   * a\n\n   {DOWN}      * b\n\n   * c",
        "ac",
        "abc",
    ),
    "config.rst": ("#. a\n\n.. ifconfig:: paid\n\n   #. b\n\n#. c", "ac", "abc"),
    "kinds.rst": (f"#. a\n\n{DOWN}   * b\n\n* c", "a c", "a bc"),
    "afresh.rst": (f"1. a\n\n{DOWN}   1. b", "a", "a b"),
    "parted.rst": (f"#. a\n\n{DOWN}   .. note:: Mind.\n\n#. c", "ac", "a c"),
    "lazy.md": (f"1. a\n\n{MD_DOWN}1. b\n```\n\n1. c", "ac", "abc"),
    "counted.md": (f"1. a\n\n{MD_DOWN}2. b\n```\n\n3. c", "ac", "abc"),
    "dashes.md": (f"- a\n\n{MD_DOWN}- b\n```\n\n- c", "ac", "abc"),
    "setting.md": ("1. a\n\n```{ifconfig} paid\n1. b\n```\n\n1. c", "ac", "abc"),
    "other.md": (f"1. a\n\n{MD_DOWN}- b\n```\n\n* c", "a c", "a b c"),
}
SECTIONS = {
    "disks.rst": rst("Manual")
    + "Disks\n-----\n\nKeep.\n\n.. only:: html\n\n   Before.\n\n   Videos\n   ------\n\n"
    + "   Watch.\n\nWipe.\n\n.. only:: latex\n\n   Print\n   -----\n\n   Fold.\n\n"
    + ".. _fans:\n\nFans\n----\n\nSee :ref:`fans`.\n",
    "racks.md": "# Manual\n\n## Disks\n\nKeep.\n\n```{only} html\nBefore.\n\n## Videos\n\nWatch.\n"
    + "```\n\nWipe.\n\n```{only} latex\n## Print\n\nFold.\n```\n\n(md-fans)=\n## Fans\n\n"
    + "See {ref}`md-fans`.\n",
}
DASHES = {
    "``a``--and": "a–and",
    "*a*--and": "a–and",
    '"a"--and': "“a”–and",
    "(a)--and": "(a)–and",
    "``-f``/--force": "-f/--force",
    "use **--force**": "use --force",
    'use "--force"': "use “--force”",
    "``a`` --force": "a --force",
    "--force": "--force",
}
CONF = """\
extensions = ["sphinx.ext.ifconfig", "myst_parser", "docweir.sphinxext"]
html_theme = "basic"
paid = tags.has("downstream")

def setup(app):
    app.add_config_value("paid", False, "env")
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("conditions")).with_variants()
    for name, (text, *_) in LISTS.items():
        folder.write({name: rst("Page", text) if name.endswith(".rst") else f"# Page\n\n{text}\n"})
    folder.write({"step.inc": "#. b\n", "paid-step.inc": f"{DOWN}   #. b\n", "conf.py": CONF})
    index = ".. toctree::\n   :glob:\n\n   *\n"
    folder.write({"index.rst": rst("Index", index), **SECTIONS})
    folder.write({"dash.rst": rst("Dash", "\n\n".join(DASHES))})
    assert "warning" not in build(folder, "--no-lint", "--out", "_build").stderr
    return folder


def body(site, variant, name):
    page = html.fromstring(site.read(f"_build/{variant}/{name.partition('.')[0]}.html"))
    return page.xpath("//div[@role='main']")[0]


@pytest.mark.parametrize("name", LISTS)
def test_lint_and_the_build_have_the_same_lists(site, name):
    project = site.open()
    page = next(page for page in project.all_pages if page.path == name)
    for variant, expected in zip(("upstream", "downstream"), LISTS[name][1:], strict=True):
        built = body(site, variant, name).xpath(".//ol | .//ul")
        assert " ".join("".join(each.text_content().split()) for each in built) == expected
        read = project.read(page, project.settings.variant(variant)).tree.find("list")
        texts = ("".join(item.children[0].string for item in each.children) for each in read)
        assert " ".join(texts) == expected


def test_only_steps_that_do_start_again_are_reported(site):
    found = [(finding.path, finding.rule) for finding in site.lint("Structure")]
    assert found == [(name, "Structure.ListRestart") for name in ("afresh.rst", "parted.rst")]


@pytest.mark.parametrize("name", SECTIONS)
def test_a_section_for_one_builder_stays_in_its_place(site, name):
    sections = body(site, "upstream", name).xpath("section/section")
    texts = [re.findall(r"\w+", section.text_content()) for section in sections]
    assert texts == [
        ["Disks", "Keep", "Before"],
        ["Videos", "Watch", "Wipe"],
        ["Fans", "See", "Fans"],
    ]


def test_doctrees_that_builders_share_give_each_its_own_sections(project):
    project.write({"conf.py": CONF, **SECTIONS})
    for builder in ("html", "latex"):
        sphinx_build(project, "-b", builder, "-d", "_build/trees", ".", f"_build/{builder}")
    (book,) = (project.root / "_build/latex").glob("*.tex")
    words = re.findall(r"\b(?:Keep|Videos|Watch|Wipe|Fold)\b", book.read_text("utf-8"))
    assert words == ["Keep", "Wipe", "Fold"] * 2


def test_two_hyphens_are_an_option_only_at_the_start_of_a_word(site):
    paragraphs = body(site, "upstream", "dash").xpath("section/p")
    assert [paragraph.text_content() for paragraph in paragraphs] == list(DASHES.values())
