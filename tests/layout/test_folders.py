import pytest

from docweir.layout import Layout
from docweir.source import Sources


@pytest.fixture
def layout(tmp_path):
    return Layout(Sources(tmp_path), "docs", [".rst", ".rst.txt"])


@pytest.mark.parametrize(
    ("path", "name"),
    [("docs/a/b.adoc", "a/b"), ("docs/v1.2/b.rst.txt", "v1.2/b"), ("docs/b.c.rst", "b.c")],
)
def test_a_page_is_named_after_its_file(layout, path, name):
    assert layout.page_name(path) == name


def test_an_include_starts_from_the_file_that_holds_it(layout):
    assert layout.include("../parts/b.adoc", "docs/a/part.adoc") == "docs/parts/b.adoc"
    assert layout.include(f"{layout.sources.root}/b.adoc", "docs/a.adoc") == "b.adoc"


def test_a_slash_starts_from_the_source_folder(layout):
    assert layout.media("/img/a.png", "docs/a/b.adoc")[-1] == "docs/img/a.png"
    assert layout.file("/img/a.png", "docs/a/b.rst") == "docs/img/a.png"
    assert layout.doc("/c", "docs/a/b.rst") == "c"


def test_only_sphinx_stops_at_the_top_of_the_site(layout):
    assert layout.doc("../../c", "docs/a/b.rst") == "c"
    assert layout.xref("../../c", "docs/a/b.adoc") == "../c"
