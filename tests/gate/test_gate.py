"""A forbidden phrase in the finished output stops the build, and its source is named."""

import io
import re
import zipfile

import pytest

from docweir.gate import find_leaks

SETTINGS = '[variants.free]\nforbid = ["Larkspur", "internal"]\n'
TRANSLATED = 'project = "Guide"\nlanguage = "de"\nlocale_dirs = ["po"]\ngettext_compact = False\n'
PAGES = {"index.rst": "Guide\n=====\n\nBack up first.\n\n.. toctree::\n\n   book\n"}
BOOK = """\
= Book

// docweir: next Variants.Leak
Acme was formerly known as Larkspur, and is faster now.

See <<old>> for more.

// docweir: next Variants.Leak
[#old]
== Larkspur

// docweir: next Variants.Leak
.Larkspur
|===
|Larkspur |Old
|===

// docweir: next Variants.Leak
image::old.svg[The old logo]

== The `larkspur` command

 $ export LARKSPUR=1
 $ pip install larkspur
"""
OLD_LOGO = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="20">'
    '<text y="15">The Larkspur logo of old</text></svg>'
)
ACCEPTED = {
    **PAGES,
    "book.adoc": BOOK,
    "old.svg": OLD_LOGO,
    "conf.py": TRANSLATED,
    "docweir.toml": SETTINGS,
    "po/de/LC_MESSAGES/book.po": (
        'msgid "Acme was formerly known as Larkspur, and is faster now."\n'
        'msgstr "Acme hiess einmal Larkspur und ist jetzt schneller."\n'
    ),
}
CATALOG = {
    "po/de/LC_MESSAGES/index.po": 'msgid "Back up first."\nmsgstr "Sichere LARKSPUR zuerst."\n'
}
FORMATS = ["html", "singlehtml", "epub", "pdf", "latex", "text", "man"]


def errors(run):
    return re.findall(r"(?m)^(\S+): error: Readers would get 'Larkspur'", run.stderr)


def leaks_in(project, output):
    """The gate alone, on output that is written by hand."""
    folder = type(project)(project.root.with_name("output")).write(output).root
    opened = project.open()
    return find_leaks(opened, opened.settings.variant("free"), folder)


@pytest.mark.parametrize("format", [*FORMATS, "adoc", "docbook"])
def test_what_a_comment_accepts_is_published(project, format):
    run = project.write(ACCEPTED).run("build", "--format", format)
    assert (run.returncode, errors(run)) == (0, []), run.stdout + run.stderr


@pytest.mark.parametrize("format", FORMATS)
def test_a_translation_stops_every_format(project, format):
    run = project.write({**ACCEPTED, **CATALOG}).run("build", "--format", format)
    assert (run.returncode, errors(run)) == (1, ["po/de/LC_MESSAGES/index.po:2"]), run.stderr
    assert not (project.root / "_build").exists()


def test_each_source_that_lint_cannot_read_is_named_beside_accepted_uses(project):
    conf = 'release = "2 for Larkspur"\ntemplates_path = ["t"]\nhtml_static_path = ["s"]\n'
    files = {
        "conf.py": TRANSLATED + conf,
        "t/page.html": '{% extends "!page.html" %}\n'
        "{% block footer %}Made by Larkspur{% endblock %}",
        "s/a.js": '\nconst product = "Larkspur";\n',
        "s/b.svg": "<svg><text><tspan>L&#97;rk</tspan><tspan>spur</tspan></text></svg>",
        "README.md": "Larkspur is our project.\n",
    }
    project.write({**ACCEPTED, **files})
    run = project.run("build")
    assert run.returncode == 1
    assert set(errors(run)) >= {"conf.py:5", "s/a.js:2", "s/b.svg", "t/page.html:2"}, run.stderr
    assert "README" not in run.stderr
    assert "book.adoc" not in run.stderr
    assert not (project.root / "_build").exists()

    run = project.run("build", "--no-lint")
    assert run.returncode == 0
    assert "s/a.js:2: warning: Readers would get 'Larkspur'" in run.stderr
    assert (project.root / "_build/html/free/_static/a.js").is_file()


@pytest.mark.parametrize(
    ("settings", "status", "is_reported"),
    [
        ("", 1, True),
        ('[rules]\n"Variants.Leak" = "warning"', 0, True),
        ('[rules]\n"Variants.Leak" = "off"', 0, False),
        ('[options."Variants.Leak"]\nignore = ["vendor/**"]', 0, False),
    ],
)
def test_the_rules_level_and_option_hold_for_the_gate(project, settings, status, is_reported):
    files = {"conf.py": 'html_extra_path = ["x"]', "x/vendor/a.js": "// Larkspur"}
    run = project.write({"a.adoc": "= A\n", "docweir.toml": SETTINGS + settings, **files}).run(
        "build"
    )
    assert (run.returncode, "x/vendor/a.js:1:" in run.stderr) == (status, is_reported), run.stderr


def test_a_use_in_a_page_is_named_once_where_it_is_typed(project):
    book = "= A\n:old: Larkspur\n\nifdef::paid[]\nTry Larkspur.\nendif::[]\n\nTry {old}.\n"
    project.write({"docweir.toml": SETTINGS, "a.adoc": book})
    found = leaks_in(project, {"a.html": "<p>Try Larkspur.</p>", "all.txt": "A\nTry Larkspur.\n"})
    assert found == [
        (
            "a.adoc",
            2,
            "Readers would get 'Larkspur', which their variant forbids, in a.html, all.txt.",
        )
    ]


@pytest.mark.parametrize(
    ("name", "content", "leaks"),
    [
        ("a.html", "<td>Larkspur</td>", False),
        ("all.txt", "| Larkspur | Old |", False),
        ("a.html", "<td>Larkspur</td><p>Buy Larkspur</p>", True),
        ("b.html", "<p>Larkspur</p>", True),
        ("search.html", "<p>Larkspur</p>", True),
        ("_static/a.js", "'Larkspur'", True),
        ("Larkspur.png", "", True),
    ],
)
def test_an_accepted_cell_does_not_accept_the_phrase_elsewhere(project, name, content, leaks):
    book = "= A\n\n// docweir: next Variants.Leak\n|===\n|Larkspur |Old\n|===\n"
    project.write({"docweir.toml": SETTINGS, "a.adoc": book, "b.adoc": "= B\n"})
    assert bool(leaks_in(project, {"a.html": "", name: content})) == leaks


@pytest.mark.parametrize(("text", "leaks"), [("Plant larkspurs.", False), ("Plant.", True)])
def test_a_stem_in_the_index_leaks_only_if_no_text_gave_it(project, text, leaks):
    project.write({"docweir.toml": SETTINGS, "a.adoc": "= A\n"})
    index = 'Search.setIndex({"terms":{"larkspur":0}})'
    assert bool(leaks_in(project, {"a.html": text, "searchindex.js": index})) == leaks


def test_a_file_that_cannot_be_searched_stops_the_build(project):
    project.write({"docweir.toml": SETTINGS, "a.adoc": "= A\n"})
    [leak] = leaks_in(project, {"a.zip": b"PK\x03\x04"})
    assert leak.message.startswith("a.zip cannot be searched for forbidden phrases")


@pytest.mark.parametrize(("ignore", "sources"), [("[]", ["s/a.svg:1"]), ('["_static/a.svg"]', [])])
def test_a_file_in_the_epub_is_judged_as_the_file_beside_it(project, ignore, sources):
    settings = f'{SETTINGS}[options."Variants.Leak"]\nignore = {ignore}\n'
    files = {"conf.py": 'html_static_path = ["s"]', "s/a.svg": OLD_LOGO, "a.adoc": "= A\n"}
    run = project.write({"docweir.toml": settings, **files}).run("build", "--format", "epub")
    assert (run.returncode, errors(run)) == (len(sources), sources), run.stderr


def test_an_epub_that_holds_more_than_the_files_beside_it_is_searched(project):
    project.write({"docweir.toml": SETTINGS, "a.adoc": "= A\n"})
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as book:
        book.writestr("a.xhtml", "<p>Larkspur</p>")
    [leak] = leaks_in(project, {"a.epub": packed.getvalue(), "a.xhtml": "<p>Bluebell</p>"})
    assert leak.message.endswith("in a.epub.")


@pytest.mark.parametrize(
    ("name", "member", "leaks"),
    [("a.epub", "a.txt", False), ("a.zip", "a.txt", True), ("a.epub", "../a.txt", True)],
)
def test_only_an_epub_is_left_to_the_files_beside_it(project, name, member, leaks):
    project.write({"docweir.toml": SETTINGS, "a.adoc": "= A\n"})
    (project.root.parent / "a.txt").write_text("Larkspur")
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as book:
        book.writestr(member, "Larkspur")
    found = leaks_in(project, {name: packed.getvalue(), "a.txt": "Larkspur"})
    assert (name in " ".join(leak.message for leak in found)) == leaks


def test_a_file_that_the_variant_excludes_is_not_the_likely_source(project):
    project.write({"docweir.toml": f'{SETTINGS}exclude = ["t/paid.html"]\n', "a.adoc": "= A\n"})
    project.write({"t/paid.html": "Larkspur", "t/page.html": "Larkspur"})
    [leak] = leaks_in(project, {"a.html": "<p>Larkspur</p>"})
    assert leak[:2] == ("t/page.html", 1)
