"""Mermaid, Graphviz and PlantUML, with the real programs."""

import os
import re

import pytest
from pypdf import PdfReader

from asciidoc_support import Book
from conftest import Folder
from sites import build, everything_in, files_in

BOOK = """\
= Guide
:service: Billing

.The flow
[mermaid#flow,subs=+attributes]
....
graph TD
  a["{service}<br/>desk"] --> b{Paid}
ifdef::downstream[]
  b --> c[Premium]
endif::[]
....

See <<flow>>.

[graphviz,alt="Two nodes"]
--
digraph { Kettle -> Teapot }
--

plantuml::uml/talk.puml[]
"""
FILES = {
    "guide.adoc": BOOK,
    "uml/talk.puml": "@startuml\n!include cast.iuml\nAlice -> Bob: Greetings\n@enduml\n",
    "uml/cast.iuml": "@startuml\nactor Carol\n@enduml\n",
}
WORDS = ("Billing", "Teapot", "Greetings", "Carol")
pytestmark = pytest.mark.needs("dot", "plantuml")


@pytest.fixture(scope="module")
def guide(tmp_path_factory):
    return Folder(tmp_path_factory.mktemp("diagrams")).with_variants().write(FILES)


def test_each_becomes_an_image_of_the_site(guide):
    assert "warning" not in build(guide, "--no-lint", "--variant", "upstream").stderr
    site = guide.root / "_build/html/upstream"
    page = (site / "guide.html").read_text("utf-8")
    images = re.findall(r'<img alt="([^"]*)" src="(_images/\w+)-\w+\.svg"', page)
    assert images == [
        ("The flow", "_images/mermaid"),
        ("Two nodes", "_images/graphviz"),
        ("Diagram", "_images/plantuml"),
    ]
    assert "Figure 1. The flow" in page
    drawn = b"".join(files_in(site / "_images").values()).decode()
    assert all(f"{word}</t" in drawn for word in WORDS)
    assert "premium" not in everything_in(site)
    assert not re.search(r"<script[^>]*src=\"(https?:)?//", page)


def test_a_pdf_has_them_and_those_of_extensions(guide):
    own = ".. digraph:: x\n\n   Saucer\n\n.. mermaid::\n\n   graph TD\n     Spoon\n"
    conf = 'extensions = ["sphinx.ext.graphviz", "sphinxcontrib.mermaid"]'
    project = Folder(guide.root / "../with-extensions")
    project.write({**FILES, "index.rst": f"Top\n===\n\n{own}", "conf.py": conf})
    assert "warning" not in build(project, "--no-lint", "--format", "pdf").stderr
    pages = [page for file in project.root.rglob("*.pdf") for page in PdfReader(file).pages]
    text = "".join(page.extract_text() for page in pages)
    assert all(word in text for word in (*WORDS, "Saucer", "Spoon"))
    assert "graph" not in text


def test_the_extensions_of_the_project_draw_unless_they_would_use_another_host(project):
    extensions = ["sphinx.ext.graphviz", "sphinxcontrib.mermaid", "sphinxcontrib.plantuml"]
    build(project.write({**FILES, "conf.py": f"extensions = {extensions}"}), "--no-lint")
    page = next(project.root.glob("_build/html/*/guide.html")).read_text("utf-8")
    found = re.findall(r'<img[^>]* src="_images/(\w+)-\w+\.(\w+)"', page)
    assert found == [("mermaid", "svg"), ("graphviz", "png"), ("plantuml", "png")]
    assert "jsdelivr" not in page


def test_a_missing_program_is_named_with_the_way_to_get_it(project):
    project.write({"a.adoc": "= A\n\n[graphviz]\n----\ndigraph { a -> b }\n----\n"})
    assert project.findings() == []
    without = {"env": {**os.environ, "PATH": ""}}
    assert "'apt install graphviz'" in project.run("lint", **without).stdout  # Despite the cache.
    build(project, **without)
    assert "digraph { a -&gt; b }" in everything_in(project.root / "_build")


def test_a_program_s_error_is_a_warning_at_the_block(project):
    run = build(project.write({"a.adoc": "= A\n\n[graphviz]\n----\ndigraph { a -> }\n----\n"}))
    assert re.search("a.adoc:4: warning: readers see the diagram's source.*syntax", run.stderr)


@pytest.mark.parametrize(
    ("text", "finding"),
    [
        ("[mermaid]\n....\n%% é\ngraph TD +\n  a --> b\n....", "Unsupported main.adoc:4:10"),
        ("mermaid::gone.mmd[]", "MissingFile main.adoc:1:1"),
        ("[plantuml]\n----\nA -> B\n!include ../out.puml\n----", "MissingFile main.adoc:4:1"),
        ("[plantuml]\n----\n!include https://example.org/a\n----", "Unsupported main.adoc:3:1"),
        ("[plantuml]\n----\n!includeurl ROOT/a.puml\n----", "Unsupported main.adoc:2:1"),
        ("[plantuml]\n----\nA -> B: <img:https://example.org/a>\n----", "Unsupported main.adoc:2"),
    ],
)
def test_what_cannot_be_drawn_is_reported_and_reaches_no_program(tmp_path, text, finding):
    book = Book(tmp_path, text)
    (found,) = book.findings()
    assert finding in found
    assert not any(block.source for block in book.parse().blocks)


def test_plantuml_s_own_library_and_a_file_that_includes_itself(tmp_path):
    files = {"main.adoc": "plantuml::a.puml[]", "a.puml": "!include <C4/C4>\n!include a.puml\nA"}
    book = Book(tmp_path, files)
    assert book.findings() == []
    assert book.parse().blocks[0].source.startswith("!include <C4/C4>")
