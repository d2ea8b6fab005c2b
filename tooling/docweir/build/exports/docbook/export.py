"""Running asciidoc3, and checking what it writes."""

import os
import re
import subprocess
import sys
import tarfile
from importlib import metadata
from pathlib import Path
from xml.etree import ElementTree

from docweir.build.exports.docbook.dialect import BRACE, older_dialect
from docweir.build.exports.docbook.links import Links
from docweir.build.exports.show import export_books
from docweir.build.outcome import Outcome, OutputError
from docweir.build.task import Task
from docweir.errors import DocweirError
from docweir.formats import asciidoc
from docweir.model import Reading
from docweir.project import Page, Project

_HERE = Path(__file__).parent
_SECONDS_PER_BOOK = 300
_SWITCHES = ("compat-mode", "experimental")  # The attributes that dialect.conf asks about.
_ERROR = re.compile(r"(?:ERROR|FAILED): (?:<stdin>: line (\d+): )?(.*)")
_CELL_ERROR = re.compile(r"line (\d+): filter non-zero exit code")
_WORD = re.compile(r"[^\W_]{3,}")
# asciidoc3 dates a book without a title by the clock.
_FIXED_ATTRIBUTES = ("docdate=1980-01-01", "doctime=00:00:00")


def export_docbook(task: Task) -> Outcome:
    project, variant = task.project, task.variant
    _unpack_asciidoc3(task.scratch)
    links = Links(project, variant)

    def convert(book: Page, text: str) -> str:
        document = asciidoc.parse(book.path, project.asciidoc_options(variant))
        arguments = ["--doctype", "book" if document.doctype == "book" else "article"]
        arguments += (f"--attribute={name}" for name in _SWITCHES if name in document.attributes)
        xml = _run_asciidoc3(task.scratch, older_dialect(text), arguments)
        xml = xml.replace(BRACE * 2, "").replace(BRACE, "{")
        _check(xml, project.read(book, variant), project)
        return links.resolve(xml, book, document)

    return export_books(task, ".xml", convert)


def _unpack_asciidoc3(folder: Path) -> None:
    """Unpack the archive in asciidoc3's wheel. It is under the AGPL, so it is never imported."""
    try:
        path = metadata.distribution("asciidoc3").locate_file("asciidoc3/asciidoc3-latest.tar.gz")
        archive = tarfile.open(str(path))  # noqa: SIM115
    except (metadata.PackageNotFoundError, FileNotFoundError):
        raise DocweirError(
            "the format docbook needs asciidoc3 4.1. Install it with: "
            "pip install 'asciidoc3==4.1.*'"
        ) from None
    with archive:
        for member in archive:
            name = os.path.normpath(member.name)
            is_needed = name.startswith(("asciidoc3.", "conf/", "filters/source/"))
            if is_needed and member.isfile() and (content := archive.extractfile(member)):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content.read())


def _run_asciidoc3(folder: Path, text: str, arguments: list[str]) -> str:
    command = [sys.executable, "-I", "-X", "utf8", _HERE / "launcher.py", folder, "--safe"]
    command += ["--backend", "docbook51", "--conf-file", _HERE / "dialect.conf", *arguments]
    command += [*(f"--attribute={attribute}" for attribute in _FIXED_ATTRIBUTES), "-"]
    try:
        run = subprocess.run(
            list(map(str, command)),
            input=text,
            capture_output=True,
            encoding="utf-8",
            cwd=folder,
            env={**os.environ, "HOME": str(folder)},  # Not the user's own ~/.asciidoc3.
            timeout=_SECONDS_PER_BOOK,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise OutputError(f"asciidoc3 took more than {_SECONDS_PER_BOOK} seconds") from None
    if run.returncode or _ERROR.search(run.stderr):
        raise OutputError(f"asciidoc3 failed{_cause(run.stderr, text)}")
    return run.stdout


def _cause(log: str, text: str) -> str:
    # A cell is converted apart from its book, so its own error has a line number of the cell.
    if cell := _CELL_ERROR.search(log):
        return f" on a table cell{_near(text, int(cell[1]))}"
    if error := _ERROR.search(log):
        return f": {error[2].rstrip(':')}{_near(text, int(error[1] or 0))}"
    return f": {log.strip()[-200:]}"


def _check(xml: str, reading: Reading, project: Project) -> None:
    try:
        root = ElementTree.fromstring(xml)
    except ElementTree.ParseError as error:
        cause = str(error).partition(":")[0]
        raise OutputError(
            f"asciidoc3 wrote malformed XML: {cause}{_near(xml, error.position[0])}"
        ) from None
    # asciidoc3 passes over some of what it cannot read, without a word.
    values = (value for element in root.iter() for value in element.attrib.values())
    written = "".join((*root.itertext(), *values))
    # A link to "a.adoc" is now one to "a.xml", and "image" is what the prose has for an icon.
    known = {*_WORD.findall(written), "adoc", "image"}
    for text in (*(prose.text for prose in reading.prose), *reading.code):
        for word in _WORD.finditer(text.string):
            if word[0] not in known and word[0] not in written:
                span = text.span(*word.span())
                where = f" at {project.sources.where(span)}" if span else ""
                raise OutputError(f"asciidoc3 left out the text around '{word[0]}'{where}")


def _near(text: str, line: int) -> str:
    """Quote the line, since its number means nothing in the sources."""
    lines = text.replace(BRACE, "{").split("\n")[:line]
    quoted = next((line.strip() for line in reversed(lines) if _WORD.search(line)), "")
    return f", near: {quoted[:160]}" if quoted else ""
