"""Each construct in constructs.txt reads in docweir's HTML as it does in Asciidoctor's."""

import re
import subprocess
from pathlib import Path

import pytest

from conftest import Folder
from rendering import Rendering
from sites import PNG

pytestmark = pytest.mark.needs("asciidoctor")

_, *PARTS = re.split(
    r"(?m)^### (.+)\n", Path(__file__).with_name("constructs.txt").read_text("utf-8")
)
BOOKS = {name.replace(" ", "-"): text for name, text in zip(PARTS[::2], PARTS[1::2], strict=True)}
FILES = {
    "docweir.toml": 'books = ["*.adoc"]\n',
    "pictures/dot.png": PNG,
    "parts/module.adoc": "[#module]\n= Module\n\nIncluded.\n",
    "parts/tagged.adoc": "first\n// tag::outer[]\nouter\n// tag::inner[]\ninner\n"
    "// end::inner[]\n// end::outer[]\nlast\n",
    "parts/sample.py": "def f():\n    # tag::body[]\n    return 1\n    # end::body[]\n",
    **{f"{name}.adoc": text for name, text in BOOKS.items()},
}


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("constructs")).write(FILES)
    (folder.root / "linked").symlink_to("parts")
    run = folder.run("build", "--no-lint")
    assert run.returncode == 0, run.stderr
    command = ["asciidoctor", "--quiet", "-a", "stylesheet!", "-D", "_oracle", "*.adoc"]
    subprocess.run(command, cwd=folder.root, check=True)
    return folder


@pytest.mark.parametrize("name", BOOKS)
def test_reads_as_in_asciidoctor(books, name):
    theirs = Rendering(books.root / "_oracle" / f"{name}.html")
    ours = Rendering(books.root / "_build/html/default" / f"{name}.html")
    assert theirs.words
    assert ours.words == theirs.words
    assert ours.listings == theirs.listings
    assert theirs.ids - ours.ids == set()


@pytest.mark.parametrize("builder", ["dirhtml", "singlehtml", "epub", "latex", "text"])
def test_every_builder_takes_every_construct(books, builder):
    run = books.run("build", "--no-lint", "--format", builder)
    assert run.returncode == 0, run.stderr
    assert "node type" not in run.stdout + run.stderr
    assert any((books.root / "_build" / builder / "default").iterdir())
