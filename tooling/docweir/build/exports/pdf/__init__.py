"""The format pdf: a Sphinx builder that sets resolved doctrees with Typst."""

from importlib.util import find_spec

from sphinx.application import Sphinx
from sphinx.config import ENUM
from sphinx.util.typing import ExtensionMetadata

from docweir.errors import DocweirError


def setup(app: Sphinx) -> ExtensionMetadata:
    if not (find_spec("typst") and find_spec("ziamath")):
        raise DocweirError(
            "--format pdf needs the extra 'pdf'. In docweir's clone, run: pip install '.[pdf]'"
        )
    from docweir.build.exports.pdf.builder import PAPERS, PdfBuilder

    app.add_builder(PdfBuilder)
    app.add_config_value("docweir_pdf_paper", "a4", "", ENUM(*PAPERS))
    app.add_config_value("docweir_pdf_fonts", [], "", list, "Families for text, best first.")
    app.add_config_value("docweir_pdf_font_paths", [], "", list, "Folders, from conf.py.")
    return {"parallel_read_safe": True, "parallel_write_safe": True}
