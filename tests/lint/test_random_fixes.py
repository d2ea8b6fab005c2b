"""Random rules fix random documents. Asciidoctor and docutils then differ in those words only."""

import json
import random
import re
import subprocess
from html.parser import HTMLParser

import pytest
from docutils.core import publish_parts

from docweir.lint.fix import fix_all, write
from docweir.workspace import Workspace

WORDS = ["alpha", "bravo", "delta", "gamma", "omega", "sigma"]
REPLACEMENTS = [
    *("new", "a longer wording", "x", "one, two", "a=b", "it]s", 'say "so"', "*bold*", "_it_"),
    *(
        "`tick`",
        "term:: a",
        "NOTE: a",
        "2. a",
        "a\\|b",
        "+",
        "{v}",
        "#",
        "https://a.example",
        "end_",
    ),
]
ASCIIDOC = [
    *("{0}", "{0}\n{1}", "* {0}\n* {1}", ". {0}", "{0}:: {1}", "NOTE: {0}", ".{0}\n{1}"),
    *("== {0}", "[[id{n}]]\n== {0}\n\n<<id{n}>>", "== {0} {n}\n\n<<{0} {n}>>", "*{0}* _{1}_"),
    *("`{0}` {1}", "----\n{0}\n----", "|===\n|{0} |{1}\n|===", ",===\n{0},{1}\n,==="),
    *("https://a.example/{w}[{0},window=_blank]", "image::https://a.example/{w}.png[{0},20]"),
    *("{0} footnote:[{1}]", "[quote]\n{0}", "+{0}+ {1}", ":v{n}: {w}\n\n{{v{n}}} {1}"),
    ":u{n}: {w}\n\n{{u{n}}} https://a.example/{{u{n}}}[{1}]",
]
RST = [
    *("{0}", "{0}\n{1}", "* {0}\n* {1}", "#. {0}", "{0}\n   {1}", ".. note:: {0}", ":{0}: {1}"),
    *("{0} {n}\n{line}", "{0} {n}\n{line}\n\n`{0} {n}`_", "**{0}** *{1}*", "``{0}`` {1}"),
    *("{0}::\n\n   {1}", "`{0} <https://a.example/{w}>`__", ".. csv-table::\n\n   {0}, {1}"),
    "`{0} {n}`_\n\n.. _{0} {n}: https://a.example",
    "+-------+-------+\n| {w} | {w} |\n+-------+-------+",
    "=====  =====\n{w}  {0}\n{w}  {1}\n=====  =====",
    ".. |s{n}| replace:: {w}\n\n|s{n}| {1}",
]

_BY_TEXT = ("alt", "style", "width", "colspan")  # docutils sizes columns by their text.


class Page(HTMLParser):
    """The tags, IDs, addresses and code of a page, and apart from them its prose."""

    def __init__(self, html):
        super().__init__()
        self.fixed, self.prose, self._in_code = [], "", 0
        self.feed(html)
        self.prose = " ".join(self.prose.split())

    def handle_starttag(self, tag, attributes):
        self._in_code += tag in ("code", "pre", "tt")
        self.fixed.append((tag, [pair for pair in attributes if pair[0] not in _BY_TEXT]))
        self.prose += f" <{tag}> {dict(attributes).get('alt', '')} "

    def handle_endtag(self, tag):
        self._in_code -= tag in ("code", "pre", "tt")

    def handle_data(self, data):
        if self._in_code:
            self.fixed.append(data)
        else:
            self.prose += data


def document(rng, templates, title):
    def block(number):
        texts = [" ".join(rng.choices([*WORDS, "the", "a"], k=rng.randint(1, 3))) for _ in "ab"]
        line = "-" * len(f"{texts[0]} {number}xxxx")
        return rng.choice(templates).format(*texts, n=number, w=rng.choice(WORDS), line=line)

    return f"{title}\n\n" + "\n\nThen.\n\n".join(map(block, range(10))) + "\n"


def asciidoctor(path):
    command = ["asciidoctor", "--embedded", "--out-file=-", path]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def docutils(path):
    quiet = {"halt_level": 5, "warning_stream": False, "doctitle_xform": False}
    return publish_parts(path.read_text(), writer="html5", settings_overrides=quiet)["body"]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("name", "templates", "title", "render"),
    [
        pytest.param(
            "a.adoc", ASCIIDOC, "= A", asciidoctor, marks=pytest.mark.needs("asciidoctor")
        ),
        ("a.rst", RST, "A\n=", docutils),
    ],
    ids=["adoc", "rst"],
)
def test_only_the_intended_words_change(project, seed, name, templates, title, render):
    rng = random.Random(seed)
    swap = {word: rng.choice(REPLACEMENTS) for word in WORDS} | {"the": "this"}
    rule = {"extends": "substitution", "message": "Use '%s', not '%s'.", "swap": swap}
    project.write({"docweir.toml": 'styles-path = "styles"\nstyles = ["Team"]'})
    project.write({"styles/Team/R.yml": json.dumps(rule), name: document(rng, templates, title)})
    before = Page(render(project.root / name))
    result = Workspace.open(project.root, use_cache=False).lint()
    fixed = fix_all(result, result.findings)
    write(fixed)
    after = Page(render(project.root / name))
    assert fixed.count
    assert after.fixed == before.fixed
    either = {old: f"(?:{old}|{re.escape(new.replace(chr(92), ''))})" for old, new in swap.items()}
    either["a"] = "an?"
    pattern = "".join(either.get(part) or re.escape(part) for part in re.split(r"\b", before.prose))
    assert re.fullmatch(pattern, after.prose)
