"""Defaults, navigation and messages."""

import re

import pytest

from sites import build, files_in, rst, toctree


def page(project, name="index"):
    return project.read(f"_build/html/default/{name}.html")


def sidebar(project, name="index"):
    tree = page(project, name).partition('class="sidebar-tree"')[2].partition("</div>")[0]
    return re.findall(r'<a class="[^"]*reference internal" href="[^"]*">([^<]*)', tree)


def test_without_an_index_one_is_generated_in_memory(project):
    sources = {
        "b.adoc": "= Book <b> *two*\n\nText.\n",
        "sub/c.adoc": "= Nested book\n\nText.\n",
        "a.rst": rst("Top page", toctree("inner")),
        "inner.rst": rst("Inner page"),
        "lone.rst": ":orphan:\n\n" + rst("Lone page"),
    }

    run = build(project.write(sources), "--no-lint")

    assert "warning" not in run.stderr
    assert sidebar(project, "b") == ["Top page", "Inner page", "Book &lt;b&gt; ", "Nested book"]
    article = page(project).partition("<article")[2].partition("</article>")[0]
    assert re.findall(r'href="(\S+\.html)"', article) == ["a.html", "b.html", "sub/c.html"]
    assert {name for name in files_in(project.root) if name[0] not in "_."} == set(sources)


def test_an_asciidoc_index_gets_navigation(project):
    project.write(
        {"index.adoc": "= Home\n\n== Part\n\nText.\n", "b.adoc": "= B\n", "c.rst": rst("C")}
    )

    assert "warning" not in build(project).stderr
    assert sidebar(project) == ["B", "C"]


def test_a_book_in_no_toctree_is_added_and_an_rst_page_only_warns(project):
    project.write({"index.rst": rst("Home", toctree("z")), "z.rst": rst("Z"), "c.rst": rst("C")})

    run = build(project.write({"b.adoc": "= B\n"}))

    assert sidebar(project) == ["Z", "B"]
    assert "c.rst: warning: document isn't included in any toctree" in run.stderr


def test_furo_and_copy_buttons_are_defaults(project):
    build(project.write({"index.rst": rst("Home")}))
    assert "furo.css" in page(project)
    assert "copybutton.js" in page(project)

    build(project.write({"conf.py": "html_theme = 'alabaster'\ndocweir_copy_buttons = False"}))
    assert "furo" not in page(project)
    assert "copybutton" not in page(project)


def test_conf_py_in_source_sees_the_variant(project):
    conf = "project = 'Ours' if tags.has('upstream') else 'Theirs'"
    project.with_variants("source = 'docs'").write({"docs/conf.py": conf, "docs/a.adoc": "= A\n"})

    build(project)

    assert "<h1>Ours" in project.read("_build/html/upstream/index.html")
    assert "<h1>Theirs" in project.read("_build/html/downstream/index.html")


def test_an_unknown_lexer_is_harmless(project):
    project.write({"index.rst": rst("Home", ".. code-block:: nonesuch\n\n   text")})

    assert "index.rst:4: warning: Pygments lexer name 'nonesuch'" in build(project).stderr


def test_warnings_name_the_included_file_and_do_not_stop_no_lint(project):
    project.write(
        {
            "index.rst": rst("Home", ".. include:: part.inc"),
            "part.inc": "Text.\n\nSee :ref:`nowhere`.\n",
            "book.adoc": "= Book\n\ninclude::_part.adoc[]\n",
            "_part.adoc": "Text.\n\nMore.\n\nSee xref:nothing[].\n",
        }
    )

    run = build(project, "--no-lint")

    assert "part.inc:3: warning: " in run.stderr
    assert "_part.adoc:5: warning: " in run.stderr


def test_a_rule_that_is_off_does_not_fail_the_build_instead(project):
    project.write(
        {
            "docweir.toml": "[rules]\n'References.BrokenXref' = 'off'",
            "index.rst": rst("Home", "See :ref:`nowhere`."),
            "book.adoc": "= Book\n\nSee xref:nothing[].\n",
        }
    )

    assert "index.rst:4: warning: " in build(project).stderr


@pytest.mark.parametrize(
    ("conf", "message"),
    [
        ("a = 1\nraise KeyError('token')", "conf.py:2: KeyError: 'token'"),
        ("a = (", "conf.py:1: SyntaxError"),
        ("import sys\nsys.exit(3)", "conf.py:2: SystemExit"),
        ("def setup(app):\n    1 / 0", "conf.py:2: ZeroDivisionError"),
        ("extensions = ['nonesuch']", "conf.py: Could not import extension nonesuch"),
        ("def setup(app):\n    open('absent')", "conf.py:2: FileNotFoundError"),
        ("def setup(app):\n    raise SystemExit('no token')", "conf.py:2: SystemExit: no token"),
        ("html_theme = 'nonesuch'", "conf.py: no theme named 'nonesuch'"),
    ],
)
def test_a_broken_conf_py_gets_one_message(project, conf, message):
    run = build(project.write({"index.rst": rst("Home"), "conf.py": conf}), "--no-lint", status=2)

    assert ("docweir's own environment" in run.stderr) == ("nonesuch" in conf)
    assert message in run.stderr
    assert len(run.stderr.splitlines()) == 1


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (
            {"conf.py": "def setup(app):\n    app.connect('env-updated', lambda *_: open('no'))"},
            "failed on the site: FileNotFoundError: [Errno 2] No such file or directory: 'no'",
        ),
        (
            {"conf.py": "def setup(app):\n    app.connect('source-read', lambda *_: exit(1))"},
            "failed on the page 'index': SystemExit: 1 (at conf.py:2)",
        ),
        (
            {"conf.py": "templates_path = ['t']", "t/page.html": "\n{% if %}"},
            "TemplateSyntaxError: Expected an expression",
        ),
    ],
)
def test_code_that_fails_during_the_build_gets_one_message(project, files, message):
    run = build(project.write({"index.rst": rst("Home"), **files}), "--no-lint", status=1)

    assert message in run.stderr
    assert len(run.stderr.splitlines()) == 2


def test_what_a_comment_lets_pass_in_lint_does_not_fail_the_build(project):
    book = "= Book\n\n// docweir: next References.MissingFile\nimage::drawn-later.png[Chart]\n"

    assert "book.adoc:4: warning: " in build(project.write({"book.adoc": book})).stderr


def test_an_unknown_format_is_refused(project):
    run = build(project.write({"index.rst": rst("Home")}), "--format", "htlm", status=2)

    assert "Did you mean 'html'?" in run.stderr


def test_a_project_without_pages_is_refused(project):
    assert "no pages" in build(project, "--no-lint", status=2).stderr


def test_a_remote_image_becomes_a_link_where_it_would_be_fetched(project):
    guard = "import sys\nsys.addaudithook(lambda e, _: e.startswith('socket.get') and sys.exit(9))"
    body = ".. image:: http://127.0.0.1:0/a.png\n   :alt: Chart"

    run = build(
        project.write({"index.rst": rst("Home", body), "conf.py": guard}), "--format", "latex"
    )

    assert "warning" not in run.stderr
    assert "{http://127.0.0.1:0/a.png}{Chart}" in project.read(
        "_build/latex/default/documentation.tex"
    )


def test_links_in_a_single_page_lead_to_their_own_section(project):
    project.write(
        {
            "index.rst": rst("Home", toctree("a", "b") + "See :ref:`steps` and :ref:`sources`."),
            "a.rst": rst("A", ".. _steps:\n\nSteps\n-----\n\nSources\n-------\n\nAardvark."),
            "b.adoc": "= B\n\n[#sources]\n== Sources\n\nBadger, see xref:steps[].\n",
        }
    )

    build(project, "--format", "singlehtml")

    html = project.read("_build/singlehtml/default/index.html")
    links = set(re.findall(r'href="#(document-[^"]*)"', html))
    assert {"document-a#steps", "document-b#sources"} <= links
    assert [link for link in links if f'id="{link}"' not in html] == []
    assert html.index("Aardvark") < html.index('id="document-b#sources"') < html.index("Badger")


def test_an_option_in_prose_keeps_its_hyphens(project):
    build(project.write({"index.rst": rst("Home", "Pass --force (or --all) -- or not.")}))

    assert "Pass --force (or --all) – or not." in page(project)


def test_links_under_the_site_stay_as_typed_unless_asked(project):
    link = "https://example.org/docs/b.html"
    project.write({"a.adoc": f"= A\n\nSee {link}[B].\n", "b.adoc": "= B\n"})
    for setting, expected in (("", link), ("relative-links = true\n", "b.html")):
        settings = f'{setting}[variants.one]\nsite = "https://example.org/docs"\n'
        assert project.write({"docweir.toml": settings}).run("build").returncode == 0
        sentence = project.read("_build/html/one/a.html").partition("See ")[2].partition("\n")[0]
        assert f'href="{expected}"' in sentence
