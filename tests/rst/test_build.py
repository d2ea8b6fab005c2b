"""What Sphinx makes of rST through docweir, and that lint reads the same."""

import random
import re

import pytest

from conftest import Folder
from sites import PNG, build, everything_in, rst, sphinx_build

SETTINGS = """\
source = "docs"

[attributes]
ver = "4.2"
odd = "a*b <c> & `d`_"
home = "https://example.org/home"

[variants.upstream]
attributes = { product = "Larkspur" }

[variants.self-managed]
attributes = { product = "Acme", long-term = "" }
"""
ATTRIBUTES = """\
About |product|
---------------

.. |full| replace:: |product| |ver|

Plain |full|, **bold |product|**, *odd |odd|*, odd |odd|, home |home|,
kept ``|nothing|`` and \\|ver|.
Get `tool |ver| <https://example.org/a-|ver|.zip>`_, named_, https://example.org/c-|ver|.zip
and :substitution-code:`tool-|ver|`. See :ref:`the |product| terms <terms>`
and :term:`|product| pool`.

.. _named: https://example.org/b-|ver|.zip

.. code-block:: python
   :substitutions:

   install("|full|")

.. literalinclude:: sample.txt
   :substitutions:

.. versionadded:: |ver|

.. image:: logo.png
   :alt: The |product| logo

.. _terms:

.. docweir: next House

Terms
-----

.. glossary::

   |product| pool
      Disks.

See :ref:`terms`.
"""
ONLY = """\
.. only:: self_managed and long-term

   .. _support:

   Support
   -------

   .. index:: zanzibar

   .. csv-table::
      :file: data.csv

After
-----

.. list-table::

   * - Always
     - One

   .. only:: upstream

      * - Community
        - Two

.. only:: upstream and html

   For browsers.

.. only:: latex

   For print.
"""
SECRET = "quokka"
ESCAPES = {
    "include": ".. include:: {}",
    "include-literal": ".. include:: {}\n   :literal:",
    "literalinclude": ".. literalinclude:: {}",
    "diff": ".. literalinclude:: sample.txt\n   :diff: {}",
    "raw": ".. raw:: html\n   :file: {}",
    "raw-substitution": ".. |it| raw:: html\n   :file: {}\n\nSee |it|.",
    "csv": ".. csv-table::\n   :file: {}",
    "image": ".. image:: {}",
    "figure": ".. figure:: {}\n   :figwidth: image",
    "icon": ".. |icon| image:: {}\n\nPress |icon|.",
    "download": "Get :download:`it <{}>`.",
}


def new_folder(tmp_path_factory):
    return Folder(tmp_path_factory.mktemp("site") / "project").write(
        {"docweir.toml": SETTINGS, "docs/sample.txt": "sample-|ver|\n", "docs/logo.png": PNG}
    )


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    toctree = ".. toctree::\n   :caption: |product| pages\n\n   attributes\n   Only |ver| <only>\n"
    folder = new_folder(tmp_path_factory).write(
        {
            "docs/index.rst": rst("Home", toctree),
            "docs/attributes.rst": rst("Attributes", ATTRIBUTES),
            "docs/only.rst": rst("Only", ONLY),
            "docs/data.csv": "platinum,support\n",
        }
    )
    build(folder)
    return lambda variant, page: folder.read(f"_build/html/{variant}/{page}.html"), folder


@pytest.mark.parametrize(
    "expected",
    [
        "About Acme<",
        "Plain Acme 4.2,",
        "<strong>bold Acme</strong>",
        "<em>odd a*b &lt;c&gt; &amp; `d`_</em>, odd a*b &lt;c&gt; &amp; `d`_,",
        'href="https://example.org/home"',
        "|nothing|</span></code> and |ver|.",
        'href="https://example.org/a-4.2.zip">tool 4.2<',
        'href="https://example.org/b-4.2.zip"',
        'href="https://example.org/c-4.2.zip"',
        ">tool-4.2<",
        '<span class="s2">"Acme 4.2"</span>',
        "Added in version 4.2.",
        'alt="The Acme logo"',
        'href="#terms"><span class="std std-ref">the Acme terms<',
        'href="#terms"><span class="std std-ref">Terms<',
        'href="#term-Acme-pool"',
    ],
)
def test_attributes_are_substitutions(site, expected):
    assert expected in site[0]("self-managed", "attributes")


def test_attributes_reach_included_code_and_the_navigation(site):
    assert "sample-4.2" in re.sub("<.*?>", "", site[0]("upstream", "attributes"))
    assert ">Larkspur pages<" in site[0]("upstream", "index")
    assert ">Only 4.2<" in site[0]("upstream", "index")


def test_a_title_under_a_true_only_is_an_ordinary_section(site):
    page = site[0]("self-managed", "only")
    assert re.findall(r"<h2>(\w+)", page) == ["Support", "After"]
    assert 'href="only.html#support"' in site[0]("self-managed", "index")
    assert "platinum" in page


def test_a_false_only_leaves_nothing(site):
    upstream = everything_in(site[1].root / "_build/html/upstream")
    assert [word for word in ("zanzibar", "platinum", "#support", "acme") if word in upstream] == []


def test_only_may_hold_rows_of_a_list_table(site):
    assert site[0]("upstream", "only").count("<tr") == 2
    assert "Community" not in site[0]("self-managed", "only")


def test_builder_tags_are_left_to_sphinx(site):
    assert "For browsers" in site[0]("upstream", "only")
    assert "For print" not in site[0]("upstream", "only")
    assert "For browsers" not in site[0]("self-managed", "only")


def test_nothing_outside_the_root_is_read_or_fetched(tmp_path_factory):
    folder = new_folder(tmp_path_factory)
    outside = folder.root.parent / "private.txt"
    outside.write_text(SECRET)
    (folder.root / "docs/link.txt").symlink_to(outside)
    (folder.root / "docs/up").symlink_to(outside.parent)
    targets = ("../../private.txt", "/../../private.txt", "link.txt", "up/private.txt")
    pages = {
        f"{name}-{number}": directive.format(target)
        for name, directive in ESCAPES.items()
        for number, target in enumerate(targets)
    }
    pages["any-format"] = ".. image:: link.*"
    pages["image-url"] = f".. image:: {outside.as_uri()}"
    pages["raw-url"] = f".. raw:: html\n   :url: {outside.as_uri()}"
    pages["csv-url"] = f".. csv-table::\n   :url: {outside.as_uri()}"
    pages["standard"] = f".. include:: <{outside}>"
    folder.write({f"docs/{name}.rst": rst("Page", text) for name, text in pages.items()})

    reported = {finding.path for finding in folder.lint("References.MissingFile")}
    assert reported == {f"docs/{name}.rst" for name in pages}
    run = build(folder, "--no-lint", "--variant", "upstream")
    assert [name for name in pages if f"docs/{name}.rst:" not in run.stderr] == []
    assert SECRET not in everything_in(folder.root / "_build")


def test_a_page_over_a_limit_is_refused_without_lint(project):
    laughs = "".join(f".. |a{n}| replace:: {f'|a{n + 1}| ' * 10}\n" for n in range(9))
    project.write({"index.rst": rst("Home", laughs + ".. |a9| replace:: ha")})
    assert "index.rst: over the limit of" in build(project, "--no-lint", status=2).stderr


class RandomPages:
    """Blocks, `only` and includes inside one another. Every word is there once."""

    CONDITIONS = ("upstream", "not upstream", "long_term or upstream", "not (product and ver)")

    def __init__(self, seed):
        self.chance, self.count, self.files = random.Random(seed), 0, {}

    def word(self):
        self.count += 1
        return f"w{self.count}"

    def blocks(self, depth=0, titles=True):
        return "\n\n".join(self.block(depth, titles) for _ in range(self.chance.randint(1, 3)))

    def block(self, depth, titles):
        kind = self.chance.choice("ptc" if depth > 2 else "ptcooinl")
        if kind == "t" and titles:
            return f"{self.word()} |ver|\n------------"
        if kind == "c":
            return f".. code-block:: none\n   :substitutions:\n\n   {self.word()} |product|"
        if kind == "o":
            condition = self.chance.choice(self.CONDITIONS)
            return f".. only:: {condition}\n\n" + self.indented(self.blocks(depth + 1, titles))
        if kind == "i":
            name = f"{self.word()}.inc"
            self.files[name] = self.blocks(depth + 1, titles) + "\n"
            return f".. include:: {name}"
        if kind in "nl":
            start = ".. tip:: " if kind == "n" else "#. "
            return f"{start}{self.word()}\n\n" + self.indented(self.blocks(depth + 1, False))
        return f"{self.word()} **|product|**\n{self.word()}"

    @staticmethod
    def indented(text):
        return re.sub(r"(?m)^(?=.)", "   ", text)


def words(text):
    return re.findall(r"w\d+|Larkspur|4\.2|\|", text)


def test_lint_show_and_the_build_agree_on_random_pages(tmp_path_factory):
    maker, folder = RandomPages(seed=7), new_folder(tmp_path_factory)
    pages = {f"p{n}.rst": ":orphan:\n\n" + rst("Page", maker.blocks()) for n in range(40)}
    folder.write({f"docs/{name}": text for name, text in (pages | maker.files).items()})
    folder.write({"docs/index.rst": rst("Home")})
    build(folder, "--format", "text", "--variant", "upstream")

    project = folder.open()
    variant = project.settings.variant("upstream")
    shown = Folder(folder.root.parent / "shown").write({"index.rst": rst("Home")})
    for name in pages:
        shown.write({name: project.show(f"docs/{name}", variant).replace(":substitutions:", "")})
    sphinx_build(shown, "-C", "-W", "-b", "text", ".", "out")
    for name in pages:
        built = folder.read(f"_build/text/upstream/{name[:-4]}.txt")
        assert words(built) == words(shown.read(f"out/{name[:-4]}.txt")), pages[name]
        reading = project.read(project.as_page(f"docs/{name}"), variant)
        texts = [*(prose.text for prose in reading.prose), *reading.code]
        assert sorted(words(built)) == sorted(words(" ".join(t.string for t in texts))), pages[name]
