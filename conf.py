"""Sphinx settings for the guide. Choose a variant with ``-D docweir_variant=NAME``."""

import re
from pathlib import Path

_attributes = (Path(__file__).parent / "docs_src/_attributes.adoc").read_text(encoding="utf-8")
_notice = re.findall(r"(?m)^:guide-notice: (.*)", _attributes)[0]

project = "GPU guide"
author = _notice  # A PDF has no footer for it, so it goes on the title page.
extensions = ["docweir.sphinxext", "sphinx_design"]

html_title = project
html_show_copyright = False
html_context = {"guide_notice": _notice}
templates_path = ["docs_src/_templates"]
html_static_path = ["docs_src/_static"]
html_css_files = ["guide.css"]
