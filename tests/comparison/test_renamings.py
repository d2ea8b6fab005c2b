"""A renaming or a move is held to all that readers get, and not only to the text of the pages."""

import cProfile

import pytest

from docweir.model import Change
from docweir.refactor import Patch, Refusal, move, rename_attribute, rename_id
from docweir.refactor.proof import prove
from docweir.source import Span
from docweir.workspace import Workspace

VARIANTS = """\
[variants.free]
attributes = { oss = "" }
exclude = ["_static/paid/**"]

[variants.paid]
"""
INDEX = "Home\n====\n\n.. toctree::\n\n   guide\n\n.. only:: oss\n\n   Free.\n"
GUIDE = "= Guide\n\nSee <<steps>>.\n\n[#steps]\n== Steps\n\nGo.\n"
CATALOG = "locales/de/LC_MESSAGES/guide.po"


@pytest.fixture
def site(project):
    files = {"index.rst": INDEX, "guide.adoc": GUIDE, "_static/paid/keys.txt": "1"}
    return project.write({"docweir.toml": VARIANTS, "conf.py": "", **files})


def run(project, action, old, new):
    return action(Workspace.open(project.root, use_cache=False), old, new)


def proof(project, edits=(), moves=None, redirects=""):
    """Prove a patch that is made by hand, as if a command had missed something."""
    workspace = Workspace.open(project.root, use_cache=False)
    patch = Patch(workspace.project, moves=moves or {})
    for path, old, new in edits:
        start = project.read(path).index(old)
        patch.add([Change(Span(path, start, start + len(old)), new)])
    if redirects:
        end = len(project.read("docweir.toml"))
        patch.add([Change(Span("docweir.toml", end, end), f"\n[redirects]\n{redirects}\n")])
    return prove(workspace, workspace.lint(), patch)


@pytest.mark.parametrize(
    "name", ["html_title", "html_extra_path", "html_context", "an_extensions_setting"]
)
def test_an_attribute_by_which_conf_py_chooses_is_not_renamed(site, name):
    value = {"html_extra_path": "[NAME]", "html_context": "{'a': {'b': NAME}}"}.get(name, "NAME")
    site.write(
        {"conf.py": f"{name} = {value.replace('NAME', '''('a' if tags.has('oss') else 'b')''')}"}
    )
    with pytest.raises(Refusal, match=f"variant 'free', {name} in conf.py would be"):
        run(site, rename_attribute, "oss", "open-source")


def test_a_value_that_differs_in_each_run_is_not_held_against_a_renaming(site):
    site.write({"conf.py": "import time\ntoday = str(time.time_ns())\nproject = 'A'\n"})
    edits = ("docweir.toml", "oss", "open"), ("index.rst", "oss", "open")
    assert proof(site, edits) == ["today in conf.py, which each run gives another value"]


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("_static/paid/keys.txt", "_static/keys.txt", "'free', '_static/keys.txt' would be publ"),
        ("_static/all.txt", "_static/paid/all.txt", "'free', '_static/all.txt' would no longer"),
        ("_static/all.txt", "all.txt", "'_static/all.txt' would no longer be published"),
        ("notes.txt", "extra/notes.txt", "'extra/notes.txt' would be published"),
    ],
)
def test_a_move_cannot_change_which_files_are_published(site, old, new, reason):
    conf = "html_static_path = ['_static']\nhtml_extra_path = ['extra']\n"
    site.write({"conf.py": conf, "_static/all.txt": "2", "notes.txt": "3", "extra/a.txt": "4"})
    with pytest.raises(Refusal, match=reason):
        run(site, move, old, new)


def test_a_move_cannot_leave_an_exclusion_that_stops_the_build(site):
    with pytest.raises(Refusal, match=r"afterwards, docweir\.toml:3: 'exclude'"):
        run(site, move, "_static/paid/keys.txt", "keys.txt")


def test_a_published_file_may_move_within_its_folder_unless_a_link_is_left_behind(site):
    site.write({"conf.py": "html_static_path = ['_static']\n", "_static/all.txt": "2"})
    moves = {"_static/all.txt": "_static/every.txt"}
    assert proof(site, moves=moves) == []
    site.write({"guide.adoc": GUIDE + "\nlink:_static/all.txt[All]\n"})
    with pytest.raises(Refusal, match="would have the link 'All' to"):
        proof(site, moves=moves)
    assert proof(site, [("guide.adoc", "all.txt", "every.txt")], moves) == []


def test_an_image_without_alternative_text_may_get_another_name(site):
    site.write(
        {"guide.adoc": GUIDE + "\nimage::a-b.png[]\n\nAn image:a-b.png[].\n", "a-b.png": "1"}
    )
    assert run(site, move, "a-b.png", "img/c.png").paths() == ["a-b.png", "guide.adoc"]


@pytest.mark.parametrize(
    ("conf", "path"),
    [
        ("html_logo = 'art/a.png'", "art/a.png"),
        ("html_static_path = ['_static']\nhtml_css_files = ['a.css']", "_static/a.css"),
        ("html_static_path = ['_static']\nhtml_theme_options = {'x': 'a.png'}", "_static/a.png"),
        ("release = open('art/a.txt').read()", "art/a.txt"),
    ],
)
def test_a_file_that_conf_py_names_cannot_go(site, conf, path):
    site.write({"conf.py": conf, path: "1"})
    with pytest.raises(Refusal, match=f"conf.py would still name '{path}'"):
        proof(site, moves={path: path.replace("/a.", "/b.")})


def test_a_path_in_conf_py_may_follow_its_file_but_not_turn_to_another(site):
    site.write({"conf.py": "html_logo = 'a.png'\n", "a.png": "1", "c.png": "2"})
    moves = {"a.png": "art/b.png"}
    assert proof(site, [("conf.py", "a.png", "art/b.png")], moves) == []
    with pytest.raises(Refusal, match=r'html_logo in conf\.py would be "c\.png"'):
        proof(site, [("conf.py", "a.png", "c.png")], moves)


def test_the_home_page_cannot_go(site):
    site.write({"conf.py": "root_doc = 'index'\n"})
    moves, redirect = {"index.rst": "home.rst"}, 'index = "home"'
    with pytest.raises(Refusal, match="lose its home page"):
        proof(site, (), moves, redirect)
    assert proof(site, [("conf.py", "index", "home")], moves, redirect) == []


def test_a_page_cannot_leave_the_pattern_that_puts_it_in_the_navigation(site):
    index = INDEX.replace("\n   guide", "   :glob:\n\n   g*")
    site.write({"index.rst": index, "go.rst": ":orphan:\n\nGo\n==\n"})
    with pytest.raises(Refusal, match="'index' would"):
        run(site, move, "go.rst", "stop.rst")


def test_an_old_address_must_lead_to_its_place(site):
    edits = ("guide.adoc", "<<steps", "<<go"), ("guide.adoc", "#steps", "#go")
    with pytest.raises(Refusal, match="the address 'guide#steps' would be"):
        proof(site, edits)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.rst", ".. _set_up:\n\nSet up\n======\n\nSee :ref:`set_up`.\n"),
        ("a.md", "(set_up)=\n# Set up\n\nSee {ref}`set_up`.\n"),
    ],
)
def test_an_address_that_a_title_keeps_needs_no_redirect(project, name, text):
    project.write({name: text, "docweir.toml": "markdown = true\n"})
    assert run(project, rename_id, "set_up", "install").paths() == [name]


def test_a_translation_must_follow_its_book_and_its_message(site):
    site.write({CATALOG: 'msgid "See <<steps>>."\nmsgstr "Siehe <<steps>>."\n'})
    to, moved = [("index.rst", "guide", "manual")], {"guide.adoc": "manual.adoc"}
    with pytest.raises(Refusal, match="would lose the translation 'de: Siehe"):
        proof(site, to, moved, 'guide = "manual"')
    moved[CATALOG] = CATALOG.replace("guide", "manual")
    assert proof(site, to, moved, 'guide = "manual"') == []

    redirect = '"guide#steps" = "guide#go"'
    edits = [("guide.adoc", "<<steps", "<<go"), ("guide.adoc", "#steps", "#go")]
    with pytest.raises(Refusal, match="would lose the translation"):
        proof(site, edits, redirects=redirect)
    edits.append((CATALOG, "See <<steps", "See <<go"))
    with pytest.raises(Refusal, match="would not follow"):
        proof(site, edits, redirects=redirect)
    edits.append((CATALOG, "Siehe <<steps", "Siehe <<go"))
    assert proof(site, edits, redirects=redirect) == []


def test_an_image_cannot_leave_its_translation_behind(site):
    files = {"guide.adoc": GUIDE + "\nimage::a.png[A]\n", "a.png": "1", "a.de.png": "2"}
    site.write({**files, CATALOG: ""})
    with pytest.raises(Refusal, match=r"'a\.de\.png' would no longer be published"):
        proof(site, [("guide.adoc", "a.png", "b.png")], {"a.png": "b.png"})


@pytest.mark.parametrize(
    ("files", "note"),
    [
        ({"conf.py": "def setup(app): pass\n"}, "what the function setup in conf.py does"),
        (
            {"conf.py": "extensions = ['a']\n", "index.rst": INDEX + "\n.. tool:: b\n"},
            "what extensions make of the directives tool",
        ),
        (
            {"conf.py": "import sys\nsys.path.append('.')\nextensions = ['own']\n", "own.py": ""},
            "what the project's extension own does",
        ),
        (
            {"conf.py": "templates_path = ['t']\n", "t/a.txt": ""},
            "what the change to t/a.txt, t/b.txt does to the site",
        ),
        (
            {"conf.py": "import os\nany = bool(os.listdir('t'))\n"},
            "what the change to t/a.txt, t/b.txt does to the site",
        ),
    ],
)
def test_the_proof_says_what_it_could_not_compare(site, files, note):
    site.write({"t/a.txt": "", **files})
    assert proof(site, moves={"t/a.txt": "t/b.txt"}) == [note]


def test_the_work_of_the_proof_grows_with_the_size_of_a_book_and_no_faster(project):
    def calls(count):
        sections = (f"[#s{n}]\n== S{n}\n\nSee <<s{n // 2}>>.\n" for n in range(count))
        project.write({"book.adoc": "= Book\n\n" + "\n".join(sections)})
        patch = run(project, rename_id, "s1", "first")
        workspace = Workspace.open(project.root, use_cache=False)
        with cProfile.Profile() as profile:
            prove(workspace, workspace.lint(), patch)
        return sum(entry.callcount for entry in profile.getstats())

    calls(5)  # The first run imports and compiles.
    assert calls(400) < 4.3 * calls(100)
