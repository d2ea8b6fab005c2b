"""The Sphinx builder."""

import unicodedata
from collections.abc import Set
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import ClassVar
from urllib.parse import quote

from docutils import nodes
from sphinx.builders import Builder
from typst import TypstError

from docweir.build.exports.pdf import volumes
from docweir.build.exports.pdf.document import Document, Paper, report, source_of
from docweir.build.exports.pdf.links import PAGE_SCHEME
from docweir.build.exports.pdf.typesetter import Typesetter
from docweir.build.exports.pdf.writer import write_document
from docweir.build.outcome import OutputError
from docweir.errors import DocweirError
from docweir.parallel import cores
from docweir.sphinxext.assets import copy_file
from docweir.sphinxext.context import current

_MARGINS = 2 * 60, 2 * 72  # At both sides, and at the top and the bottom, as in template.typ.
PAPERS = {
    "a4": Paper("a4", 595.2 - _MARGINS[0], 841.8 - _MARGINS[1]),
    "letter": Paper("us-letter", 612 - _MARGINS[0], 792 - _MARGINS[1]),
}


class PdfBuilder(Builder):
    name = format = "pdf"
    epilog = "The PDFs are in %(outdir)s."
    supported_image_types: ClassVar = [
        *("image/svg+xml", "application/pdf", "image/png", "image/jpeg", "image/gif", "image/webp")
    ]

    def init(self) -> None:
        self.tags.add("latex")  # Sphinx projects say `only:: latex` for what is meant for print.
        project, variant = current(self.env)
        if any("pdf" in other.tags for other in project.settings.variants.values()):
            self.tags.remove("pdf")  # It is the name of a condition, which the variant decides.
        if "pdf" in variant.tags:
            self.tags.add("pdf")
        if self.config.docweir_pdf_paper not in PAPERS:
            raise DocweirError(f"conf.py: docweir_pdf_paper must be one of: {', '.join(PAPERS)}")
        self.typesetter = Typesetter(
            Path(self.doctreedir, "typst"),
            self.config.docweir_pdf_fonts,
            [Path(self.confdir, folder) for folder in self.config.docweir_pdf_font_paths],
            self.config.language,
        )
        if unknown := self.typesetter.unknown_fonts:
            raise DocweirError(
                f"conf.py: docweir_pdf_fonts names '{unknown[0]}', which is not installed. "
                "Install it, or name its folder in docweir_pdf_font_paths."
            )

    def get_outdated_docs(self) -> str:
        return "all documents"

    def get_target_uri(self, docname: str, typ: str | None = None) -> str:
        return PAGE_SCHEME + quote(docname)

    def get_relative_uri(self, from_: str, to: str, typ: str | None = None) -> str:
        return self.get_target_uri(to, typ)

    def write_documents(self, docnames: Set[str]) -> None:
        planned = volumes.plan(self.env)
        paper = PAPERS[self.config.docweir_pdf_paper]
        volume_of = {page: volume for volume in planned for page in volume.pages}
        # Typst works without Python's lock, so it sets one book while the next is written.
        with ThreadPoolExecutor(cores()) as pool:
            jobs = []
            for volume in planned:
                trees = {page: self._resolved(page) for page in volume.pages}
                document = Document(self.env, paper, self.typesetter, volume_of, volume, trees)
                code = write_document(document)
                jobs.append(
                    (document, pool.submit(self.typesetter.typeset, code, document.pictures))
                )
            self._report_characters([document for document, _ in jobs])
            for document, job in jobs:
                self._save(document, job)

    def _resolved(self, page: str) -> nodes.document:
        """Resolve a page's tree, but keep its toctrees, which say where other pages go."""
        tree = self.env.get_doctree(page)
        self.env.apply_post_transforms(tree, page)
        self.post_process_images(tree)
        return tree

    def _save(self, document: Document, job: Future[tuple[bytes, dict[str, str]]]) -> None:
        name = f"{document.volume.name}.pdf"
        try:
            pdf, faults = job.result()
        except TypstError as error:
            hint = ". Its blocks are nested too deeply." if "depth" in error.message else ""
            raise OutputError(f"Typst failed on {name}: {error.message}{hint}") from None
        for picture, fault in faults.items():
            for node in document.pictures[picture]:
                report(node, "image", f"the PDF {fault}")
        file = Path(self.outdir, name)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(pdf)

    def _report_characters(self, documents: list[Document]) -> None:
        """Report the characters that no font has, once a file: a script would fill the screen."""
        used = {character for document in documents for character in document.characters}
        first: dict[str, dict[str, int]] = {}  # By file and character: its first line.
        for character in self.typesetter.missing(used) if used else ():
            for node in (n for document in documents for n in document.characters[character]):
                source, line = source_of(node)
                lines = first.setdefault(source, {})
                lines[character] = min(line, lines.get(character, line))
        for source, lines in first.items():
            character = min(lines, key=lambda c: (lines[c], c))
            name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
            more = f", or {len(lines) - 1} more of this file's characters" if len(lines) > 1 else ""
            report(
                (source, _line_with(character, source, lines[character])),
                "character",
                f"no font has {name}{more}. Install a font that does, such as one of the Noto "
                "fonts, or name its folder in docweir_pdf_font_paths in conf.py",
            )

    def finish(self) -> None:
        for source, (_, name) in self.env.dlfiles.items():
            copy_file(Path(self.srcdir, source), Path(self.outdir, "_downloads", name))


def _line_with(character: str, source: str, start: int) -> int:
    """Find the line with this character. A node knows only the first line of its block."""
    file = Path(source)
    lines = file.read_text("utf-8", "replace").split("\n") if file.is_file() else []
    later = (n for n, line in enumerate(lines, 1) if n >= start - 1 and character in line)
    return next(later, start)
