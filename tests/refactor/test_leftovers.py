"""After a refactoring, a search lists the old name, and "the same text" is said only if known."""

import subprocess

import pytest

from docweir.refactor import move, rename_attribute, rename_id
from refactor.helpers import do

PAGES = {
    "index.rst": "Home\n====\n\n.. toctree::\n\n   wheel\n\nSee :ref:`glaze`, for |product|.\n",
    "wheel.rst": ".. _glaze:\n\nThe wheel\n=========\n\nMix the glaze.\n",
    "docweir.toml": '[attributes]\nproduct = "Acme"\n',
}


@pytest.fixture
def pages(project, monkeypatch):
    monkeypatch.setenv("DOCWEIR_JOBS", "1")
    return project.write(PAGES)


def unread(patch):
    return [f"{own.path}:{own.line}" for own in patch.leftovers if not own.is_text]


def test_a_word_in_the_text_is_listed_and_leaves_no_doubt(pages):
    assert pages.run("rename", "id", "glaze", "coat").stderr.splitlines() == [
        "Changed 3 files. Readers of every variant see the same text.",
        "The old name is still typed on 1 line, where it is only text:",
        "  wheel.rst:6: Mix the glaze.",
    ]


@pytest.mark.parametrize("options", [(), ("--diff",)])
def test_a_label_in_a_docstring_is_listed_and_nothing_is_promised(pages, options):
    pages.write({"src/kiln.py": '"""Firing.\r\n\r\nSee :ref:`Glaze`, not :ref:`glaze-2`.\r\n"""'})
    run = pages.run("rename", "id", "glaze", "coat", *options)
    assert run.returncode == 0
    assert "same text" not in run.stderr
    assert "kiln" not in run.stdout
    assert run.stderr.splitlines()[1:3] == [
        "Not checked: the old name is still typed on 1 line, where it may be a use:",
        "  src/kiln.py:3: See :ref:`Glaze`, not :ref:`glaze-2`.",
    ]


def test_a_full_address_with_no_site_is_listed(project):
    links = (
        ":one: https://docs.example.com/one\n:steps: https://docs.example.com/one#setup_one\n\n"
        "link:{one}#setup_one[Set up].\n\nhttps://docs.example.com/one#setup_one\n\n"
        "{steps}[Steps]. The setup_one file.\n\n----\ncurl example.com/#setup_one\n----\n"
    )
    one = '= One\n:context: one\n\n[id="setup_{context}"]\n== Setting up\n\nGo.\n'
    project.write({"one.adoc": one, "two.adoc": "= Two\n" + links})
    patch = do(project, rename_id, "setup", "install")
    assert unread(patch) == ["two.adoc:3", "two.adoc:5", "two.adoc:7"]
    assert not patch.is_certain


def test_a_label_is_also_found_as_an_address_spells_it(pages):
    pages.write({path: text.replace("glaze", "sec:glaze") for path, text in PAGES.items()})
    pages.write({"_templates/page.html": '<a href="wheel.html#sec-glaze">Glaze</a>\n'})
    assert unread(do(pages, rename_id, "sec:glaze", "sec:coat")) == ["_templates/page.html:1"]


@pytest.mark.needs("git")
def test_all_text_is_searched_that_git_does_not_ignore(pages):
    use = "build -a product=Acme\n"
    names = (".ci/run", "Makefile", "out/log", "out/kept", "local.sh", "_build/a", "z.txt")
    pages.write(dict.fromkeys(names, use) | {".gitignore": "out/\nlocal.sh\n"})
    pages.write({"latin.sh": f"# é\n{use}".encode("latin-1"), "a.png": b"\0 product "})
    pages.write({"z.txt": "by-product products product_name\n"})
    subprocess.run("git init -q && git add -f out/kept", shell=True, cwd=pages.root, check=True)
    found = unread(do(pages, rename_attribute, "product", "name"))
    assert sorted(found) == [".ci/run:1", "Makefile:1", "latin.sh:2", "out/kept:1"]


def test_what_an_extension_reads_is_in_doubt(pages):
    more = "\n.. badge:: New\n   :text: |product|\n\nThe product, and ``|product|``.\n"
    pages.write({"wheel.rst": PAGES["wheel.rst"] + more, "conf.py": "def setup(app): pass\n"})
    patch = do(pages, rename_attribute, "product", "name")
    assert unread(patch) == ["wheel.rst:9"]
    assert "badge" in " ".join(patch.uncompared)


def test_a_moved_file_is_listed_unless_the_path_is_that_of_another(pages):
    script = "check wheel.rst\ncheck old/wheel.rst\nopen wheel.html\n"
    pages.write({"check.sh": script, "old/wheel.rst": ":orphan:\n\nOld\n===\n"})
    assert unread(do(pages, move, "wheel.rst", "parts/wheel.rst")) == ["check.sh:1", "check.sh:3"]


def test_the_list_is_bounded_and_names_every_file_first(pages):
    pages.write({"a.js": ("x" * 500 + " #glaze \x1b[2J" + "y" * 500 + "\n") * 50, "z.js": "glaze"})
    lines = pages.run("rename", "id", "glaze", "coat").stderr.splitlines()
    assert lines[21:23] == ["  z.js:1: glaze", "  and 31 more"]
    assert max(map(len, lines)) < 120
    assert all(line.isprintable() for line in lines)


def test_a_line_is_quoted_once_and_as_it_then_is(pages):
    pages.write(
        {"b.rst": "B\n=\n\n:ref:`glaze` is a glaze.\n\nA glaze: https://a.example/#glaze\n"}
    )
    lines = pages.run("rename", "id", "glaze", "topcoat").stderr.splitlines()
    assert [line for line in lines if "b.rst" in line] == [
        "  b.rst:6: A glaze: https://a.example/#glaze",
        "  b.rst:4: :ref:`topcoat` is a glaze.",
    ]


@pytest.mark.parametrize(
    ("path", "text"),
    [("b.rst", "B\n=\nSee {}.\n"), ("b.md", "# B\n\nSee <{}>.\n"), ("b.adoc", "= B\n\nSee {}.\n")],
)
def test_a_bare_address_may_be_a_use(pages, path, text):
    pages.write({path: text.format("https://a.example/wheel.html#glaze")})
    pages.write({"docweir.toml": "markdown = true\n" + PAGES["docweir.toml"]})
    assert unread(do(pages, rename_id, "glaze", "coat")) == [f"{path}:3"]
