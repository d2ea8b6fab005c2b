"""Which hits the gate accepts, and which source it names, on output that is written by hand."""

from pathlib import Path

import pytest
import sphinx

from docweir.build.run import _leaks
from docweir.build.task import Task
from docweir.gate import find_leaks

SETTINGS = '[variants.free]\nforbid = ["Larkspur", "Foxglove"]\n'
ACCEPT = "// docweir: next Variants.Leak\n"
SENTENCE = "Acme was formerly known as Larkspur, and is faster now."
SVG = '<svg xmlns="http://www.w3.org/2000/svg"><text>The Larkspur logo of old</text></svg>'
PNG = b"\x89PNG\0Made with the Larkspur editor\0"
ANTORA = {
    "docweir.toml": f'antora = ["."]\n{SETTINGS}',
    "antora.yml": "name: c\nversion: ~\nnav: [modules/ROOT/nav.adoc]\n",
    "modules/ROOT/pages/index.adoc": "= Home\n",
    "modules/ROOT/nav.adoc": f"{ACCEPT}* Larkspur\n",
}


def book(text, accepted=True):
    return {"a.adoc": f"= A\n\n{ACCEPT * accepted}{text}\n"}


def catalog(original, translation):
    return {"po/a.po": f'msgid "{original}"\nmsgstr "{translation}"\n'}


def paragraph(text, name="a.html"):
    return {name: f"<p>{text}</p>"}


CELL = book("|===\n|Larkspur |Old\n|===")
ACCEPTED = {
    "a sentence, on any page": (book(SENTENCE), {"a.html": "", **paragraph(SENTENCE, "b.html")}),
    "a footnote on one side": (book(SENTENCE), paragraph(SENTENCE.replace(",", " [note],"))),
    "a title, on any page": (book("== Larkspur"), {"a.html": "", "b.html": "<h2>Larkspur</h2>"}),
    "a title after its label": (book("== Larkspur"), paragraph("Table 2. Larkspur")),
    "a whole title, whatever other files hold": (
        {**book("== Larkspur"), "notes.txt": "Table 2. Larkspur"},
        paragraph("Table 2. Larkspur"),
    ),
    "a title in a link": (book("== Larkspur"), paragraph('See <a href="#b">Larkspur</a> too.')),
    "a cell in a single page": (CELL, paragraph("Larkspur", "index.html")),
    "a cell in a chapter": (CELL, {"a.html": "", **paragraph("Larkspur", "a/one.html")}),
    "a cell in a folder's index": (
        {"d/index.adoc": CELL["a.adoc"]},
        {"d/index.html": "", **paragraph("Larkspur", "d/one.html")},
    ),
    "the navigation": (ANTORA, {"c/index.html": "<li>Larkspur</li>"}),
    "a translation": (
        {**book(SENTENCE), **catalog(SENTENCE, "Es hiess einmal Larkspur.")},
        paragraph("Es hiess einmal Larkspur."),
    ),
    "a translation with an attribute": (
        {
            "a.adoc": f"= A\n\n{ACCEPT}:old: Larkspur\n\n{ACCEPT}It was known as {{old}} before.\n",
            **catalog("It was known as {old} before.", "Es hiess einmal {old}."),
        },
        paragraph("Es hiess einmal Larkspur."),
    ),
    "an image": ({**book("image::p.png[P]"), "p.png": PNG}, {"_images/p.png": PNG}),
    "a drawing's words, however it divides them": (
        {**book("image::p.svg[P]"), "p.svg": SVG.replace("Lark", "Lark</text><text>")},
        {"a.txt": "The Larkspur logo of old"},
    ),
    "a script of the search": (book("A."), {"_search/pagefind.js": "// Larkspur"}),
    "escapes that prose only shows": (book("A."), paragraph("Lark%73pur", "a.xhtml")),
}
NAMED = {
    "a use beside an accepted one": (
        book(f"{SENTENCE}\n\nBuy a licence for Larkspur today."),
        paragraph("Buy a licence for Larkspur today."),
        ["a.adoc:6"],
    ),
    "the use that fits best": (
        book("Get Larkspur.\n\nGet Larkspur from us.", accepted=False),
        {"a.txt": "Get Larkspur from us."},
        ["a.adoc:5"],
    ),
    "a use that fits in part": (
        {**book(SENTENCE, accepted=False), "notes.txt": SENTENCE.replace(",", " [note],")},
        paragraph(SENTENCE.replace(",", " [note],")),
        ["a.adoc:3"],
    ),
    "another phrase among accepted words": (
        book(SENTENCE),
        paragraph(SENTENCE.replace("Larkspur", "Foxglove")),
        ["a.adoc:0"],
    ),
    "the exact phrase among the words of code": (
        book("Type `larkspur` to start the program.", accepted=False),
        paragraph("Type Larkspur to start the program."),
        ["a.adoc:3"],
    ),
    "a template that starts as an accepted sentence does": (
        {**book(SENTENCE), "t/page.html": "\nAcme was formerly known as Larkspur. Buy it cheaply."},
        paragraph("Acme was formerly known as Larkspur. Buy it cheaply."),
        ["t/page.html:2"],
    ),
    "a template, although a cell is accepted": (
        {**CELL, "t/page.tex": "{{ body }} Made by Larkspur"},
        {"a.tex": "Made by Larkspur"},
        ["t/page.tex:1"],
    ),
    "a copy, although a cell is accepted": (
        {**CELL, "x/b.txt": "Larkspur"},
        {"b.txt": "Larkspur"},
        ["x/b.txt:1"],
    ),
    "a copy with the name of a theme's script": (
        {**book("A."), "s/doctools.js": "// Larkspur"},
        {"_static/doctools.js": "// Larkspur"},
        ["s/doctools.js:1"],
    ),
    "a template with the name of a theme's style sheet": (
        {**book("A."), "s/basic.css_t": "/* {{ project }} is Larkspur inside */"},
        {"_static/basic.css": "/* Acme is Larkspur inside */"},
        ["s/basic.css_t:1"],
    ),
    "a template with the name of a file that a tool makes": (
        {**book("A."), "s/pygments.css.jinja": "/* {{ project }} is Larkspur inside */"},
        {"_static/pygments.css": "/* Acme is Larkspur inside */"},
        ["s/pygments.css.jinja:1"],
    ),
    "a theme's option in its style sheet": (
        {**book("A."), "conf.py": "html_theme_options = {'body_max_width': 'Larkspur'}"},
        {"_static/basic.css": "max-width: Larkspur;"},
        ["conf.py:1"],
    ),
    "a theme's script that an extension has changed": (
        book("A."),
        {"_static/doctools.js": "// Larkspur"},
        [":0"],
    ),
    "an image without a comment": (
        {**book("image::p.png[P]", accepted=False), "p.png": PNG},
        {"_images/p.png": PNG},
        ["p.png:0"],
    ),
    "the translation of another text": (
        {**book(SENTENCE), **catalog("Back up first.", "Sichere Larkspur zuerst.")},
        paragraph("Sichere Larkspur zuerst."),
        ["po/a.po:2"],
    ),
    "the translation of code": (
        {
            **book("Type `larkspur` to start.", accepted=False),
            **catalog("Type `larkspur` to start.", "Starte LARKSPUR sofort."),
        },
        paragraph("Starte LARKSPUR sofort."),
        ["po/a.po:2"],
    ),
    "a value of conf.py": (
        {**book("A."), "conf.py": "\nrelease = 'Larkspur'"},
        {"_static/documentation_options.js": "VERSION: 'Larkspur'"},
        ["conf.py:2"],
    ),
    "a label": (
        {**book("A."), "docweir.toml": f'{SETTINGS}label = "Larkspur"\n'},
        paragraph("Larkspur"),
        ["docweir.toml:3"],
    ),
    "the file that fits best, and no document": (
        {**book("A."), "t/a": "Made by Larkspur", "t/b": "Larkspur", "b.md": "Larkspur"},
        paragraph("Made by Larkspur"),
        ["t/a:1"],
    ),
    "no document that has other words": (
        {**book("A."), "README.md": "Larkspur is our project."},
        paragraph("Made by Larkspur"),
        ["a.adoc:0"],
    ),
    "a file that has it in escapes": (
        {**book("A."), "t/logo.svg": "<svg><text>L&#97;rkspur</text></svg>"},
        paragraph("Larkspur"),
        ["t/logo.svg:0"],
    ),
    "a file that git ignores, but none that a tool made": (
        {
            **book("A."),
            ".gitignore": "made/\n",
            "env/pyvenv.cfg": "",
            **dict.fromkeys(["made/a", "env/a", "_build/a", ".hidden/a"], "Larkspur"),
        },
        paragraph("Larkspur"),
        ["made/a:1"],
    ),
}


def with_output(project, sources, output):
    folder = type(project)(project.root.with_name("output")).write(output).root
    opened = project.write({"docweir.toml": SETTINGS, **sources}).open()
    return opened, opened.settings.variant("free"), folder


@pytest.mark.parametrize(("sources", "output"), ACCEPTED.values(), ids=ACCEPTED)
def test_it_accepts(project, sources, output):
    assert find_leaks(*with_output(project, sources, output)) == []


@pytest.mark.parametrize(("sources", "output", "places"), NAMED.values(), ids=NAMED)
def test_it_names(project, sources, output, places):
    leaks = find_leaks(*with_output(project, sources, output))
    assert [f"{leak.path}:{leak.line}" for leak in leaks] == places


def test_files_that_fit_equally_are_all_listed(project):
    sources = {**book("A."), "t/a": "Larkspur", "t/b": "\nLarkspur"}
    [leak] = find_leaks(*with_output(project, sources, paragraph("Larkspur")))
    assert leak.message.endswith("in a.html. It is typed in t/a:1, t/b:2.")


@pytest.mark.parametrize(
    ("settings", "conf", "harmless"),
    [
        ("", "", [False]),
        ('[rules]\n"Variants.Leak" = "warning"', "", [True]),
        ('[rules]\n"Variants.Leak" = "off"', "", []),
        ('[options."Variants.Leak"]\nignore = ["a.*"]', "", []),
        ('[options."Variants.Leak"]\nignore = ["b.*"]', "", [False]),
        ("", "suppress_warnings = ['Variants.*']", []),
    ],
)
def test_the_settings_say_whether_a_leak_stops_the_build(project, settings, conf, harmless):
    sources = {**book("A."), "docweir.toml": SETTINGS + settings}
    sources |= {"conf.py": conf} if conf else {}
    opened, variant, output = with_output(project, sources, paragraph("Larkspur"))
    warnings = _leaks(Task(opened, variant, "html", output, output, 1))
    assert [warning.harmless for warning in warnings] == harmless


def test_the_words_of_the_themes_own_files_are_no_leak(project):
    static = Path(sphinx.__file__).with_name("themes") / "basic/static"
    files = {
        "_static/doctools.js": (static / "doctools.js").read_bytes(),
        "_static/basic.css": (static / "basic.css.jinja").read_text().replace("{{", "").encode(),
    }
    assert all(b"Sphinx" in data for data in files.values())
    output = type(project)(project.root.with_name("output")).write(files).root
    settings = SETTINGS.replace("Foxglove", "Sphinx")
    opened = project.write({"docweir.toml": settings, **book("A.")}).open()
    assert find_leaks(opened, opened.settings.variant("free"), output) == []
