"""A page or a file is published only for a reason."""

import pytest

from docweir.project.published_files import published_files
from docweir.workspace import Workspace
from sites import rst, toctree

FREE = 'markdown = true\n[variants.free]\nexclude = ["{}"]\n[variants.paid]\n'
KEYS = rst("Keys", "Secret.")


def names(project, variant="default"):
    """The variant's pages, which lint and the build must agree on."""
    opened = project.open()
    pages = [page.name for page in opened.pages(opened.settings.variant(variant))]
    survey = Workspace.open(project.root).lint().survey
    assert [page.name for page in survey.pages[variant]] == pages
    return pages


def files(project, variant="default"):
    opened = project.open()
    chosen = opened.settings.variant(variant)
    pages = (*opened.pages(chosen), *opened.navigation_of(chosen))
    media = [use for page in pages for use in opened.read(page, chosen).media]
    return published_files(opened, chosen, media)


@pytest.mark.parametrize(
    ("page", "text", "part"),
    [
        ("index.adoc", "= Guide\n\n//include::keys.adoc[]\n", "keys.adoc"),
        ("index.adoc", "= Guide\n\n// Later: include::keys.adoc[leveloffset=+1]\r\n", "keys.adoc"),
        ("index.adoc", "= Guide\n\n////\ninclude::keys.adoc[]\n////\n", "keys.adoc"),
        ("index.rst", rst("Guide", ".. .. include:: keys.rst"), "keys.rst"),
        ("index.rst", rst("Guide", "..\n   .. include:: /keys.rst  "), "keys.rst"),
        ("index.rst", rst("Guide", ".. include: keys.rst"), "keys.rst"),
        ("index.md", "# Guide\n\n<!-- ```{include} keys.md -->\n", "keys.md"),
        ("index.md", "# Guide\n\n<!--\n```{include} keys.md\n```\n-->\n", "keys.md"),
    ],
)
def test_a_part_whose_include_is_commented_out_stays_out(project, page, text, part):
    project.write({"docweir.toml": "markdown = true", page: text, part: "Secret.\n"})
    assert names(project) == ["index"]


def test_a_book_that_only_speaks_of_an_include_takes_no_other_book_away(project):
    text = "= A\n\nWrite `include::b.adoc[]`, or:\n\n----\n\\include::b.adoc[]\n----\n"
    assert names(project.write({"a.adoc": text, "b.adoc": "= B\n"})) == ["a", "b"]


def test_a_part_that_a_toctree_lists_is_a_page_by_itself(project):
    project.write({"docweir.toml": FREE.format("admin.rst"), "keys.rst": KEYS})
    project.write({"admin.rst": rst("Admin", ".. include:: keys.rst")})
    assert names(project.write({"index.rst": rst("Home", toctree("admin"))}), "free") == ["index"]
    project.write({"index.rst": rst("Home", toctree("admin", "keys"))})
    assert names(project, "free") == ["index", "keys"]


def test_a_page_that_only_an_excluded_page_lists_goes_with_it(project):
    project.write({"docweir.toml": FREE.format("admin.rst"), "keys.rst": KEYS, "faq.rst": KEYS})
    project.write({"admin.rst": rst("Admin", toctree("keys", "faq")), "lone.rst": KEYS})
    project.write({"index.rst": rst("Home", toctree("admin", "faq"))})
    assert names(project, "free") == ["faq", "index", "lone"]
    assert names(project, "paid") == ["admin", "faq", "index", "keys", "lone"]


def test_a_variant_without_the_root_page_keeps_the_others(project):
    project.write({"docweir.toml": FREE.format("index.rst"), "keys.rst": KEYS})
    assert names(project.write({"index.rst": rst("Home", toctree("keys"))}), "free") == ["keys"]


def test_an_excluded_fragment_that_is_in_use_takes_nothing_away(project):
    project.write({"docweir.toml": 'exclude = ["parts"]', "keys.rst": KEYS})
    project.write({"parts/a.rst": ".. include:: /keys.rst\n"})
    project.write({"index.rst": rst("Home", ".. include:: parts/a.rst")})
    assert names(project) == ["index", "keys"]


def test_a_link_to_an_excluded_page_is_left_out_however_long_the_chain(project):
    project.write({"docweir.toml": FREE.format("paid/*.adoc"), "guide.adoc": "= Guide\n"})
    project.write({"paid/a.adoc": "= A\n", "_store/b.adoc": "= B\n"})
    (project.root / "pricing.adoc").symlink_to("paid/a.adoc")
    (project.root / "paid/b.adoc").symlink_to("../_store/b.adoc")
    (project.root / "terms.adoc").symlink_to("paid/b.adoc")
    assert names(project, "free") == ["guide"]
    assert names(project, "paid") == ["guide", "paid/a", "paid/b", "pricing", "terms"]


def test_static_files_follow_conf_py_and_the_variant(project):
    conf = 'html_static_path = ["_static"]\ntemplates_path = ["_t"]\nexclude_patterns = ["*.xcf"]\n'
    conf += 'if tags.has("paid"): html_extra_path, html_logo = ["CNAME"], "art/logo.png"\n'
    project.write({"docweir.toml": 'source = "docs"\n' + FREE.format("../_static/paid/**")})
    project.write({"conf.py": conf, "docs/index.rst": rst("Home", ".. image:: a.png")})
    others = "docs/a.png", "CNAME", "art/logo.png", "_t/page.html", "_static/paid/key.txt"
    project.write(dict.fromkeys((*others, "_static/a.css", "_static/a.xcf", "_static/.b"), ""))
    assert files(project, "free") == {
        "_images/a.png": "docs/a.png",
        "_static/a.css": "_static/a.css",
    }
    assert files(project, "paid") == files(project, "free") | {
        "CNAME": "CNAME",
        "_static/logo.png": "art/logo.png",
        "_static/paid/key.txt": "_static/paid/key.txt",
    }


def test_an_ignored_static_file_needs_something_that_names_it(project):
    conf = 'html_static_path = ["_static"]\nhtml_extra_path = ["api"]\nhtml_css_files = ["a.css"]\n'
    conf += 'open("_static/made.txt", "w").close()\ndef setup(app): app.add_js_file("b.js")\n'
    text = "`Report <_static/c%20d.pdf>`_\n\n.. only:: never\n\n   `Plan <_static/plan.pdf>`_"
    project.write({"conf.py": conf, ".gitignore": "_static/*\napi/\n", "index.rst": rst("H", text)})
    project.write({"_static/a.css": "@font-face { src: url(fonts/e.woff) }", "api/index.html": ""})
    named = ["_static/b.js", "_static/c d.pdf", "_static/fonts/e.woff"]
    project.write(dict.fromkeys((*named, "_static/plan.pdf", "_static/notes.txt"), ""))
    assert list(files(project)) == ["_static/a.css", *named, "_static/made.txt", "index.html"]


@pytest.mark.parametrize(
    "link",
    [
        "xref:{prices}[]",
        "xref:{downloads}price list-{edition}.txt[]",
        "link:{attachmentsdir}/price%20list-{unknown}.txt[]",
        "image::logo.svg[link={attachmentsdir}/price%20list-{edition}.txt]",
    ],
)
def test_an_attachment_that_hidden_text_names_through_attributes_stays_out(project, link):
    yml = "name: ROOT\nversion: ~\nasciidoc:\n  attributes:\n    downloads: attachment$\n"
    page = "= Shop\n:edition: pro\n:prices: {downloads}price list-{edition}.txt\n\n"
    project.write({"docweir.toml": 'antora = ["."]', "antora.yml": yml})
    project.write({"modules/ROOT/pages/index.adoc": f"{page}ifdef::paid[]\n{link}\nendif::[]\n"})
    project.write({f"modules/ROOT/attachments/{n}.txt": "" for n in ("price list-pro", "terms")})
    path = "modules/ROOT/attachments/terms.txt"
    assert files(project) == {"_attachments/terms.txt": path}
