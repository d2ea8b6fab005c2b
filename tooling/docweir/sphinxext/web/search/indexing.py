"""Running Pagefind on the records of a site's pages.

Records wait in files, beside the doctrees, because pages are written in several processes and not
all of them in each build.
"""

import shutil
import subprocess
import tempfile
from collections.abc import Container
from html import escape
from pathlib import Path

import msgspec

from docweir.errors import DocweirError
from docweir.sphinxext.web.search.records import Record, heading_key

FOLDER = "_search"
_RECORDS = "docweir-search"
_KEPT_IN_WORDS = "./-_:"  # So that "amd.com/gpu" and "--force" are words, as are their parts.
_MOST_FRAGMENTS = 500  # Past this many sections, they share files.
_Kept = tuple[str, str, list[Record]]  # A page, its language, and its records.


def program() -> Path | None:
    """Return Pagefind's program, or None on the platforms that it has no wheel for."""
    try:
        from pagefind_bin import get_executable  # type: ignore[import-untyped]
    except ImportError:
        return None
    return Path(get_executable())


def keep_records(scratch: Path, page: str, language: str, records: list[Record]) -> None:
    file = scratch / _RECORDS / f"{page}.json"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(msgspec.json.encode((page, language, records)))


def remove_index(site: Path) -> None:
    if (site / FOLDER / "pagefind.js").is_file():
        shutil.rmtree(site / FOLDER)


def write_index(scratch: Path, site: Path, pages: Container[str] | None = None) -> None:
    """Index the kept records, or only those of `pages`."""
    files = sorted((scratch / _RECORDS).rglob("*.json"))
    kept = [msgspec.json.decode(file.read_bytes(), type=_Kept) for file in files if file.is_file()]
    documents = [
        _document(record, language)
        for page, language, records in kept
        if pages is None or page in pages
        for record in records
    ]
    remove_index(site)
    if not documents:
        return
    with tempfile.TemporaryDirectory(prefix="docweir-") as folder:
        for number, document in enumerate(documents):
            Path(folder, f"{number}.html").write_text(document, "utf-8", errors="replace")
        _run(Path(folder), site.absolute() / FOLDER)
    # Pagefind's own interfaces, which no page loads.
    for pattern in ("*-ui.*", "*-highlight.js"):
        for file in (site / FOLDER).glob(pattern):
            file.unlink()


def _run(documents: Path, index: Path) -> None:
    command = [str(program()), "--silent", "--site", ".", "--output-path", str(index)]
    command += [f"--include-characters={_KEPT_IN_WORDS}", f"--max-fragments={_MOST_FRAGMENTS}"]
    # From that folder, where it finds no settings file of anyone's.
    run = subprocess.run(command, cwd=documents, capture_output=True, check=False)
    if run.returncode:
        cause = " ".join(run.stderr.decode(errors="replace").split()) or f"status {run.returncode}"
        raise DocweirError(
            f"Pagefind could not index the site: {cause}. To do without it, put "
            'docweir_search = "sphinx" in conf.py.'
        )


def _document(record: Record, language: str) -> str:
    # Pagefind drops an empty value, which is what the address of dirhtml's first page is.
    values = {"address": f"/{record.address}", "trail": " › ".join(record.trail)}
    head = "".join(
        f'<meta data-pagefind-meta="{name}[content]" content="{escape(value)}">'
        for name, value in values.items()
    )
    head += f'<meta data-pagefind-filter="heading[content]" content="{heading_key(record.title)}">'
    body = "".join(f"<p>{escape(block)}</p>" for block in record.blocks)
    return (
        f'<html lang="{escape(language)}"><head>{head}</head>'
        f"<body><h1>{escape(record.title)}</h1>{body}</body></html>"
    )
