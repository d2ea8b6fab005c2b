"""`[book-attributes]` and `conf`, which hold what a team's own build gives to its converters."""

import pytest

from docweir.errors import DocweirError
from docweir.settings import load_settings

BOOK = "= Guide\n\ninclude::_{part}.adoc[]\n"
FILES = {
    "docweir.toml": """\
styles = []
[attributes]
part = "lost"
[book-attributes."*.adoc"]
part = "one"
[book-attributes."b.adoc"]
part = "two"
long = ""
""",
    "a.adoc": BOOK,
    "b.adoc": BOOK,
    "_one.adoc": "ifdef::long[]\n{only-in-a}\nendif::[]\n",
    "_two.adoc": 'ifeval::["{part}" == "two"]\nifdef::long[]\n{only-in-b}\nendif::[]\nendif::[]\n',
}


def test_each_book_is_read_with_its_own_attributes(project):
    assert project.write(FILES).places() == ["_two.adoc:3:1 Attributes.Undefined"]


def test_the_command_line_wins(project):
    found = project.write(FILES).findings("-a", "part=three")
    assert {f["path"] for f in found if f["rule"] == "References.MissingFile"} == {
        "a.adoc",
        "b.adoc",
    }


def test_the_settings_follow_a_renamed_attribute_and_a_moved_book(project):
    project.write(FILES)
    assert project.run("rename", "attribute", "long", "full").returncode == 0
    assert project.run("move", "b.adoc", "c.adoc").returncode == 0
    assert '[book-attributes."c.adoc"]\npart = "two"\nfull = ""' in project.read("docweir.toml")


def test_conf_names_a_conf_py_in_another_folder(project):
    files = {
        "docweir.toml": 'source = "pages"\nconf = "config/conf.py"\n',
        "config/conf.py": "rst_prolog = '.. |name| replace:: Acme'\n",
        "pages/index.rst": "Home\n====\n\n|name| and |other|.\n",
    }
    assert project.write(files).places() == ["pages/index.rst:4:12 Attributes.Undefined"]
    project.write({"docweir.toml": 'conf = "config"\n'})
    with pytest.raises(DocweirError, match="only a file named conf"):
        load_settings(start=project.root)


def test_a_cross_reference_may_name_an_address_that_redirects(project):
    files = {
        "docweir.toml": '[redirects]\nuse = "use/master"\n',
        "use/master.adoc": "= Use\n\n[#start]\n== Start\n\nText.\n",
        "home.adoc": "= Home\n\nxref:use.adoc#start[One]\n\nxref:use.adoc#stop[Two]\n",
    }
    assert project.write(files).places() == ["home.adoc:5:1 References.BrokenXref"]
    assert project.run("build", "--no-lint", "--out", "site").returncode == 0
    assert 'href="use/master.html#start"' in project.read("site/default/home.html")
