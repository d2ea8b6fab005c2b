import pytest

from docweir.errors import DocweirError


def names(project, variant):
    opened = project.open()
    return [page.name for page in opened.pages(opened.settings.variants[variant])]


def test_discovery_skips_what_is_not_source(project):
    skipped = [".hidden/a.adoc", "env/a.rst", "site/a.adoc", "_build/a.rst", "drafts/x/a.adoc"]
    skipped += ["ignored/a.adoc", "sub/scratch.adoc"]
    project.write(dict.fromkeys([*skipped, "a b/é.adoc", "sub/scratch-kept.adoc"], ""))
    project.write({"env/pyvenv.cfg": "", "site/.docweir-output": ""})
    project.write(
        {".gitignore": "\ufeffignored/\r\nscratch*\r\n!\r\n", "sub/.gitignore": "!*-kept.adoc"}
    )
    project.write({"docweir.toml": 'exclude = ["drafts/**"]'})
    assert project.open().files == ["a b/é.adoc", "sub/scratch-kept.adoc"]


def test_ignore_files_above_the_root_count_unless_they_hide_it_all(project):
    (project.root.parent / ".git").mkdir()
    project.write({"a.adoc": "", "b.adoc": "", "../.gitignore": "/project/b.adoc\n"})
    assert project.open().files == ["a.adoc"]
    assert project.write({"../.gitignore": "project/\n"}).open().files == ["a.adoc", "b.adoc"]


@pytest.mark.posix
def test_links_are_followed_once_and_never_out_of_the_root(project):
    project.write({"docweir.toml": 'source = "docs"', "docs/a.rst": "", "common/b.rst": ""})
    project.write({"../elsewhere/c.rst": ""})
    for name, target in {
        "self": ".",
        "up": "..",
        "common": "../common",
        "out": "../../elsewhere",
    }.items():
        (project.root / "docs" / name).symlink_to(target)
    assert project.open().files == ["common/b.rst", "docs/a.rst"]
    assert names(project, "default") == ["a", "common/b"]


def test_books_are_the_files_that_nothing_includes(project):
    book = "include::a.adoc[]\nifdef::x[include::b.adoc[]]\ninclude::{dir}/c.adoc[]\n"
    book += "include::m/{edition}-d.adoc[]\n// include::commented.adoc[]\n"
    project.write(dict.fromkeys(["a.adoc", "b.adoc", "m/c.adoc", "m/pro-d.adoc", "_p/e.adoc"], ""))
    project.write({"book.adoc": book, "commented.adoc": "", "attributes.adoc": ""})
    project.write({"module.adoc": ":_mod-docs-content-type: PROCEDURE\n"})
    project.write({"assembly.adoc": ":_mod-docs-content-type: ASSEMBLY\n"})
    project.write({"docweir.toml": 'attribute-files = ["attributes.adoc"]'})
    assert project.open().books == ["assembly.adoc", "book.adoc"]


def test_a_loop_of_includes_is_still_read_and_reported(project):
    project.write({"a.adoc": "= A\n\ninclude::b.adoc[]\n", "b.adoc": "include::a.adoc[]\n"})
    assert project.places() == ["b.adoc:1:1 References.MissingFile"]


def test_a_misspelled_book_is_an_error(project):
    project.write({"docweir.toml": 'books = ["gide.adoc"]', "guide.adoc": ""})
    with pytest.raises(DocweirError, match=r"Did you mean 'guide\.adoc'"):
        project.lint()


def test_two_sources_cannot_be_one_page(project):
    with pytest.raises(DocweirError, match="both become the page 'a'"):
        project.write({"a.adoc": "= A\n", "a.rst": "A\n=\n"}).lint()


def test_a_hidden_toctree_hides_all_that_only_it_reaches(project):
    toctree = ".. toctree::\n\n   {}\n"
    hidden = ".. only:: downstream\n\n   .. toctree::\n      :glob:\n\n      paid/*\n      both\n"
    project.with_variants().write(
        {
            "index.rst": "Top\n===\n\n" + toctree.format("free") + "\n.. include:: _nav.inc\n",
            "_nav.inc": hidden,
            "free.rst": "Free\n====\n\n" + toctree.format("both"),
            "paid/a.rst": "Paid\n====\n\n" + toctree.format("/deep"),
            "deep.adoc": "= Deep\n",
            "both.rst": "Both\n====\n",
        }
    )
    assert names(project, "upstream") == ["both", "free", "index"]
    assert names(project, "downstream") == ["both", "deep", "free", "index", "paid/a"]


def test_conf_py_excludes_pages_by_variant_and_cannot_print_into_a_report(project):
    conf = 'print("noise")\nexclude_patterns = ["paid"] if tags.has("upstream") else []\n'
    project.with_variants().write({"conf.py": conf, "index.rst": "A\n=\n", "paid/b.rst": "B\n=\n"})
    assert (names(project, "upstream"), names(project, "downstream")) == (
        ["index"],
        ["index", "paid/b"],
    )
    assert project.findings() == []


@pytest.mark.parametrize(
    ("conf", "message"),
    [
        ("x = 1\nimport absent_module", "conf.py:2: ModuleNotFoundError"),
        ("x = (", "conf.py:1: SyntaxError"),
        ("raise SystemExit(0)", "conf.py:1: SystemExit"),
        ("rst_prolog = 3", "conf.py: a setting has the wrong type"),
    ],
)
def test_a_broken_conf_py_is_one_message(project, conf, message):
    with pytest.raises(DocweirError, match=message):
        project.write({"conf.py": conf}).lint()


def test_rare_asciidoc_suffixes_count_only_where_books_names_them(project):
    project.write({"book.asc": "= Book\n", "a.adoc": "= A\n"})
    assert names(project, "default") == ["a"]
    assert names(project.write({"docweir.toml": 'books = ["*.asc"]'}), "default") == ["book"]


def test_conf_py_chooses_the_pages_as_in_sphinx(project):
    conf = (
        "templates_path = ['_templates']\ninclude_patterns = ['_*/**', 'a*']\n"
        "source_suffix = '.rst.txt'\n"
    )
    sources = ["a.rst.txt", "b.rst.txt", "_templates/class.rst.txt", "_more/c.rst.txt"]
    project.write({"conf.py": conf, **dict.fromkeys(sources, "Text.\n")})
    assert names(project, "default") == ["_more/c", "a"]
